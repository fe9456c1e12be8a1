/* Chooses the -D options of a CMake project. Private to init/. */
#pragma once

#include "init/cmake_file.h"

typedef struct {
    gt_strings common, cpu, cuda;
    bool has_cpu, has_cuda;
    bool fetches; /* it downloads other projects when it is configured */
} gt_cmake_options;

/* `top` is the folder of the first CMakeLists.txt. With `has_tests`, parts that only take time to
 * build are turned off. */
gt_cmake_options gt_cmake_options_choose(gt_arena *arena, const gt_cmake_script *script,
                                         const char *top, bool has_tests);

/* Whether `command` has this name, and at least one argument. */
bool gt_cmake_is(const gt_cmake_command *command, const char *name);
/* Whether it makes CTest tests, as add_test() and gtest_discover_tests() do. */
bool gt_cmake_adds_tests(const gt_cmake_command *command);
