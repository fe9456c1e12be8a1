/* shared-race and global-race: two threads use the same bytes, one of them writes, and nothing
 * orders the two. */
#pragma once

#include "checker.h"

/* An access to some `bytes` of the word at `offset` in the site's memory. */
void gt_sim_races_see_word(gt_sim_site *site, size_t offset, unsigned bytes, gt_sim_use use);
/* A write that has been made already, and has changed the bytes. */
void gt_sim_races_see_past_write(gt_sim_site *site, size_t offset, size_t size);
