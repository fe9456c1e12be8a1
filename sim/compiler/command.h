/* The parts of a compiler's command line that both front ends and host files share. */
#pragma once

#include "driver.h"

/* What follows -O, for host code. */
const char *gt_command_optimization(const gt_driver *driver, gt_input source);
/* The -std flag for C++. */
const char *gt_command_standard(gt_driver *driver);

/* The host compiler, with its level, standard and debugging flag. */
gt_strings gt_command_start(gt_driver *driver, gt_input source, const char *level);
/* The macros that nvcc gives every file, and our headers. */
void gt_command_add_version(gt_driver *driver, gt_strings *command);
/* The macros and the header that it gives a .cu file. */
void gt_command_add_prelude(gt_driver *driver, gt_strings *command);
/* The user's folders and macros, and then `source`, for the host compiler. */
void gt_command_add_source(gt_driver *driver, gt_strings *command, gt_input source);
/* `object` is NULL if the list is all that is made. */
void gt_command_add_dependency_flags(gt_driver *driver, gt_strings *command, const char *object);
/* Where those flags have the list written, or NULL. */
const char *gt_command_dependency_file(gt_driver *driver, const char *object);

/* Whether `dir` holds the headers of NVIDIA's toolkit. */
bool gt_command_is_toolkit_dir(gt_arena *arena, const char *dir);
/* The path of `object` with another extension. */
char *gt_command_beside(gt_arena *arena, const char *object, const char *extension);

/* An `output` of NULL is standard output. */
bool gt_command_run(gt_driver *driver, gt_strings command, const char *output);
