/* What gputest tells a program on sim, for device code that it loads or compiles as it runs. */
#pragma once

/* The gputest-nvcc that serves as NVRTC. */
#define GT_JIT_COMPILER_VARIABLE "GPUTEST_SIM_NVCC"
/* 1 to check that code. */
#define GT_JIT_CHECKS_VARIABLE "GPUTEST_SIM_JIT_CHECKS"
/* With coverage: the folder for its notes, and the one in which its sources may lie. */
#define GT_JIT_NOTES_VARIABLE "GPUTEST_SIM_JIT_NOTES"
#define GT_JIT_ROOT_VARIABLE "GPUTEST_SIM_JIT_ROOT"
/* The first of those, within the folder of a device's counts. */
#define GT_JIT_NOTES_DIR "jit"

/* Device code that is not C++ has no gcov files. Its counts are in files with this ending, in the
 * folder of a device's counts. Such a file has "LINE:PATH" and a NUL for each counter, then at
 * least one more NUL, and ends with the counters, as uint64_t. */
#define GT_JIT_LINES_ENDING ".lines"

/* Only the simulator's libcuda.so.1 has this symbol. */
#define GT_SIMULATED_DRIVER_SYMBOL "gputest_simulated_driver"
