/* A fixed-size message buffer. Text that does not fit is truncated. */
#pragma once

#include "record/os.h"

#define GT_HARNESS_PRINTF(format_at) GT_OS_PRINTF(format_at, (format_at) + 1)

typedef struct {
    char text[1024];
} gt_harness_message;

void gt_harness_message_add(gt_harness_message *message, const char *format, ...)
    GT_HARNESS_PRINTF(2);
