#define GT_CASES_WEAK
#include "frameworks/gputest_cases.h"
#include "record/cuda_status.h"
#include "record/record.h"

#include <stdio.h>
#include <stdlib.h>

static bool has_begun, has_failed, is_spent;

int gt_cases_attend(void)
{
    gt_record record;
    gt_record_start(&record, "attend");
    gt_record_write(&record);
    return gt_record_enabled();
}

void gt_cases_begin(const char *name, const char *file, int line)
{
    /* gputest starts another process for the cases that are left. */
    if (is_spent)
        exit(EXIT_SUCCESS);
    has_begun = true;
    has_failed = false;
    gt_record_begin(name, file, line);
    gt_device_begin_case();
}

void gt_cases_fail(const char *message, const char *file, int line)
{
    if (has_begun && !has_failed)
        gt_record_failure((gt_record_detail){.message = message, .file = file, .line = line});
    has_failed = true;
}

void gt_cases_end(const char *status, const char *message, const char *file, int line)
{
    if (!has_begun)
        return;
    has_begun = false;
    gt_device_end_case();
    /* A kernel's fault shows only at the next CUDA call, which may belong to the next case. */
    int error = gt_device_sticky_error();
    if (error) {
        char text[80];
        snprintf(text, sizeof text, "a kernel failed with CUDA error %d during this test", error);
        gt_record_finding(
            true, (gt_record_detail){.cause = gt_cuda_status_cause(error), .message = text});
        is_spent = true;
    }
    gt_record_end(status, (gt_record_detail){.message = message, .file = file, .line = line});
}
