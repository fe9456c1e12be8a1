#include "kernels/coverage/flush.h"

#include <signal.h>
#include <stddef.h>
#include <unistd.h>

/* In the coverage runtimes of gcc and clang alike. */
void __gcov_dump(void);
void __gcov_reset(void);

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTERM};
enum { SIGNALS = sizeof fatal_signals / sizeof fatal_signals[0] };
static struct sigaction previous[SIGNALS];

void gt_coverage_flush(void)
{
    __gcov_dump();
}

void gt_coverage_restart(void)
{
    __gcov_reset();
}

static void on_fatal_signal(int number, siginfo_t *info, void *context)
{
    (void)context;
    for (size_t i = 0; i < SIGNALS; i++)
        sigaction(fatal_signals[i], &previous[i], NULL);

    /* Saving allocates. If the crash came from inside malloc, it waits for ever for that lock;
     * then the alarm ends the process instead. */
    signal(SIGALRM, SIG_DFL);
    alarm(2);
    gt_coverage_flush();
    alarm(0);

    /* A fault happens again by itself, with the details that a sanitizer's handler wants. */
    if (info->si_code <= 0 || number == SIGABRT || number == SIGTERM)
        raise(number);
}

__attribute__((constructor(102))) static void catch_fatal_signals(void)
{
    /* A stack overflow leaves no room for the handler on the program's own stack. */
    static char stack[256 * 1024];
    stack_t current;
    if (sigaltstack(NULL, &current) == 0 && (current.ss_flags & SS_DISABLE))
        sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);

    struct sigaction action = {.sa_sigaction = on_fatal_signal,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (size_t i = 0; i < SIGNALS; i++)
        sigaction(fatal_signals[i], &action, &previous[i]);
}
