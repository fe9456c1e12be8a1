#include "adapters/ending.h"

#include "base/text.h"
#include "base/units.h"
#include "process/exec.h"
#include "protocol/record_file.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { SKIP_STATUS = 77, SHELL_CANNOT_RUN = 126, SHELL_NOT_FOUND = 127, SHELL_SIGNAL_BASE = 128 };

static gt_fact fact(gt_fact_kind kind, const char *id, const char *message)
{
    return (gt_fact){kind, .cause = {id, .message = message}};
}

static const char *last_line(gt_arena *arena, const char *output)
{
    const char *trimmed = gt_text_trim(arena, output), *newline = strrchr(trimmed, '\n');
    return newline ? newline + 1 : trimmed;
}

/* The C library prints "PROGRAM: FILE:LINE: FUNCTION: Assertion `...' failed." and aborts. */
static gt_cause read_assertion(gt_arena *arena, const char *output)
{
    const char *line = last_line(arena, output), *text = strstr(line, ": Assertion `");
    const char *file = strstr(line, ": ");
    if (!text || !file)
        return (gt_cause){0};
    gt_cause cause = {GT_CAUSE_ASSERTION, .message = gt_format(arena, "%s (SIGABRT)", text + 2)};
    const char *colon = strchr(file + 2, ':');
    if (colon && strtol(colon + 1, NULL, 10) > 0) {
        cause.file = gt_arena_strndup(arena, file + 2, (size_t)(colon - file - 2));
        cause.line = (int)strtol(colon + 1, NULL, 10);
    }
    return cause;
}

/* A shell reports a command that crashed by a status. */
static int fatal_signal(const gt_process_report *report)
{
    gt_exit status = report->ending->exit;
    int signal = status.code - SHELL_SIGNAL_BASE;
    bool is_fault = signal == SIGSEGV || signal == SIGABRT || signal == SIGFPE || signal == SIGILL;
    return status.signal ? status.signal : report->through_shell && is_fault ? signal : 0;
}

static gt_fact fact_of_signal(gt_arena *arena, int signal, const char *output)
{
    const char *refusal = strstr(output, ": Library not loaded: "); /* macOS */
    if (gt_signal_is_from_loader(signal))
        return fact(GT_FACT_ERROR, GT_CAUSE_COMMAND_MISSING, gt_signal_describe(arena, signal));
    if (signal == SIGABRT && refusal)
        return fact(GT_FACT_ERROR, GT_CAUSE_COMMAND_MISSING,
                    gt_arena_strndup(arena, refusal + 2, strcspn(refusal + 2, "\n")));
    gt_cause assertion = signal == SIGABRT ? read_assertion(arena, output) : (gt_cause){0};
    if (assertion.id)
        return (gt_fact){GT_FACT_FAILURE, .cause = assertion};
    return fact(GT_FACT_FAILURE, GT_CAUSE_CRASH,
                gt_format(arena, "was ended by %s", gt_signal_describe(arena, signal)));
}

static gt_cause timeout_cause(gt_arena *arena, const gt_process_report *report)
{
    gt_cause cause = report->at_limit;
    cause.id = GT_CAUSE_TIMEOUT;
    cause.message =
        gt_format(arena, "did not end within %s%s%s", gt_format_duration(arena, report->timeout),
                  cause.message ? "\n" : "", cause.message ? cause.message : "");
    cause.hint = cause.hint ? cause.hint : "if it is only slow, raise the target's 'timeout'";
    return cause;
}

/* A pass if the process exited by itself. */
static gt_fact fact_of_abnormal_end(gt_arena *arena, const gt_process_report *report)
{
    const gt_ending *ending = report->ending;
    if (ending->start_error)
        return fact(GT_FACT_ERROR, GT_CAUSE_COMMAND_MISSING, ending->start_error);
    if (ending->stopped)
        return fact(GT_FACT_SKIP, report->stop_cause.id, report->stop_cause.message);
    if (ending->timed_out)
        return (gt_fact){GT_FACT_FAILURE, .cause = timeout_cause(arena, report)};
    int signal = fatal_signal(report);
    return signal ? fact_of_signal(arena, signal, report->output) : (gt_fact){0};
}

/* cmd.exe sets a status for this only inside a batch file. Otherwise its message is matched. */
static bool cmd_found_nothing(const gt_process_report *report, const char *said)
{
    enum { CMD_NOT_FOUND = 9009 };
    int code = report->ending->exit.code;
    return report->through_shell &&
           (code == CMD_NOT_FOUND ||
            (code == 1 && strcmp(said, "operable program or batch file.") == 0));
}

/* A skip excuses only the exit status that comes with it. Any other may be a failure of its own. */
static gt_fact fact_of_failure_status(gt_arena *arena, const char *id, const char *message,
                                      gt_cause skip)
{
    gt_fact failure = fact(GT_FACT_EXIT_STATUS, id, message);
    if (skip.id && !gt_text_equal(skip.id, GT_CAUSE_SKIPPED_BY_TEST))
        failure.cause.hint = gt_format(arena,
                                       "one of its processes stopped as %s, with status %d; if "
                                       "nothing else failed, have the command exit with that",
                                       skip.id, GT_SKIP_EXIT_STATUS);
    return failure;
}

static gt_fact fact_of_status(gt_arena *arena, const gt_process_report *report, gt_cause skip)
{
    int code = report->ending->exit.code;
    const char *said = last_line(arena, report->output);
    if (code == SKIP_STATUS)
        return fact(GT_FACT_SKIP, GT_CAUSE_SKIPPED_BY_TEST, *said ? said : "exited with status 77");
    if (code == SHELL_NOT_FOUND && strstr(report->output, "error while loading shared"))
        return fact(GT_FACT_ERROR,
                    strstr(said, "libcuda.so") ? GT_CAUSE_DRIVER_MISSING : GT_CAUSE_COMMAND_MISSING,
                    said);
    if ((code == SHELL_NOT_FOUND || code == SHELL_CANNOT_RUN) && report->through_shell)
        return fact(GT_FACT_ERROR, GT_CAUSE_COMMAND_MISSING,
                    *said ? said : "the shell could not run it");
    if (cmd_found_nothing(report, said))
        return fact(GT_FACT_ERROR, GT_CAUSE_COMMAND_MISSING,
                    "cmd.exe did not find a program that it was to run");
    if (code && !(skip.id && code == GT_SKIP_EXIT_STATUS))
        return fact_of_failure_status(arena, GT_CAUSE_ASSERTION,
                                      gt_ending_describe(arena, report->ending), skip);
    if (report->faults.omission && !skip.id)
        return fact(GT_FACT_FAILURE, GT_CAUSE_ASSERTION, report->faults.omission);
    return fact(GT_FACT_PASS, NULL, NULL);
}

gt_facts gt_ending_facts(gt_arena *arena, const gt_process_report *report, gt_cause skip)
{
    gt_facts facts = {0};
    gt_fact end = fact_of_abnormal_end(arena, report);
    GT_PUSH(arena, &facts, end.kind != GT_FACT_PASS ? end : fact_of_status(arena, report, skip));
    if (report->faults.failure)
        GT_PUSH(arena, &facts, fact(GT_FACT_FAILURE, GT_CAUSE_ASSERTION, report->faults.failure));
    return facts;
}

static bool ended_as_expected(const gt_attempt *attempt, const gt_ending *ending)
{
    return attempt->expects_end && !ending->timed_out && !ending->stopped &&
           (attempt->expected_signal
                ? gt_exit_is_signal(ending->exit, attempt->expected_signal)
                : !ending->exit.signal && ending->exit.code == attempt->expected_status);
}

static gt_fact fact_of_open_case(gt_arena *arena, const gt_process_report *report,
                                 const gt_attempt *attempt)
{
    if (ended_as_expected(attempt, report->ending))
        return fact(GT_FACT_PASS, NULL, NULL);
    gt_fact end = fact_of_abnormal_end(arena, report);
    if (end.kind != GT_FACT_PASS)
        return end;
    int code = report->ending->exit.code;
    if (attempt->skip.id && (code == GT_SKIP_EXIT_STATUS || !code))
        return (gt_fact){GT_FACT_SKIP, .cause = attempt->skip};
    if (code == SKIP_STATUS)
        return fact(GT_FACT_SKIP, GT_CAUSE_SKIPPED_BY_TEST, "exited with status 77");
    return fact_of_failure_status(
        arena, GT_CAUSE_CRASH,
        gt_format(arena, "exited with status %d before the test ended", code), attempt->skip);
}

gt_fact gt_ending_fact_of_open_case(gt_arena *arena, const gt_process_report *report,
                                    const gt_attempt *attempt)
{
    gt_fact end = fact_of_open_case(arena, report, attempt);
    end.cause = gt_attempt_place(attempt, end.cause);
    return end;
}
