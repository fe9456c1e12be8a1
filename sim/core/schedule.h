/* The order in which warps and blocks start. Schedule 1 is the usual one, 2 is its reverse, and
 * each higher one is another shuffle. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { GT_SIM_WAVE = 128 };

/* Fills `order` with the numbers below `count`. */
void gt_sim_schedule_warps(uint8_t *order, unsigned count);

/* Blocks change places only within a wave that fits on the GPU at once. A GPU starts its waves in
 * order too, and code such as CUB's scans waits for earlier blocks. */
typedef struct {
    bool is_usual;
    unsigned wave;
    uint64_t last_wave; /* the number of its first block */
    uint8_t in_wave[GT_SIM_WAVE], in_last_wave[GT_SIM_WAVE];
} gt_sim_block_order;

/* For `count` clusters of `cluster_size` blocks each. */
void gt_sim_schedule_blocks(gt_sim_block_order *order, uint64_t count, unsigned cluster_size);
/* The block, or cluster, that is the one to start after `started` others. */
uint64_t gt_sim_block_in_turn(const gt_sim_block_order *order, uint64_t started);
