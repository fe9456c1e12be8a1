/* The steps of the source front end: a .cu file is preprocessed, rewritten, and compiled as C++. */
#pragma once

#include "base/map.h"
#include "driver.h"

/* A command that reads `source`; the caller adds what to make of it. */
gt_strings gt_rewritten_command(gt_driver *driver, gt_input source);
/* If the file is here because clang refused it, the program will tell gputest `refusal`. */
bool gt_rewritten_compile(gt_driver *driver, gt_input source, const char *object,
                          const char *refusal);
/* For a device link, in the place of an object of the ptx front end. `shared` has the names of the
 * device variables that such objects define too. */
bool gt_rewritten_compile_twin(gt_driver *driver, const char *source, const char *object,
                               const gt_map *shared);
bool gt_rewritten_write(gt_driver *driver, gt_input source, const char *output);
