/* Random data that depends only on the seed, the buffer's name and the index. */
#pragma once

#include "kernels/harness/gputest_harness.h"

/* Fills `before`. */
void gt_harness_random(uint64_t seed, const gt_harness_buffer *buffer);
