#include "coverage/crash.h"

#include "coverage/flush.h"

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <unistd.h>

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGTERM};
enum { SIGNALS = sizeof fatal_signals / sizeof fatal_signals[0] };
static struct sigaction previous[SIGNALS];

static void on_fatal_signal(int number, siginfo_t *info, void *context)
{
    (void)context;
    bool has_handler = false;
    for (size_t i = 0; i < SIGNALS; i++) {
        sigaction(fatal_signals[i], &previous[i], NULL);
        has_handler |= fatal_signals[i] == number && previous[i].sa_handler != SIG_DFL;
    }

    /* Saving calls malloc. If the crash was inside malloc, that deadlocks, and the alarm ends the
     * process. */
    signal(SIGALRM, SIG_DFL);
    alarm(2);
    gt_coverage_flush();
    alarm(0);

    /* On return the fault repeats, with the siginfo that a sanitizer's handler needs. */
    if (!has_handler || info->si_code <= 0 || number == SIGTRAP || number == SIGABRT ||
        number == SIGTERM)
        raise(number);
}

void gt_coverage_catch_crashes(void)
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
