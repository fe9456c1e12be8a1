/* What is worth trying next on a CMake project, by the names of its variables and the words of its
 * errors. Each result is a list of arguments -DNAME=value, the likeliest first. Private to init/.
 */
#pragma once

#include "init/cmake_attempt.h"

/* Alternatives that may get an attempt past its error. */
gt_strings gt_cmake_remedies(gt_arena *arena, const gt_cmake_attempt *failed);
/* Alternatives that may turn CUDA on. */
gt_strings gt_cmake_cuda_on(gt_arena *arena, const gt_cmake_attempt *attempt);
/* All that turn CUDA's switches off. */
gt_strings gt_cmake_cuda_off(gt_arena *arena, const gt_cmake_attempt *attempt);
/* Alternatives that may choose a back end for the CPU, where a variable has chosen CUDA. `first` is
 * the attempt without arguments, whose messages may list the back ends. */
gt_strings gt_cmake_cpu_back_ends(gt_arena *arena, const gt_cmake_attempt *attempt,
                                  const gt_cmake_attempt *first);

typedef enum { GT_PART_TESTS, GT_PART_EXAMPLES, GT_PART_EXTRAS } gt_cmake_part;
/* All that turn a part of the project on, or off. */
gt_strings gt_cmake_turn(gt_arena *arena, const gt_cmake_attempt *attempt, gt_cmake_part part,
                         bool on);

/* Alternatives that turn on an option of any name, which one of `words` soon follows in `text`, the
 * project's CMake code. It may hide what is sought, or the option for that. */
gt_strings gt_cmake_gates(gt_arena *arena, const gt_cmake_attempt *attempt, const char *text,
                          const char *words);

/* The NAME in -DNAME=value. */
const char *gt_cmake_setting_name(gt_arena *arena, const char *setting);
/* Whether the setting means nothing to a build without CUDA. */
bool gt_cmake_setting_is_for_cuda(const char *setting);
/* Whether it is one that gt_cmake_remedies made up for a GPU's architecture. */
bool gt_cmake_setting_is_arch(gt_arena *arena, const char *setting);
