/* The variables that a user can give to a CMake project, from what CMake itself wrote down while it
 * configured: its cache, and its trace of the commands that ran. Any text is accepted. */
#pragma once

#include "base/list.h"
#include "base/map.h"

typedef struct {
    const char *name;
    const char *value; /* in the cache; NULL if it is not there */
    const char *help;
    gt_strings choices; /* that the cache offers, or that a condition compared it with */
    gt_strings items;   /* that the project first set it to */
    uint32_t tested_at; /* the last of the project's commands that tested it; 0 if none did */
    bool is_bool;       /* by its type in the cache */
    bool is_fixed;      /* the project sets it before it looks at it, or it is CMake's own */
} gt_cmake_variable;

typedef struct {
    GT_LIST(gt_cmake_variable *) all;
    gt_map by_name;
    uint32_t commands; /* how many of the project's own ran */
    bool downloads;    /* one of them fetches something */
} gt_cmake_variables;

/* Reads one line of a trace in the format json-v1, if it is about a file inside `root`. */
void gt_cmake_variables_trace(gt_arena *arena, gt_cmake_variables *variables, const char *root,
                              const char *line);
/* Reads the text of CMakeCache.txt, after the trace. */
void gt_cmake_variables_cache(gt_arena *arena, gt_cmake_variables *variables, const char *text);

bool gt_cmake_variable_is_on(const gt_cmake_variable *variable);
/* Whether it is meant to be ON or OFF. */
bool gt_cmake_variable_is_switch(const gt_cmake_variable *variable);
