#include "kernels/harness/case.h"

#include "kernels/harness/places.h"
#include "kernels/record/cuda_status.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

gt_record_detail gt_harness_detail(int piece, const char *cause, const char *message)
{
    gt_harness_place_info place = gt_harness_places_find(piece);
    return (gt_record_detail){
        .cause = cause, .message = message, .file = place.file, .line = place.line};
}

void gt_harness_at(gt_harness_case *current, int piece)
{
    current->piece = piece;
}

void gt_harness_abandon(gt_harness_case *current, const char *status, const char *cause,
                        const char *format, ...)
{
    gt_harness_message message;
    va_list args;
    va_start(args, format);
    vsnprintf(message.text, sizeof message.text, format, args);
    va_end(args);
    gt_record_end(status, gt_harness_detail(current->piece, cause, message.text));
    longjmp(current->escape, 1);
}

void gt_harness_exclude(gt_harness_case *current, const char *condition)
{
    gt_harness_abandon(current, "skipped", "skipped-by-test", "excluded where %s", condition);
}

void gt_harness_require(gt_harness_case *current, int status, const char *action)
{
    if (!status)
        return;
    current->needs_restart = true;
    gt_harness_abandon(current, "failed", gt_cuda_status_cause(status),
                       "%s failed: %s (CUDA error %d)", action, current->runtime->describe(status),
                       status);
}

void *gt_harness_allocate(gt_harness_case *current, const char *name, size_t bytes)
{
    /* Host code may load vector types with instructions that need their alignment. */
    enum { ALIGNMENT = 256 };
    void *block = aligned_alloc(ALIGNMENT, (bytes / ALIGNMENT + 1) * ALIGNMENT);
    if (!block)
        gt_harness_abandon(current, "error", "out-of-memory", "the host has no %zu bytes for '%s'",
                           bytes, name);
    return block;
}
