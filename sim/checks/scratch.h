/* Memory that one worker takes during an attempt, and that is all given back at its end. Pages are
 * kept for the next, since faulting them in again would cost more than the checks. */
#pragma once

#include <stddef.h>

typedef struct {
    char *next, *end;
    struct gt_sim_slab *slabs; /* in use */
} gt_sim_scratch;

/* Aligned to 64 bytes. The first is not zeroed. */
void *gt_sim_scratch_take(gt_sim_scratch *scratch, size_t size);
void *gt_sim_scratch_take_zeroed(gt_sim_scratch *scratch, size_t size);
void gt_sim_scratch_reset(gt_sim_scratch *scratch);
