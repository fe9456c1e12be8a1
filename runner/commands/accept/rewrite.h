/* Writes the text of gputest-accepted.yaml. */
#pragma once

#include "config/accepted.h"

/* `text`, whose entries are `old`, without those that are gone and with `added` at the end. The
 * rest stays as it is, comments included, unless its layout allows no such edit. */
const char *gt_accepted_rewrite(gt_arena *arena, const char *text, gt_accepted_entries old,
                                gt_accepted_entries added);
