#include "signals_posix.h"

#include "system.h"

#include <pthread.h>

enum { ENGINES = 2, FAULT_SIGNALS = 5, SIGNAL_STACK_SIZE = 256 << 10 };

/* __builtin_trap gives SIGILL on x86-64, and SIGTRAP on arm64. */
static const int fault_signals[FAULT_SIGNALS] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP};
static struct sigaction previous_actions[FAULT_SIGNALS];
static gt_sim_signal_handler *handlers[ENGINES];
static bool (*first_filter)(int, siginfo_t *, void *);
/* Handlers that were set after ours, and from which gt_sim_signals_filter took a signal back. */
static struct sigaction displaced_actions[FAULT_SIGNALS];
static bool is_displaced[FAULT_SIGNALS];

static gt_sim_signal classify(int number, const siginfo_t *info)
{
    if (number == SIGFPE)
        return GT_SIM_BAD_DIVISION;
    if (number == SIGILL || number == SIGTRAP)
        return GT_SIM_BAD_INSTRUCTION;
    return gt_sim_is_malformed_access(info) ? GT_SIM_BAD_ALIGNMENT : GT_SIM_BAD_ADDRESS;
}

/* Returning would not bring back a signal that was sent, and macOS does not tell which were. It is
 * held until the handler has returned, so that a core dump shows where it came. */
static void raise_on_return(int number)
{
    sigset_t held;
    sigemptyset(&held);
    sigaddset(&held, number);
    pthread_sigmask(SIG_BLOCK, &held, NULL);
    raise(number);
}

static void pass_on(const struct sigaction *previous, int number, siginfo_t *info, void *context)
{
    /* A one-shot handler may raise the signal again, and counts on the default action then. */
    if (previous->sa_flags & SA_RESETHAND)
        signal(number, SIG_DFL);
    if (previous->sa_handler == SIG_DFL || previous->sa_handler == SIG_IGN) {
        sigaction(number, previous, NULL);
        raise_on_return(number);
    } else if (previous->sa_flags & SA_SIGINFO) {
        previous->sa_sigaction(number, info, context);
    } else {
        previous->sa_handler(number);
    }
}

static void on_signal(int number, siginfo_t *info, void *context)
{
    if (first_filter && first_filter(number, info, context))
        return;
    for (int i = 0; info->si_code > 0 && i < ENGINES && handlers[i]; i++)
        handlers[i](classify(number, info), info->si_addr);
    for (int i = 0; i < FAULT_SIGNALS; i++) {
        if (fault_signals[i] != number)
            continue;
        /* A displaced handler may hand the signal back to us, so it gets it only once. */
        const struct sigaction *next =
            is_displaced[i] ? &displaced_actions[i] : &previous_actions[i];
        is_displaced[i] = false;
        pass_on(next, number, info, context);
    }
}

/* SA_NODEFER, since a longjmp out of the handler would leave the signal blocked. */
static const struct sigaction our_action = {.sa_sigaction = on_signal,
                                            .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};

static void take_signals(void)
{
    for (int i = 0; i < FAULT_SIGNALS; i++)
        sigaction(fault_signals[i], &our_action, &previous_actions[i]);
}

static pthread_once_t taken = PTHREAD_ONCE_INIT;

void gt_sim_signals_catch(gt_sim_signal_handler *handler)
{
    handlers[handlers[0] && handlers[0] != handler] = handler;
    pthread_once(&taken, take_signals);
}

void gt_sim_signals_filter(bool (*filter)(int number, siginfo_t *info, void *context))
{
    first_filter = filter;
    pthread_once(&taken, take_signals);
    for (int i = 0; i < FAULT_SIGNALS; i++) {
        struct sigaction found;
        if (fault_signals[i] != SIGSEGV && fault_signals[i] != SIGTRAP)
            continue;
        sigaction(fault_signals[i], &our_action, &found);
        if (found.sa_sigaction != on_signal) {
            displaced_actions[i] = found;
            is_displaced[i] = true;
        }
    }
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
    sigaltstack(&(stack_t){.ss_flags = SS_DISABLE, .ss_size = SIGNAL_STACK_SIZE}, NULL);
    gt_sim_pages_unmap(stack, SIGNAL_STACK_SIZE);
}

bool gt_sim_helper_start(void *(*body)(void *))
{
    sigset_t blocked, before;
    sigfillset(&blocked);
    for (int i = 0; i < FAULT_SIGNALS; i++)
        sigdelset(&blocked, fault_signals[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    pthread_t thread;
    bool started = pthread_create(&thread, NULL, body, NULL) == 0;
    if (started)
        pthread_detach(thread);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}
