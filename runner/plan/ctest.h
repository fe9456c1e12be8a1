/* The tests of a CMake project, as `ctest --show-only=json-v1` lists them. */
#pragma once

#include "config/model.h"

typedef struct gt_ctest {
    const char *name;
    gt_strings command;     /* empty if CTest did not find its program */
    const char *dir;        /* NULL if it has none */
    gt_strings env;         /* "NAME=value" */
    gt_strings env_changes; /* "NAME=OPERATION:value" */
    gt_strings labels, depends, locks, required_files;
    gt_strings sets_up, cleans_up, requires; /* fixtures */
    gt_strings pass_patterns, fail_patterns, skip_patterns;
    double timeout; /* 0 if it has none */
    gt_maybe skip_code;
    bool will_fail, is_disabled, is_serial;
} gt_ctest;

typedef GT_LIST(gt_ctest *) gt_ctests;

/* Adds the tests. A name that comes again gets "#2". Fails if the text is not a listing. */
bool gt_ctest_read(gt_arena *arena, const char *listing, gt_ctests *tests, gt_error *err);

/* Whether it runs as a single case, with no framework, because its properties decide its verdict or
 * make it a fixture. */
bool gt_ctest_is_one_case(const gt_ctest *test);

/* Adds the test's own variables to a child's environment (process/environment.h). */
void gt_ctest_add_variables(gt_arena *arena, const gt_ctest *test, gt_strings *env);

/* One of CMake's regular expressions, as config/pattern.h takes it. */
const char *gt_ctest_pattern(gt_arena *arena, const char *expression);
