#include "system.h"

#include <sched.h>
#include <signal.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>
#include <unwind.h>

void *gt_sim_pages_map(size_t size)
{
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

void gt_sim_pages_unmap(void *pages, size_t size)
{
    munmap(pages, size);
}

void gt_sim_pages_forbid(void *pages, size_t size)
{
    mprotect(pages, size, PROT_NONE);
}

void gt_sim_pages_expect_dense(void *pages, size_t size)
{
    madvise(pages, size, MADV_HUGEPAGE);
}

size_t gt_sim_page_size(void)
{
    return (size_t)sysconf(_SC_PAGESIZE);
}

int gt_sim_cpu_count(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

double gt_sim_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

const void *gt_sim_function_at(void *address)
{
    return _Unwind_FindEnclosingFunction(address);
}

enum { FAULT_SIGNALS = 4, SIGNAL_STACK_SIZE = 256 << 10 };

static const int fault_signals[FAULT_SIGNALS] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
static struct sigaction previous_actions[FAULT_SIGNALS];
static gt_sim_signal_handler *signal_handler;

static gt_sim_signal classify(int number, const siginfo_t *info)
{
    if (number == SIGFPE)
        return GT_SIM_BAD_DIVISION;
    if (number == SIGILL)
        return GT_SIM_BAD_INSTRUCTION;
    if (info->si_code == (number == SIGBUS ? BUS_ADRALN : SI_KERNEL))
        return GT_SIM_BAD_ALIGNMENT;
    return GT_SIM_BAD_ADDRESS;
}

static void pass_on(const struct sigaction *previous, int number, siginfo_t *info, void *context)
{
    /* A one-shot handler may raise the signal again, and counts on the default action then. */
    if (previous->sa_flags & SA_RESETHAND)
        signal(number, SIG_DFL);
    if (previous->sa_handler == SIG_DFL || previous->sa_handler == SIG_IGN) {
        sigaction(number, previous, NULL);
        if (info->si_code <= 0) /* it was sent, so returning would not bring it back */
            raise(number);
    } else if (previous->sa_flags & SA_SIGINFO) {
        previous->sa_sigaction(number, info, context);
    } else {
        previous->sa_handler(number);
    }
}

static void on_signal(int number, siginfo_t *info, void *context)
{
    if (info->si_code > 0)
        signal_handler(classify(number, info), info->si_addr);
    for (int i = 0; i < FAULT_SIGNALS; i++) {
        if (fault_signals[i] == number)
            pass_on(&previous_actions[i], number, info, context);
    }
}

void gt_sim_signals_catch(gt_sim_signal_handler *handler)
{
    /* SA_NODEFER, since a longjmp out of the handler would leave the signal blocked. */
    struct sigaction action = {.sa_sigaction = on_signal,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    if (signal_handler)
        return;
    signal_handler = handler;
    for (int i = 0; i < FAULT_SIGNALS; i++)
        sigaction(fault_signals[i], &action, &previous_actions[i]);
}

void *gt_sim_signal_stack_open(void)
{
    stack_t stack;
    if (sigaltstack(NULL, &stack) != 0 || !(stack.ss_flags & SS_DISABLE))
        return NULL;
    stack = (stack_t){.ss_sp = gt_sim_pages_map(SIGNAL_STACK_SIZE), .ss_size = SIGNAL_STACK_SIZE};
    if (stack.ss_sp)
        sigaltstack(&stack, NULL);
    return stack.ss_sp;
}

void gt_sim_signal_stack_close(void *stack)
{
    if (!stack)
        return;
    sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    gt_sim_pages_unmap(stack, SIGNAL_STACK_SIZE);
}
