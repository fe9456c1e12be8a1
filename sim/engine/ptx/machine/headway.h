/* Tells a block that is only long from one that hangs, by how much a warp has left to do.
 *
 * That is a list with an entry for each counted loop that the warp is in, from the outermost: where
 * the loop lies, and how far its counter is from its bound. The warp makes headway only while the
 * list keeps reaching new lows, in the order of a dictionary. That cannot go on for ever, whatever
 * the code does, so a loop that is misjudged can delay the finding of a hang but not prevent it. */
#pragma once

#include "state.h"

/* The running group is about to give way, after `turns` more turns of loops. */
void gt_ptx_headway_note(gt_ptx_warp *warp, uint32_t turns);
