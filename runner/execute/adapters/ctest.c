/* One test of a CMake project, judged as CTest would: by its status and its properties. */
#include "plan/ctest.h"
#include "adapters/adapter.h"
#include "base/text.h"
#include "config/pattern.h"
#include "platform/fs.h"

#include <string.h>

/* The first expression that is found, or NULL. One that cannot be searched for is a complaint. */
static const char *first_found(gt_launch *launch, gt_strings expressions, gt_mapping output)
{
    GT_EACH(const char *, expression, expressions) {
        gt_error err = {0};
        size_t at;
        gt_pattern *pattern =
            gt_pattern_open((gt_word){gt_ctest_pattern(launch->arena, *expression), {0}}, &err);
        gt_pattern_result result =
            pattern ? gt_pattern_find(pattern, output.size ? output.bytes : "", output.size, &at)
                    : GT_PATTERN_GAVE_UP;
        gt_pattern_close(pattern);
        gt_error_clear(&err);
        if (result == GT_PATTERN_FOUND)
            return *expression;
        if (result == GT_PATTERN_GAVE_UP)
            launch->complaint =
                gt_format(launch->arena, "its output cannot be searched for '%s'", *expression);
    }
    return NULL;
}

/* Before WILL_FAIL is applied; NULL for a pass. */
static const char *find_failure(gt_launch *launch, gt_mapping output)
{
    const gt_ctest *test = launch->unit->test;
    const char *found = first_found(launch, test->fail_patterns, output);
    int code = launch->ending.exit.code;
    if (found)
        return gt_format(launch->arena, "its output matches FAIL_REGULAR_EXPRESSION '%s'", found);
    if (!test->pass_patterns.count)
        return code ? gt_format(launch->arena, "exited with status %d", code) : NULL;
    if (first_found(launch, test->pass_patterns, output))
        return NULL;
    return gt_format(launch->arena, "its output does not match PASS_REGULAR_EXPRESSION '%s'",
                     test->pass_patterns.items[0]);
}

static void judge(gt_launch *launch, gt_mapping output, gt_transcript *transcript)
{
    const gt_ctest *test = launch->unit->test;
    const char *skip = first_found(launch, test->skip_patterns, output);
    if (skip)
        skip = gt_format(launch->arena, "its output matches SKIP_REGULAR_EXPRESSION '%s'", skip);
    else if (test->skip_code.given && test->skip_code.value == launch->ending.exit.code)
        skip = gt_format(launch->arena, "exited with status %d, its SKIP_RETURN_CODE",
                         test->skip_code.value);
    const char *failure = find_failure(launch, output);
    if (test->will_fail)
        failure = failure ? NULL : "passed, but is marked WILL_FAIL";
    if (skip && !transcript->outside.skip.id)
        transcript->outside.skip = (gt_cause){GT_CAUSE_SKIPPED_BY_TEST, .message = skip};
    if (failure)
        launch->complaint = failure;
    launch->ending.exit.code = 0;
}

static void read(gt_launch *launch, gt_transcript *transcript)
{
    const gt_ending *ending = &launch->ending;
    /* No property excuses these. */
    if (ending->start_error || ending->stopped || ending->timed_out || ending->exit.signal ||
        (ending->exit.code == 127 && strstr(launch->printed, "error while loading shared")))
        return;
    gt_mapping output = {0};
    bool is_mapped = gt_fs_map(launch->output, &output);
    judge(launch, output, transcript);
    if (is_mapped)
        gt_fs_unmap(output);
}

const gt_adapter gt_ctest_adapter = {
    .name = "exit", .is_one_case = true, .output = GT_READS_ALL_OUTPUT, .read = read};
