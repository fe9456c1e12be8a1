#include "adapters/judge.h"

#include "base/text.h"
#include "base/units.h"
#include "process/exec.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { SKIP_STATUS = 77, SHELL_CANNOT_RUN = 126, SHELL_NOT_FOUND = 127, SHELL_SIGNAL_BASE = 128 };

/* A lower number explains a higher one. */
static size_t depth(const char *id)
{
    static const char *const order[] = {
        GT_CAUSE_BARRIER_DIVERGENCE, GT_CAUSE_GLOBAL_OOB,       GT_CAUSE_SHARED_OOB,
        GT_CAUSE_USE_AFTER_FREE,     GT_CAUSE_HOST_POINTER,     GT_CAUSE_MISALIGNED,
        GT_CAUSE_ILLEGAL_ADDRESS,    GT_CAUSE_SHARED_RACE,      GT_CAUSE_GLOBAL_RACE,
        GT_CAUSE_UNINIT_READ,        GT_CAUSE_UNCHECKED_LAUNCH, GT_CAUSE_DEVICE_ASSERT,
        GT_CAUSE_INPUT_MODIFIED,     GT_CAUSE_UNWRITTEN_OUTPUT, GT_CAUSE_MISMATCH,
    };
    for (size_t i = 0; i < GT_COUNT(order); i++) {
        if (strcmp(order[i], id) == 0)
            return i;
    }
    return GT_COUNT(order) + (strcmp(id, GT_CAUSE_STRAY_CONTEXT) == 0) +
           2 * (strcmp(id, GT_CAUSE_LEAK) == 0);
}

static void set(gt_case *result, gt_status status, const char *id, const char *message)
{
    result->status = status;
    result->cause.id = id;
    result->cause.message = message;
}

static const char *last_line(gt_arena *arena, const char *output)
{
    const char *trimmed = gt_text_trim(arena, output), *newline = strrchr(trimmed, '\n');
    return newline ? newline + 1 : trimmed;
}

/* The C library prints "PROGRAM: FILE:LINE: FUNCTION: Assertion `...' failed." and aborts. */
static void read_assertion(gt_arena *arena, const char *output, gt_case *result)
{
    const char *line = last_line(arena, output), *text = strstr(line, ": Assertion `");
    const char *file = strstr(line, ": ");
    if (!text || !file)
        return;
    set(result, GT_FAILED, GT_CAUSE_ASSERTION, gt_format(arena, "%s (SIGABRT)", text + 2));
    const char *colon = strchr(file + 2, ':');
    if (colon && strtol(colon + 1, NULL, 10) > 0) {
        result->cause.file = gt_arena_strndup(arena, file + 2, (size_t)(colon - file - 2));
        result->cause.line = (int)strtol(colon + 1, NULL, 10);
    }
}

/* A shell reports a command that crashed by a status. */
static int fatal_signal(const gt_process_report *report)
{
    gt_exit status = report->ending->exit;
    int signal = status.code - SHELL_SIGNAL_BASE;
    bool is_fault = signal == SIGSEGV || signal == SIGABRT || signal == SIGFPE || signal == SIGILL;
    return status.signal ? status.signal : report->through_shell && is_fault ? signal : 0;
}

/* Returns false if the process exited of its own accord. */
static bool judge_violent_end(gt_arena *arena, const gt_process_report *report, gt_case *result)
{
    const gt_ending *ending = report->ending;
    int signal = fatal_signal(report);
    const char *refusal =
        signal ? strstr(report->output, ": Library not loaded: ") : NULL; /* macOS */
    if (ending->start_error) {
        set(result, GT_ERROR, GT_CAUSE_COMMAND_MISSING, ending->start_error);
    } else if (ending->stopped) {
        set(result, GT_SKIPPED, report->stop_cause.id, report->stop_cause.message);
    } else if (ending->timed_out) {
        set(result, GT_FAILED, GT_CAUSE_TIMEOUT,
            gt_format(arena, "did not end within %s", gt_format_duration(arena, report->timeout)));
        result->cause.hint = "if it is only slow, raise the target's 'timeout'";
    } else if (gt_signal_is_from_loader(signal)) {
        set(result, GT_ERROR, GT_CAUSE_COMMAND_MISSING, gt_signal_describe(arena, signal));
    } else if (signal == SIGABRT && refusal) {
        set(result, GT_ERROR, GT_CAUSE_COMMAND_MISSING,
            gt_arena_strndup(arena, refusal + 2, strcspn(refusal + 2, "\n")));
    } else if (signal) {
        set(result, GT_FAILED, GT_CAUSE_CRASH,
            gt_format(arena, "was ended by %s", gt_signal_describe(arena, signal)));
        if (signal == SIGABRT)
            read_assertion(arena, report->output, result);
    } else {
        return false;
    }
    return true;
}

void gt_judge_findings(gt_case *result)
{
    const gt_cause *deepest = NULL;
    GT_EACH(const gt_finding, finding, result->findings) {
        if (finding->is_error && (!deepest || depth(finding->cause.id) < depth(deepest->id)))
            deepest = &finding->cause;
    }
    if (!deepest || (gt_case_is_bad(result) && depth(result->cause.id) < depth(deepest->id)))
        return;
    gt_cause before = result->cause;
    result->status = GT_FAILED;
    result->cause = *deepest;
    if (!deepest->file) {
        result->cause.file = before.file;
        result->cause.line = before.line;
    }
}

static void apply_records(gt_attempt *attempt)
{
    if (attempt->skip.id) {
        attempt->result.status = GT_SKIPPED;
        attempt->result.cause = attempt->skip;
    }
    gt_judge_findings(&attempt->result);
}

/* cmd.exe has a status for it only inside a batch file. Otherwise its words must tell. */
static bool cmd_found_nothing(const gt_process_report *report, const char *said)
{
    enum { CMD_NOT_FOUND = 9009 };
    int code = report->ending->exit.code;
    return report->through_shell &&
           (code == CMD_NOT_FOUND ||
            (code == 1 && strcmp(said, "operable program or batch file.") == 0));
}

static void judge_status(gt_arena *arena, const gt_process_report *report, gt_case *result)
{
    int code = report->ending->exit.code;
    const char *said = last_line(arena, report->output);
    if (code == SKIP_STATUS)
        set(result, GT_SKIPPED, GT_CAUSE_SKIPPED_BY_TEST, *said ? said : "exited with status 77");
    else if (code == SHELL_NOT_FOUND && strstr(report->output, "error while loading shared"))
        set(result, GT_ERROR,
            strstr(said, "libcuda.so") ? GT_CAUSE_DRIVER_MISSING : GT_CAUSE_COMMAND_MISSING, said);
    else if ((code == SHELL_NOT_FOUND || code == SHELL_CANNOT_RUN) && report->through_shell)
        set(result, GT_ERROR, GT_CAUSE_COMMAND_MISSING,
            *said ? said : "the shell could not run it");
    else if (cmd_found_nothing(report, said))
        set(result, GT_ERROR, GT_CAUSE_COMMAND_MISSING,
            "cmd.exe did not find a program that it was to run");
    else if (code)
        set(result, GT_FAILED, GT_CAUSE_ASSERTION, gt_ending_describe(arena, report->ending));
    else if (report->complaint)
        set(result, GT_FAILED, GT_CAUSE_ASSERTION, report->complaint);
    else
        set(result, GT_PASSED, NULL, NULL);
}

void gt_judge_process(gt_arena *arena, const gt_process_report *report, gt_attempt *attempt)
{
    attempt->result.seconds = report->ending->seconds;
    if (!judge_violent_end(arena, report, &attempt->result))
        judge_status(arena, report, &attempt->result);
    apply_records(attempt);
}

static bool ended_as_expected(const gt_attempt *attempt, const gt_ending *ending)
{
    return attempt->expects_end && !ending->timed_out && !ending->stopped &&
           (attempt->expected_signal
                ? gt_exit_is_signal(ending->exit, attempt->expected_signal)
                : !ending->exit.signal && ending->exit.code == attempt->expected_status);
}

static void judge_cut_short(gt_arena *arena, const gt_process_report *report, gt_attempt *attempt)
{
    gt_case *result = &attempt->result;
    int code = report->ending->exit.code;
    if (ended_as_expected(attempt, report->ending))
        set(result, GT_PASSED, NULL, NULL);
    else if (judge_violent_end(arena, report, result))
        return;
    else if (code == SKIP_STATUS)
        set(result, GT_SKIPPED, GT_CAUSE_SKIPPED_BY_TEST, "exited with status 77");
    else
        set(result, GT_FAILED, GT_CAUSE_CRASH,
            gt_format(arena, "exited with status %d before the test ended", code));
}

void gt_judge_attempt(gt_arena *arena, const gt_process_report *report, gt_attempt *attempt)
{
    if (!attempt->ended)
        judge_cut_short(arena, report, attempt);
    apply_records(attempt);
}
