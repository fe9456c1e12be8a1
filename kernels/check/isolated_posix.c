/* Runs a test in a child process, as Check's fork mode does, but keeps its coverage. */
#include "check/shim.h"
#include "coverage/flush.h"
#include "protocol/causes.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SKIP_STATUS = 77 };

static volatile pid_t child;
static volatile sig_atomic_t rings;

/* SIGTERM first, which lets the child save its coverage. */
static void end_child(void)
{
    kill(-child, rings++ ? SIGKILL : SIGTERM);
}

static void judge_signal(const gt_check_test *test, int signal, gt_check_outcome *outcome)
{
    if (signal == test->signal)
        return;
    const char *abbreviation = signal == SIGSEGV   ? "SIGSEGV, "
                               : signal == SIGABRT ? "SIGABRT, "
                               : signal == SIGFPE  ? "SIGFPE, "
                               : signal == SIGBUS  ? "SIGBUS, "
                               : signal == SIGILL  ? "SIGILL, "
                               : signal == SIGKILL ? "SIGKILL, "
                                                   : "";
    gt_check_fail(outcome, GT_CAUSE_CRASH, "crashed with signal %d (%s%s) after this line%s",
                  signal, abbreviation, strsignal(signal),
                  test->signal ? "; it expects another" : "");
}

static void judge_exit(const gt_check_test *test, int status, gt_check_outcome *outcome)
{
    if (outcome->status == GT_CHECK_PASSED)
        outcome->exit_status = status;
    if (test->signal) {
        gt_check_fail(outcome, GT_CAUSE_ASSERTION, "expected signal %d (%s), but none came",
                      test->signal, strsignal(test->signal));
    } else if (test->exit_status) {
        if (status != test->exit_status)
            gt_check_fail(outcome, GT_CAUSE_ASSERTION, "expected exit status %d, but it was %d",
                          test->exit_status, status);
    } else if (status == SKIP_STATUS && outcome->status == GT_CHECK_PASSED) {
        gt_check_fail(outcome, GT_CAUSE_SKIPPED_BY_TEST, "exited with status 77");
        outcome->status = GT_CHECK_SKIPPED;
    } else if (!outcome->returned && !outcome->exit_is_due) {
        gt_check_fail(outcome, GT_CAUSE_CRASH, "exited with status %d before the test ended",
                      status);
    } else if (status) {
        gt_check_fail(outcome, GT_CAUSE_ASSERTION, "its process exited with status %d", status);
    }
}

static void run_in_child(const gt_check_test *test, int iteration, double timeout,
                         gt_check_outcome *outcome)
{
    /* Or the child would print the parent's buffered output again. */
    fflush(NULL);
    child = fork();
    if (child < 0) {
        gt_check_fail(outcome, GT_CAUSE_CRASH, "cannot fork: %s", strerror(errno));
        return;
    }
    /* In both processes, so that the group exists whichever runs first. */
    setpgid(child, child);
    if (child == 0) {
        if (gt_coverage_restart)
            gt_coverage_restart();
        gt_check_run_body(test, iteration);
        exit(EXIT_SUCCESS);
    }

    rings = 0;
    gt_check_set_alarm(timeout, end_child);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    gt_check_set_alarm(0, NULL);
    kill(-child, SIGKILL);

    if (rings)
        gt_check_fail(outcome, GT_CAUSE_TIMEOUT, "did not end within %g s, Check's limit for it",
                      timeout);
    else if (WIFSIGNALED(status))
        judge_signal(test, WTERMSIG(status), outcome);
    else
        judge_exit(test, WEXITSTATUS(status), outcome);
}

static void *alloc_shared(size_t size)
{
    void *block = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED)
        abort();
    return block;
}

const gt_check_isolation gt_check_isolator = {alloc_shared, run_in_child};
