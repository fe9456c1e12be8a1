#include "faults.h"

#include "block.h"
#include "core/report.h"
#include "core/system.h"
#include "protocol/causes.h"

#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

static void on_signal(gt_sim_signal signal, void *address)
{
    if (!gt_sim_self.block)
        return;
    if (signal == GT_SIM_BAD_DIVISION)
        gt_sim_fault(cudaErrorLaunchFailure, GT_CAUSE_CRASH,
                     "integer division by zero, or overflow in one");
    if (signal == GT_SIM_BAD_INSTRUCTION)
        gt_sim_fault(cudaErrorIllegalInstruction, GT_CAUSE_CRASH, "illegal instruction");
    if (signal == GT_SIM_BAD_ALIGNMENT)
        gt_sim_fault(cudaErrorIllegalAddress, GT_CAUSE_ILLEGAL_ADDRESS,
                     "access through a wild or misaligned pointer");
    if (signal == GT_SIM_BAD_DEPTH || gt_sim_space_of(address) == GT_SIM_LOCAL_SPACE)
        gt_sim_fault(cudaErrorIllegalAddress, GT_CAUSE_ILLEGAL_ADDRESS, "stack overflow");
    char what[64];
    snprintf(what, sizeof what, "illegal memory access at 0x%llx",
             (unsigned long long)(uintptr_t)address);
    gt_sim_fault(cudaErrorIllegalAddress, GT_CAUSE_ILLEGAL_ADDRESS, what);
}

void gt_sim_faults_catch(void)
{
    gt_sim_signals_catch(on_signal);
}

void gt_sim_assert_fail(const char *condition, const char *file, unsigned line,
                        const char *function)
{
    if (!gt_sim_self.block) {
        fprintf(stderr, "%s:%u: %s: Assertion `%s' failed.\n", file, line, function, condition);
        abort();
    }
    /* In a GPU's words, which scripts look for. */
    fprintf(stderr, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n",
            file, line, function, blockIdx.x, blockIdx.y, blockIdx.z, threadIdx.x, threadIdx.y,
            threadIdx.z, condition);
    gt_sim_outcome outcome = {GT_SIM_FAULTED, cudaErrorAssert, GT_CAUSE_DEVICE_ASSERT, file,
                              .line = (int)line};
    snprintf(outcome.what, sizeof outcome.what, "assertion '%s' failed", condition);
    gt_sim_grid_stop(&outcome);
}

void gt_sim_assert_fail_macos(const char *function, const char *file, int line,
                              const char *condition)
{
    gt_sim_assert_fail(condition, file, (unsigned)line, function);
}

void gt_sim_assert_fail_windows(const char *condition, const char *file, unsigned line)
{
    gt_sim_assert_fail(condition, file, line,
                       gt_sim_self.block ? gt_sim_self.block->run->grid->kernel->name : "host");
}

/* The text outlives the thread's stack. */
static const char *narrow(const wchar_t *wide)
{
    char *text = gt_sim_alloc(wcslen(wide) + 1);
    for (size_t i = 0; wide[i]; i++)
        text[i] = (char)(wide[i] < 0x80 ? wide[i] : '?');
    return text;
}

void gt_sim_assert_fail_wide(const wchar_t *condition, const wchar_t *file, unsigned line)
{
    gt_sim_assert_fail_windows(narrow(condition), narrow(file), line);
}

void gt_sim_trap(const char *file, int line)
{
    if (!gt_sim_self.block)
        abort();
    gt_sim_grid_stop(&(gt_sim_outcome){GT_SIM_FAULTED, cudaErrorLaunchFailure, GT_CAUSE_CRASH, file,
                                       line, .what = "__trap() was called"});
}
