/* Takes the place of Check's runner: chooses the process for each test, and records how it went. */
#include "check/shim.h"
#include "protocol/check_shim.h"
#include "record/cuda_status.h"
#include "record/record.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

__typeof__(srunner_run) __wrap_srunner_run;
__typeof__(srunner_run_all) __wrap_srunner_run_all;
__typeof__(srunner_run_tagged) __real_srunner_run_tagged, __wrap_srunner_run_tagged;
__typeof__(_ck_assert_failed) __real__ck_assert_failed;

typedef enum {
    ISOLATED, /* a process for each test */
    NO_FORK,  /* one process, because the program asks for that */
    SHARED,   /* one process while all goes well: gputest asks for that, or there is no fork */
} mode;

static struct {
    mode mode;
    bool in_runner;
    int tests_run;
    char timeout_message[80];
} state;

bool gt_check_is_running(void)
{
    return state.in_runner;
}

static double number_from(const char *variable, double otherwise)
{
    const char *text = getenv(variable);
    char *end = NULL;
    double value = text ? strtod(text, &end) : -1;
    return value >= 0 && end != text && !*end ? value : otherwise;
}

/* Check's own rule. As in Check, a program that does not fork has no default limit. */
static double timeout_of(const gt_check_group *group)
{
    double seconds = group->timeout >= 0     ? group->timeout
                     : state.mode == NO_FORK ? 0
                                             : number_from("CK_DEFAULT_TIMEOUT", 4);
    return seconds * number_from("CK_TIMEOUT_MULTIPLIER", 1);
}

static void on_timeout(void)
{
    gt_record_end("failed", (gt_record_detail){GT_CAUSE_TIMEOUT, state.timeout_message,
                                               gt_check_current.outcome->file,
                                               gt_check_current.outcome->line});
    gt_check_exit_failed();
}

static bool ends_process(const gt_check_test *test)
{
    return test->signal || test->exit_status;
}

static void run_here(const gt_check_test *test, int iteration, double timeout)
{
    snprintf(state.timeout_message, sizeof state.timeout_message,
             "did not end within %g s, Check's limit for it", timeout);
    if (ends_process(test))
        gt_check_expect_end(test->signal, test->exit_status);
    gt_check_set_alarm(timeout, on_timeout);
    gt_check_run_body(test, iteration);
    gt_check_set_alarm(0, NULL);
    if (ends_process(test)) {
        gt_check_fail(gt_check_current.outcome, GT_CAUSE_ASSERTION,
                      "expected %s %d, but the test returned",
                      test->signal ? "signal" : "exit status",
                      test->signal ? test->signal : test->exit_status);
    }
}

static void enter_group(gt_check_group *group)
{
    if (!group->is_set_up && !gt_check_set_up(&group->unchecked)) {
        gt_check_current.outcome->cause = GT_CAUSE_FIXTURE_FAILED;
        group->setup_failure = gt_check_alloc(sizeof *group->setup_failure);
        *group->setup_failure = *gt_check_current.outcome;
    }
    group->is_set_up = true;
}

static void leave_group(gt_check_group *group)
{
    if (group->is_set_up && !group->setup_failure)
        gt_check_tear_down(&group->unchecked);
    group->is_set_up = false;
}

/* gputest starts another process for the tests that are left. */
static _Noreturn void exit_for_restart(gt_check_group *group)
{
    leave_group(group);
    exit(EXIT_SUCCESS);
}

static void record_outcome(const gt_check_group *group, const gt_check_outcome *outcome)
{
    if (outcome->status == GT_CHECK_PASSED) {
        gt_record_end("passed", (gt_record_detail){0});
        return;
    }
    const char *status = group->setup_failure                  ? "error"
                         : outcome->status == GT_CHECK_SKIPPED ? "skipped"
                                                               : "failed";
    gt_record_detail detail = {outcome->cause, outcome->message, outcome->file, outcome->line};
    if (outcome->status == GT_CHECK_FAILED && outcome->exit_status)
        gt_record_end_by_exit(outcome->exit_status, detail);
    else
        gt_record_end(status, detail);
}

static gt_check_test *current_test(void)
{
    return (gt_check_test *)(tcase_name() - offsetof(gt_check_test, function));
}

void gt_check_run(int iteration)
{
    gt_check_test *test = current_test();
    gt_check_group *group = test->group;
    gt_check_outcome *outcome = gt_check_current.outcome;
    *outcome = (gt_check_outcome){0};
    if (state.mode == SHARED && ends_process(test) && state.tests_run)
        exit_for_restart(group);

    state.tests_run++;
    test->has_begun = true;
    gt_record_begin(test->name, test->given.file, test->given.line);
    __wrap__mark_point(test->given.file, test->given.line);
    enter_group(group);
    if (group->setup_failure)
        *outcome = *group->setup_failure;
    else if (state.mode == ISOLATED)
        gt_check_isolator.run(test, iteration, timeout_of(group), outcome);
    else
        run_here(test, iteration, timeout_of(group));
    if (test == group->last)
        leave_group(group);
    record_outcome(group, outcome);

    if (outcome->status != GT_CHECK_FAILED)
        return;
    if (gt_check_current.has_sticky_error || (state.mode == SHARED && !group->setup_failure))
        exit_for_restart(group);
    __real__ck_assert_failed(outcome->file, outcome->line, "", "%s", outcome->message);
}

/* A Check that cannot fork says CK_NOFORK whatever the program wants. */
static mode choose_mode(enum fork_status asked)
{
    if (!gt_check_isolator.run)
        return SHARED;
    return asked == CK_NOFORK ? NO_FORK : getenv(GT_CHECK_SHARE_VARIABLE) ? SHARED : ISOLATED;
}

void __wrap_srunner_run_tagged(SRunner *runner, const char *suite, const char *tcase,
                               const char *include_tags, const char *exclude_tags,
                               enum print_output print_mode)
{
    if (!runner)
        return;
    if (!gt_check_current.outcome)
        gt_check_current.outcome = gt_check_isolator.alloc(sizeof *gt_check_current.outcome);
    enum fork_status asked = srunner_fork_status(runner);
    state.mode = choose_mode(asked);
    gt_check_current.pid = getpid();
    state.in_runner = true;
    /* From here on, memory allocated outside a test is not reported as a leak. */
    gt_device_begin_case();
    gt_device_end_case();
    srunner_set_fork_status(runner, CK_NOFORK);
    __real_srunner_run_tagged(runner, suite, tcase, include_tags, exclude_tags, print_mode);
    srunner_set_fork_status(runner, asked);
    state.in_runner = false;
}

void __wrap_srunner_run(SRunner *runner, const char *suite, const char *tcase,
                        enum print_output print_mode)
{
    __wrap_srunner_run_tagged(runner, suite, tcase, NULL, NULL, print_mode);
}

void __wrap_srunner_run_all(SRunner *runner, enum print_output print_mode)
{
    __wrap_srunner_run_tagged(runner, NULL, NULL, NULL, NULL, print_mode);
}
