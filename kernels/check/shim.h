/* Sits between a Check program and Check, so that gputest can list and select single tests and get
 * each result as it happens. On Linux the linker's --wrap redirects the program's calls here;
 * elsewhere a macro for each name does.
 *
 * Check still walks its suites, filters, counts and logs, but never forks: it calls one function of
 * ours for every test. That function runs the fixtures and the test in a forked child. On a GPU,
 * where creating a context is slow, and on Windows, it runs them in this process.
 *
 * The wrapped names are listed in support/protocol/check_shim.h. */
#pragma once

#include <check.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

typedef struct gt_check_fixture {
    struct gt_check_fixture *next, *previous;
    SFun setup, teardown;
} gt_check_fixture;

typedef struct {
    gt_check_fixture *first, *last;
} gt_check_fixtures;

/* How a test went. It lives in memory that forked children share. */
typedef struct {
    enum { GT_CHECK_PASSED, GT_CHECK_FAILED, GT_CHECK_SKIPPED } status;
    const char *cause;
    char message[4096];
    char file[1024]; /* of the last assertion that was reached */
    int line;
    int exit_status;  /* of its process, if that is all that is wrong with it; else 0 */
    bool returned;    /* the test and its teardowns ran to their end */
    bool exit_is_due; /* it called check_waitpid_and_exit */
} gt_check_outcome;

/* A TCase. */
typedef struct gt_check_group {
    struct gt_check_group *older;
    const TCase *tcase;
    const char *name;
    gt_check_fixtures checked, unchecked;
    double timeout; /* negative until the program sets one */
    const struct gt_check_test *last;
    bool is_set_up;
    gt_check_outcome *setup_failure;
} gt_check_group;

/* A test, or one iteration of a loop test. */
typedef struct gt_check_test {
    struct gt_check_test *older;
    gt_check_group *group;
    TTest own, given;        /* what Check calls, and what the program defined */
    const char *name;        /* as gputest knows it */
    int signal, exit_status; /* that it should end with */
    bool has_begun;
    char function[]; /* `own.name`: Check hands this pointer back, which identifies the test */
} gt_check_test;

/* alloc.c: zeroed memory. Aborts if there is none. */
void *gt_check_alloc(size_t size);

/* run.c */
void gt_check_run(int iteration);
bool gt_check_is_running(void);

/* body.c */
typedef struct {
    pid_t pid;                 /* of the process that Check's runner is in */
    gt_check_outcome *outcome; /* of the current test */
    bool has_sticky_error;     /* CUDA is unusable, so no further test should run here */
} gt_check_process;

extern gt_check_process gt_check_current;

__typeof__(_mark_point) __wrap__mark_point;
/* Returns false if an assertion in a setup failed. */
bool gt_check_set_up(const gt_check_fixtures *fixtures);
void gt_check_tear_down(const gt_check_fixtures *fixtures);
/* Tells gputest that the test passes if the process now ends in this way. */
void gt_check_expect_end(int signal, int exit_status);
/* Saves the coverage counts, and exits without running the exit handlers. */
_Noreturn void gt_check_exit_failed(void);
/* Runs the checked fixtures and the test in this process. */
void gt_check_run_body(const gt_check_test *test, int iteration);
/* Keeps the first failure. */
void gt_check_fail(gt_check_outcome *outcome, const char *cause, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* isolated_*.c */
typedef struct {
    /* Zeroed memory that children share. */
    void *(*alloc)(size_t size);
    /* Runs the body in a child process, and judges how that ended. NULL where there is no fork. */
    void (*run)(const gt_check_test *test, int iteration, double timeout,
                gt_check_outcome *outcome);
} gt_check_isolation;
extern const gt_check_isolation gt_check_isolator;

/* alarm_*.c: calls `ring`, from a signal handler or a thread, after `seconds`, and each second
 * after that, until it is set again. 0 seconds turns it off. It leaves SIGALRM to the tests. */
void gt_check_set_alarm(double seconds, void (*ring)(void));
