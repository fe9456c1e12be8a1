/* Calls a test and its fixtures in this process, and catches their failed assertions. */
#include "check/shim.h"
#include "coverage/flush.h"
#include "record/cuda_status.h"
#include "record/record.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

__typeof__(_ck_assert_failed) __wrap__ck_assert_failed;
__typeof__(check_waitpid_and_exit) __real_check_waitpid_and_exit, __wrap_check_waitpid_and_exit;

gt_check_process gt_check_current;
static jmp_buf *on_failure; /* where a failed assertion jumps to; NULL outside a test */

void gt_check_fail(gt_check_outcome *outcome, const char *cause, const char *format, ...)
{
    if (outcome->status != GT_CHECK_PASSED)
        return;
    outcome->status = GT_CHECK_FAILED;
    outcome->cause = cause;
    va_list args;
    va_start(args, format);
    vsnprintf(outcome->message, sizeof outcome->message, format, args);
    va_end(args);
}

void __wrap__mark_point(const char *file, int line)
{
    gt_check_outcome *outcome = gt_check_current.outcome;
    if (!outcome || outcome->status != GT_CHECK_PASSED)
        return;
    if (strcmp(outcome->file, file) != 0)
        snprintf(outcome->file, sizeof outcome->file, "%s", file);
    outcome->line = line;
}

_Noreturn void gt_check_exit_failed(void)
{
    if (gt_coverage_flush)
        gt_coverage_flush();
    _exit(EXIT_FAILURE);
}

__attribute__((format(printf, 4, 5))) void __wrap__ck_assert_failed(const char *file, int line,
                                                                    const char *expression,
                                                                    const char *format, ...)
{
    char message[sizeof gt_check_current.outcome->message];
    va_list args;
    va_start(args, format);
    if (format)
        vsnprintf(message, sizeof message, format, args);
    va_end(args);
    if (!on_failure) {
        fprintf(stderr, "%s:%d: outside a test: %s\n", file, line, format ? message : expression);
        exit(EXIT_FAILURE);
    }

    __wrap__mark_point(file, line);
    gt_check_fail(gt_check_current.outcome, GT_CAUSE_ASSERTION, "%s",
                  format ? message : expression);
    gt_record_failure((gt_record_detail){NULL, format ? message : expression, file, line});
    if (getpid() == gt_check_current.pid)
        longjmp(*on_failure, 1);
    fflush(NULL);
    gt_check_exit_failed();
}

void gt_check_expect_end(int signal, int exit_status)
{
    gt_record record;
    gt_record_start(&record, "expect");
    gt_record_number(&record, signal ? "signal" : "exit", signal ? signal : exit_status);
    gt_record_write(&record);
}

void __wrap_check_waitpid_and_exit(pid_t pid)
{
    if (gt_check_current.outcome && pid > 0)
        gt_check_current.outcome->exit_is_due = true;
    if (getpid() == gt_check_current.pid)
        gt_check_expect_end(0, 0);
    __real_check_waitpid_and_exit(pid);
}

/* Calls a fixture or a test. Returns false if an assertion in it failed. */
static bool attempt(SFun fixture, TFun test, int iteration)
{
    jmp_buf escape;
    on_failure = &escape;
    if (setjmp(escape)) {
        on_failure = NULL;
        return false;
    }
    if (fixture)
        fixture();
    if (test)
        test(iteration);
    on_failure = NULL;
    return true;
}

bool gt_check_set_up(const gt_check_fixtures *fixtures)
{
    const gt_check_fixture *fixture = fixtures->first;
    while (fixture && attempt(fixture->setup, NULL, 0))
        fixture = fixture->next;
    return !fixture;
}

void gt_check_tear_down(const gt_check_fixtures *fixtures)
{
    const gt_check_fixture *fixture = fixtures->last;
    while (fixture && attempt(fixture->teardown, NULL, 0))
        fixture = fixture->previous;
}

/* A kernel's fault shows only at the next CUDA call, which may belong to the next test. */
static void blame_device_fault(void)
{
    int status = gt_device_sticky_error();
    if (!status)
        return;
    char message[120];
    snprintf(message, sizeof message, "a kernel failed with CUDA error %d during this test",
             status);
    gt_record_detail fault = {gt_cuda_status_cause(status), message, NULL, 0};
    gt_record_finding(true, fault);
    gt_check_fail(gt_check_current.outcome, fault.cause, "%s", message);
    gt_check_current.has_sticky_error = true;
}

void gt_check_run_body(const gt_check_test *test, int iteration)
{
    gt_device_begin_case();
    if (gt_check_set_up(&test->group->checked)) {
        __wrap__mark_point(test->given.file, test->given.line);
        attempt(NULL, test->given.fn, iteration);
        gt_check_tear_down(&test->group->checked);
    }
    gt_device_end_case();
    blame_device_fault();
    gt_check_current.outcome->returned = true;
}
