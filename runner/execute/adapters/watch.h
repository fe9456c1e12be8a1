/* Searches a process's output, as it comes, for the patterns of a target's `output`. */
#pragma once

#include "config/model.h"

typedef struct gt_watch gt_watch;

/* `rule` may be NULL; so is the result then, and the other functions accept that. */
gt_watch *gt_watch_open(const gt_output_rule *rule);
void gt_watch_add(gt_watch *watch, const char *bytes, size_t length);
/* Ends the watch. Returns how the output breaks the rule, or NULL if it does not. Without
 * `needs_pass`, only the fail patterns count. */
const char *gt_watch_close(gt_watch *watch, gt_arena *arena, bool needs_pass);
