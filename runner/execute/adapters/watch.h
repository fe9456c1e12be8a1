/* Searches a process's output, as it comes, for the patterns of a target's `output`. */
#pragma once

#include "config/model.h"

typedef struct gt_watch gt_watch;

/* `rule` may be NULL; so is the result then, and the other functions accept that. */
gt_watch *gt_watch_open(const gt_output_rule *rule);
void gt_watch_add(gt_watch *watch, const char *bytes, size_t length);

/* How a process's output breaks its target's rules. Each is NULL if it does not. */
typedef struct {
    const char *failure;  /* it holds something that it must not */
    const char *omission; /* it lacks something, as it does when the process stops early */
} gt_output_faults;

/* Ends the watch. Without `needs_pass`, only the fail patterns count. */
gt_output_faults gt_watch_close(gt_watch *watch, gt_arena *arena, bool needs_pass);
