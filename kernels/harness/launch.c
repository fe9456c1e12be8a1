/* What happens before and after the launch, and the verdict on it. */
#include "harness/compare.h"
#include "harness/memory.h"
#include "record/cuda_status.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>

enum { INVALID_VALUE = 1, INVALID_CONFIGURATION = 9, OUT_OF_RESOURCES = 701 };

unsigned gt_harness_extent(gt_harness_case *current, const char *key, long long value)
{
    if (value < 0 || value > UINT_MAX)
        gt_harness_abandon(current, "failed", GT_CAUSE_LAUNCH_CONFIG_INVALID, "'%s' comes to %lld",
                           key, value);
    return (unsigned)value;
}

void gt_harness_begin_launch(gt_harness_case *current, const gt_harness_shape *shape)
{
    gt_harness_memory_upload(current);
    /* A launcher may use streams that do not wait for the copy. */
    if (!shape)
        gt_harness_require(current, current->runtime->synchronize(), "copying to the device");
    current->is_launching = true;
}

static void check_launch(gt_harness_case *current, const gt_harness_shape *shape, int status)
{
    if (status != INVALID_VALUE && status != INVALID_CONFIGURATION && status != OUT_OF_RESOURCES) {
        gt_harness_require(current, status, shape ? "the launch" : "the launcher");
        return;
    }
    gt_harness_message what = {""};
    if (shape)
        gt_harness_message_add(
            &what,
            "the launch of (%u,%u,%u) blocks of (%u,%u,%u) threads with %u bytes of "
            "shared memory",
            shape->gt_grid[0], shape->gt_grid[1], shape->gt_grid[2], shape->gt_block[0],
            shape->gt_block[1], shape->gt_block[2], shape->gt_shared);
    else
        gt_harness_message_add(&what, "a launch or a call in the launcher");
    gt_harness_recover(current, status);
    gt_harness_abandon(current, "failed", GT_CAUSE_LAUNCH_CONFIG_INVALID,
                       "%s failed: %s (CUDA error %d)", what.text,
                       current->runtime->describe(status), status);
}

void gt_harness_end_launch(gt_harness_case *current, const gt_harness_shape *shape, int status)
{
    /* Only the launch status reports a bad shape, or of code for another GPU. */
    int last = current->runtime->launch_status();
    check_launch(current, shape, status ? status : last);
    /* The simulator records its own launches. */
    if (!gt_device_is_simulated())
        gt_record_launch();
    gt_harness_require(current, current->runtime->synchronize(), "the kernel");
    gt_harness_memory_download(current);
    current->is_launching = false;
    current->needs_restart |= gt_harness_has_new_finding(current);
}

static void record_accuracy(double error, double ulps)
{
    char text[32];
    gt_record record;
    gt_record_start(&record, "accuracy");
    snprintf(text, sizeof text, "%g", error);
    gt_record_text(&record, "abs", text);
    snprintf(text, sizeof text, "%g", ulps);
    gt_record_text(&record, "ulp", text);
    gt_record_write(&record);
}

static gt_record_detail detail_of(const gt_harness_buffer *buffer,
                                  const gt_harness_verdict *verdict)
{
    return gt_harness_detail(buffer->spec.piece, gt_harness_fault_cause(verdict->fault),
                             verdict->message.text);
}

void gt_harness_judge(gt_harness_case *current)
{
    gt_harness_verdict verdict, deepest = {.fault = GT_HARNESS_CORRECT};
    const gt_harness_buffer *culprit = NULL;
    double error = 0, ulps = 0;
    bool has_compared = false, has_overrun = false;
    gt_device_end_case();
    for (const gt_harness_buffer *buffer = current->buffers; buffer; buffer = buffer->next) {
        if (buffer->is_uninitialized)
            continue;
        gt_harness_at(current, buffer->spec.piece);
        gt_harness_compare(buffer, &verdict);
        /* The project may have accepted the write, so the elements are still judged. */
        if (verdict.fault == GT_HARNESS_OVERRUN) {
            gt_record_finding(true, detail_of(buffer, &verdict));
            has_overrun = true;
            gt_harness_compare_elements(buffer, &verdict);
        }
        has_compared |= verdict.has_compared;
        error = fmax(error, verdict.largest_error);
        ulps = fmax(ulps, verdict.largest_ulps);
        if (verdict.fault != GT_HARNESS_CORRECT)
            gt_record_finding(true, detail_of(buffer, &verdict));
        if (verdict.fault < deepest.fault) {
            deepest = verdict;
            culprit = buffer;
        }
    }
    /* A write that reached a guard zone may have reached beyond it too. */
    current->needs_restart |= has_overrun;
    if (!culprit) {
        /* gputest fails a suite in which no case has this record. */
        if (has_compared)
            record_accuracy(error, ulps);
        gt_record_end("passed", (gt_record_detail){0});
        return;
    }
    gt_record_end("failed", detail_of(culprit, &deepest));
    /* These findings are ours, and no reason for the next case to restart. */
    gt_harness_has_new_finding(current);
}
