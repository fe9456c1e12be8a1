#include "host_posix.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

const bool gt_sim_can_fork = true;

static void *mailbox;

bool gt_sim_child_start(void *answer, size_t size)
{
    memset(answer, 0, size);
    mailbox = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (mailbox == MAP_FAILED)
        return false;
    pid_t child = gt_sim_fork();
    if (child == 0) {
        close(STDOUT_FILENO);
        close(STDERR_FILENO);
        signal(SIGVTALRM, SIG_DFL);
        setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = 1}, NULL);
        return true;
    }
    while (child > 0 && !gt_sim_reap(child) && errno == EINTR)
        continue;
    memcpy(answer, mailbox, size);
    munmap(mailbox, size);
    return false;
}

void gt_sim_child_answer(const void *answer, size_t size)
{
    memcpy(mailbox, answer, size);
    _exit(0);
}

static void (*abort_handler)(void);
static struct sigaction previous_abort;

static void on_abort(int number)
{
    sigaction(number, &previous_abort, NULL);
    abort_handler();
    raise(number);
}

void gt_sim_on_abort(void (*handler)(void))
{
    abort_handler = handler;
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = on_abort}, &previous_abort);
}
