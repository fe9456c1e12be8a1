/* Shows a run as it goes: on a terminal as one line that is redrawn, elsewhere as a line for each
 * step. */
#pragma once

#include "results/events.h"
#include "text/console.h"

typedef struct {
    gt_console console;
    size_t failures;
    bool has_status_line;
} gt_progress;

/* For a gt_listener whose context is a gt_progress. */
void gt_progress_on_event(void *context, const gt_event *event);
/* Leaves the console ready for other text. */
void gt_progress_end(gt_progress *progress);
