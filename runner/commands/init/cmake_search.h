/* Finds the arguments with which a CMake project builds its CUDA code, its tests and its CPU code.
 * Names only suggest what to try: a setting is kept for what CMake then reports. Private to init/.
 */
#pragma once

#include "init/cmake_attempt.h"
#include "init/draft.h"

typedef struct {
    /* Either may be NULL, if the project has no such build. One that did not configure is the best
     * that could be found. */
    const gt_cmake_attempt *cpu, *cuda;
    bool is_partial;  /* they leave out a part that does not configure */
    gt_strings notes; /* on what could not be settled */
} gt_cmake_choice;

gt_cmake_choice gt_cmake_search(gt_draft *draft, const char *source);
