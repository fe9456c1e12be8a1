/* One test of a CMake project, judged as CTest would: by its status and its properties. */
#include "plan/ctest.h"
#include "adapters/adapter.h"
#include "base/text.h"
#include "config/pattern.h"
#include "platform/fs.h"
#include "protocol/record_file.h"

#include <string.h>

/* The first expression that is found, or NULL. One that cannot be searched for is a failure. */
static const char *first_found(gt_invocation *invocation, gt_strings expressions, gt_mapping output)
{
    GT_EACH(const char *, expression, expressions) {
        gt_error err = {0};
        size_t at;
        gt_pattern *pattern =
            gt_pattern_open((gt_word){gt_ctest_pattern(invocation->arena, *expression), {0}}, &err);
        gt_pattern_result result =
            pattern ? gt_pattern_find(pattern, output.size ? output.bytes : "", output.size, &at)
                    : GT_PATTERN_GAVE_UP;
        gt_pattern_close(pattern);
        gt_error_clear(&err);
        if (result == GT_PATTERN_FOUND)
            return *expression;
        if (result == GT_PATTERN_GAVE_UP)
            invocation->faults.failure =
                gt_format(invocation->arena, "its output cannot be searched for '%s'", *expression);
    }
    return NULL;
}

static const char *find_fail_pattern(gt_invocation *invocation, gt_mapping output)
{
    const char *found = first_found(invocation, invocation->unit->test->fail_patterns, output);
    return found ? gt_format(invocation->arena, "its output matches FAIL_REGULAR_EXPRESSION '%s'",
                             found)
                 : NULL;
}

/* Before WILL_FAIL is applied; NULL for a pass. */
static const char *find_failure(gt_invocation *invocation, gt_mapping output)
{
    const gt_ctest *test = invocation->unit->test;
    const char *found = find_fail_pattern(invocation, output);
    int code = invocation->ending.exit.code;
    if (found)
        return found;
    if (!test->pass_patterns.count)
        return code ? gt_format(invocation->arena, "exited with status %d", code) : NULL;
    if (first_found(invocation, test->pass_patterns, output))
        return NULL;
    return gt_format(invocation->arena, "its output does not match PASS_REGULAR_EXPRESSION '%s'",
                     test->pass_patterns.items[0]);
}

static const char *find_skip(gt_invocation *invocation, gt_mapping output)
{
    const gt_ctest *test = invocation->unit->test;
    const char *found = first_found(invocation, test->skip_patterns, output);
    if (found)
        return gt_format(invocation->arena, "its output matches SKIP_REGULAR_EXPRESSION '%s'",
                         found);
    if (test->skip_code.given && test->skip_code.value == invocation->ending.exit.code)
        return gt_format(invocation->arena, "exited with status %d, its SKIP_RETURN_CODE",
                         test->skip_code.value);
    return NULL;
}

/* The project's own properties decide, in CTest's order. A test that the simulator ended has no
 * status of its own for them to judge, but what it had printed still counts. */
static void judge(gt_invocation *invocation, gt_mapping output, gt_transcript *transcript)
{
    const gt_ctest *test = invocation->unit->test;
    const char *failure = NULL, *skip = NULL;
    if (invocation->ending.exit.code == GT_SKIP_EXIT_STATUS && gt_transcript_has_skip(transcript)) {
        failure = test->will_fail ? NULL : find_fail_pattern(invocation, output);
    } else if (!(skip = find_skip(invocation, output))) {
        failure = find_failure(invocation, output);
        if (test->will_fail)
            failure = failure ? NULL : "passed, but is marked WILL_FAIL";
    }
    if (skip && !transcript->outside.skip.id)
        transcript->outside.skip = (gt_cause){GT_CAUSE_SKIPPED_BY_TEST, .message = skip};
    if (failure)
        invocation->faults.failure = failure;
    invocation->ending.exit.code = 0;
}

static void read(gt_invocation *invocation, gt_transcript *transcript)
{
    const gt_ending *ending = &invocation->ending;
    /* No property excuses these. */
    if (ending->start_error || ending->stopped || ending->timed_out || ending->exit.signal ||
        (ending->exit.code == 127 && strstr(invocation->printed, "error while loading shared")))
        return;
    gt_mapping output = {0};
    bool is_mapped = gt_fs_map(invocation->output, &output);
    judge(invocation, output, transcript);
    if (is_mapped)
        gt_fs_unmap(output);
}

const gt_adapter gt_ctest_adapter = {
    .name = "exit", .is_one_case = true, .output = GT_READS_ALL_OUTPUT, .read = read};
