/* Reads gputest-accepted.yaml (docs/guides/accept.md). */
#pragma once

#include "config/model.h"
#include "results/accepted.h"

enum { GT_ACCEPTED_FORMAT = 1 };

typedef struct {
    gt_acceptance acceptance;
    gt_location at;
    const char *reason; /* the user's own note, or NULL */
} gt_accepted_entry;
typedef GT_LIST(gt_accepted_entry *) gt_accepted_entries;

/* Appends the bytes of the file in the working directory. A missing file has none. */
bool gt_accepted_read(gt_buffer *bytes, gt_error *err);
bool gt_accepted_parse(gt_arena *arena, const gt_buffer *bytes, gt_accepted_entries *entries,
                       gt_error *err);
