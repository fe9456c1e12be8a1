/* Only an ancestor that is a subreaper can find every orphan, since a daemon may drop its session,
 * its descriptors and its environment. So the program becomes three processes:
 *
 *     launcher -> watchdog -> worker -> tests
 *
 * The launcher keeps the pid that the caller knows. The worker stays in the caller's process group,
 * so job control works as usual. The watchdog has a session of its own, so it survives a signal to
 * that group; when either of the others dies, it kills all that is below it. */
#include "platform/watchdog.h"

#include "platform/descendants.h"
#include "platform/spawn.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CLEANUP_BYTES = 4096 };

/* A command, one word to a line, in memory that the worker shares with the watchdog. */
static char *cleanup;

static sigset_t awaited_signals(void)
{
    static const int numbers[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP};
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < GT_COUNT(numbers); i++)
        sigaddset(&signals, numbers[i]);
    return signals;
}

/* Forwards interrupts to `child` until it ends, and returns its wait status. Unless `parent` is 0,
 * the child is killed once that process is no longer our parent. */
static int wait_for(pid_t child, pid_t parent)
{
    sigset_t signals = awaited_signals();
    for (;;) {
        int status;
        if (parent && getppid() != parent) {
            kill(child, SIGKILL);
            return W_EXITCODE(0, SIGKILL);
        }
        if (waitpid(child, &status, WNOHANG) == child)
            return status;
        siginfo_t info;
        int number = sigwaitinfo(&signals, &info);
        /* The terminal sends Ctrl-C to the worker too. */
        if (number > 0 && number != SIGCHLD && !(number == SIGINT && info.si_code == SI_KERNEL))
            kill(child, number);
    }
}

static _Noreturn void exit_with(int status)
{
    if (WIFEXITED(status))
        _exit(WEXITSTATUS(status));
    /* A core dump of ours would replace the worker's. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    sigset_t none;
    sigemptyset(&none);
    signal(WTERMSIG(status), SIG_DFL);
    sigprocmask(SIG_SETMASK, &none, NULL);
    raise(WTERMSIG(status));
    _exit(128 + WTERMSIG(status));
}

/* Reaps those that have ended. */
static bool has_children(void)
{
    pid_t reaped;
    while ((reaped = waitpid(-1, NULL, WNOHANG)) > 0) {
    }
    return reaped == 0;
}

static void kill_descendants(void)
{
    /* A process that is stuck in a driver may never go. */
    enum { MAX_ROUNDS = 200, PAUSE_US = 5000 };
    for (int round = 0; round < MAX_ROUNDS && has_children(); round++) {
        gt_arena *scratch = gt_arena_open();
        gt_descendants all = gt_descendants_list(scratch);
        GT_EACH(const gt_descendant, process, all)
            kill(process->pid, SIGKILL);
        gt_arena_close(scratch);
        usleep(PAUSE_US);
    }
}

static void run_cleanup(void)
{
    gt_arena *scratch = gt_arena_open();
    gt_exit status;
    gt_error ignored = {0};
    gt_spawn_wait_to_file(gt_strings_split(scratch, cleanup, "\n"), "/dev/null", &status, &ignored);
    gt_error_clear(&ignored);
    gt_arena_close(scratch);
}

static _Noreturn void watch(pid_t worker, pid_t launcher)
{
    setsid();
    /* With this name, `pkill -9 gputest` spares it. */
    prctl(PR_SET_NAME, "gt-watchdog");
    prctl(PR_SET_PDEATHSIG, SIGCHLD);
    int status = wait_for(worker, launcher);
    kill_descendants();
    if (cleanup && *cleanup)
        run_cleanup();
    exit_with(status);
}

/* If a fork fails, the work goes on without a watchdog. */
void gt_watchdog_start(void)
{
    void *shared =
        mmap(NULL, CLEANUP_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    cleanup = shared == MAP_FAILED ? NULL : shared;
    sigset_t signals = awaited_signals(), original;
    /* If our caller ignores it, no exit status can be collected. */
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &signals, &original);
    pid_t launcher = getpid(), watchdog = fork();
    if (watchdog > 0)
        exit_with(wait_for(watchdog, 0));
    if (watchdog == 0) {
        gt_descendants_adopt_orphans();
        pid_t worker = fork();
        if (worker > 0)
            watch(worker, launcher);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    }
    sigprocmask(SIG_SETMASK, &original, NULL);
}

void gt_watchdog_set_cleanup(gt_strings argv)
{
    gt_arena *scratch = gt_arena_open();
    if (cleanup)
        snprintf(cleanup, CLEANUP_BYTES, "%s", gt_strings_join(scratch, argv, "\n"));
    gt_arena_close(scratch);
}
