#define GT_COVERAGE_WEAK
#include "coverage/flush.h"

#include "coverage/crash.h"

/* In the coverage runtimes of gcc and clang alike. */
void __gcov_dump(void);
void __gcov_reset(void);

void gt_coverage_flush(void)
{
    __gcov_dump();
}

void gt_coverage_restart(void)
{
    __gcov_reset();
}

/* The compiler's runtime saves the counts only if the program exits. */
__attribute__((constructor(102))) static void start(void)
{
    gt_coverage_catch_crashes();
}
