#include "check/shim.h"

#include <signal.h>
#include <time.h>

static void (*volatile on_ring)(void);

static void on_signal(int number)
{
    (void)number;
    if (on_ring)
        on_ring();
}

void gt_check_set_alarm(double seconds, void (*ring)(void))
{
    static timer_t timer;
    static bool is_set;
    if (is_set)
        timer_delete(timer);
    on_ring = ring;

    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGRTMAX - 2};
    is_set = seconds > 0 && timer_create(CLOCK_MONOTONIC, &event, &timer) == 0;
    if (!is_set)
        return;
    sigaction(event.sigev_signo,
              &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART}, NULL);
    time_t whole = (time_t)seconds;
    long nanoseconds = (long)((seconds - (double)whole) * 999999998) + 1;
    timer_settime(timer, 0, &(struct itimerspec){{1, 0}, {whole, nanoseconds}}, NULL);
}
