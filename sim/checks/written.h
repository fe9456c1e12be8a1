/* Which bytes of a region have been written. `unwritten` counts those that have not. While it is
 * not 0, `written` has a bit for each byte, or is NULL for none; once it is 0 the bits are stale.
 */
#pragma once

#include "lanes.h"
#include "regions.h"

/* Host code and libraries write the other kinds of memory without telling. */
bool gt_sim_written_is_tracked(const gt_sim_region *region);
/* Makes all of it unwritten, if it is tracked. */
void gt_sim_written_reset(gt_sim_region *region);
/* Makes the bitmap if it needs one. Call it under gt_sim_lock before workers share the region. */
void gt_sim_written_prepare(gt_sim_region *region);

/* Sets bits of a prepared region, and returns how many are new, to be taken from `unwritten`. */
size_t gt_sim_written_set_bits(gt_sim_region *region, size_t offset, size_t size);
void gt_sim_written_mark(gt_sim_region *region, size_t offset, size_t size, bool is_written);
/* A copy, whose target is as written as its source; `from` is NULL for other memory. The two
 * ranges may reach outside their regions. */
void gt_sim_written_copy(gt_sim_region *to, uintptr_t target, const gt_sim_region *from,
                         uintptr_t source, size_t size);

/* For a prepared region. */
GT_SIM_ALWAYS_INLINE bool gt_sim_is_all_marked(const gt_sim_region *region, size_t offset,
                                               size_t size)
{
    if (!region->unwritten)
        return true;
    GT_SIM_EACH_WORD(at, offset, offset + size) {
        if (gt_sim_word_bits(at, offset + size) & ~region->written[at / 64])
            return false;
    }
    return true;
}

/* Memory starts as zeros, so this takes any other value for one that unseen code has written. */
size_t gt_sim_count_unwritten(const gt_sim_region *region, size_t offset, size_t size);
