#define GT_COVERAGE_WEAK
#include "coverage/flush.h"

#include "coverage/crash.h"

/* In the coverage runtimes of gcc and clang alike. */
void __gcov_dump(void);
void __gcov_reset(void);

/* In the simulator's runtime, for what its ptx front end compiled. Only Linux has that. */
#ifdef __linux__
void gt_sim_coverage_save(void) __attribute__((weak));
void gt_sim_coverage_reset(void) __attribute__((weak));
#else
static void (*const gt_sim_coverage_save)(void), (*const gt_sim_coverage_reset)(void);
#endif

void gt_coverage_flush(void)
{
    __gcov_dump();
    if (gt_sim_coverage_save)
        gt_sim_coverage_save();
}

void gt_coverage_restart(void)
{
    __gcov_reset();
    if (gt_sim_coverage_reset)
        gt_sim_coverage_reset();
}

/* The compiler's runtime saves the counts only if the program exits. */
__attribute__((constructor(102))) static void start(void)
{
    gt_coverage_catch_crashes();
}
