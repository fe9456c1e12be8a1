#include "page_faults.h"

#include "signals_posix.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

static gt_sim_fault_verdict (*fault_handler)(uintptr_t, bool);
static void (*step_handler)(void);

bool gt_sim_pages_protect(void *pages, size_t size, gt_sim_protection protection)
{
    static const int flags[] = {PROT_NONE, PROT_READ, PROT_READ | PROT_WRITE};
    return mprotect(pages, size, flags[protection]) == 0;
}

#ifdef __x86_64__
enum { TRAP_FLAG = 0x100, WRITE_FAULT = 2 };

const bool gt_sim_faults_tell_writes = true;

static bool is_write(const ucontext_t *context)
{
    return context->uc_mcontext.gregs[REG_ERR] & WRITE_FAULT;
}

/* Returns whether it was on. */
static bool set_stepping(ucontext_t *context, bool on)
{
    greg_t *flags = &context->uc_mcontext.gregs[REG_EFL], before = *flags;
    *flags = on ? before | TRAP_FLAG : before & ~TRAP_FLAG;
    return before & TRAP_FLAG;
}
#else
const bool gt_sim_faults_tell_writes = false;

static bool is_write(const ucontext_t *context)
{
    (void)context;
    return false;
}

static bool set_stepping(ucontext_t *context, bool on)
{
    (void)context, (void)on;
    return false;
}
#endif

static bool handle(int number, const siginfo_t *info, ucontext_t *context)
{
    if (number == SIGTRAP && info->si_code == TRAP_TRACE && set_stepping(context, false)) {
        step_handler();
        return true;
    }
    if (number != SIGSEGV || info->si_code != SEGV_ACCERR)
        return false;
    gt_sim_fault_verdict verdict = fault_handler((uintptr_t)info->si_addr, is_write(context));
    if (verdict == GT_SIM_FAULT_STEP)
        set_stepping(context, true);
    return verdict != GT_SIM_FAULT_IS_REAL;
}

static bool filter(int number, siginfo_t *info, void *context)
{
    int saved_errno = errno;
    bool is_handled = handle(number, info, context);
    errno = saved_errno;
    return is_handled;
}

static bool is_traced(void)
{
    static const char key[] = "TracerPid:\t";
    bool traced = false;
    FILE *status = fopen("/proc/self/status", "re");
    if (!status)
        return false;
    for (char line[256]; fgets(line, sizeof line, status);)
        traced |= strncmp(line, key, strlen(key)) == 0 && line[strlen(key)] != '0';
    fclose(status);
    return traced;
}

bool gt_sim_page_faults_catch(gt_sim_fault_verdict (*on_fault)(uintptr_t address, bool is_write),
                              void (*after_step)(void))
{
    static bool is_under_debugger;
    if (!fault_handler)
        is_under_debugger = is_traced();
    fault_handler = on_fault;
    step_handler = after_step;
    if (!is_under_debugger)
        gt_sim_signals_filter(filter);
    return !is_under_debugger;
}
