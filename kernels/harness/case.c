#include "harness/case.h"

#include "harness/contents.h"
#include "harness/places.h"
#include "record/cuda_status.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
    current->needs_restart |= gt_harness_has_new_finding(current);
    longjmp(current->escape, 1);
}

void gt_harness_exclude(gt_harness_case *current, const char *condition)
{
    gt_harness_abandon(current, "skipped", GT_CAUSE_SKIPPED_BY_TEST, "excluded where %s",
                       condition);
}

bool gt_harness_has_new_finding(gt_harness_case *current)
{
    const char *path = current->is_on_sim ? gt_os_getenv(GT_RECORD_VARIABLE) : NULL;
    if (!path)
        return false;
    gt_harness_contents added = gt_harness_read_file(path, current->records_seen);
    bool found = added.bytes && strstr(added.bytes, "\"severity\":\"error\"");
    current->records_seen += added.length;
    free(added.bytes);
    return found;
}

void gt_harness_recover(gt_harness_case *current, int status)
{
    /* Kernels that a launcher started before the error may still be running, and may fault. */
    current->needs_restart |= gt_cuda_status_is_sticky(status) ||
                              gt_cuda_status_is_sticky(current->runtime->synchronize());
    /* Otherwise the next case would see the error as its own launch failure. */
    current->runtime->launch_status();
}

void gt_harness_require(gt_harness_case *current, int status, const char *action)
{
    if (!status)
        return;
    gt_harness_recover(current, status);
    gt_harness_abandon(current, "failed", gt_cuda_status_cause(status),
                       "%s failed: %s (CUDA error %d)", action, current->runtime->describe(status),
                       status);
}

void *gt_harness_allocate(gt_harness_case *current, const char *name, size_t bytes)
{
    /* Host code may load vector types with instructions that need their alignment. */
    enum { ALIGNMENT = 256 };
    void *block = gt_os_alloc_aligned(ALIGNMENT, (bytes / ALIGNMENT + 1) * ALIGNMENT);
    if (!block)
        gt_harness_abandon(current, "error", GT_CAUSE_OUT_OF_MEMORY,
                           "the host cannot allocate %zu bytes for '%s'", bytes, name);
    return block;
}
