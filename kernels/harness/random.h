/* Random data that depends only on the seed, the buffer's name and the index. */
#pragma once

#include "harness/buffer.h"

/* Fills `before`. `range` is NULL, or its two ends: floats stay below the second, and integers
 * may reach it. Each of the `specials` is there if the buffer has room, and about one in four of
 * the other numbers is one too. Returns false if the range is empty or does not fit the type. */
bool gt_harness_random(uint64_t seed, const gt_harness_buffer *buffer,
                       const gt_harness_number *range, unsigned specials);
