/* Hands out the blocks of a grid to workers, in the order of the schedule and a batch at a time. */
#pragma once

#include "schedule.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): keeps the counter apart */
typedef struct {
    uint32_t size[3];
    uint64_t count, in_one;
    gt_sim_block_order order;
    _Alignas(64) _Atomic uint64_t claimed;
} gt_sim_batches;

/* A worker's. It starts as zeros. */
typedef struct {
    uint64_t first, next, end;
    uint32_t index[3]; /* of the next, with x running fastest */
} gt_sim_batch;

/* How many workers a grid of that many blocks can use. */
unsigned gt_sim_workers_for(uint64_t blocks);
/* Starts from the first block. No batch has more than `most`. Each may be a cluster of blocks. */
void gt_sim_batches_open(gt_sim_batches *batches, uint32_t x, uint32_t y, uint32_t z,
                         unsigned workers, uint64_t most, unsigned cluster_size);
/* Claims a new batch if this one is spent. Returns false if no block is left. */
bool gt_sim_batch_claim(gt_sim_batch *batch, gt_sim_batches *batches);

typedef struct {
    uint64_t number;
    uint32_t index[3];
} gt_sim_block_id;

/* The block that is to start next. */
gt_sim_block_id gt_sim_batch_take(gt_sim_batch *batch, const gt_sim_batches *batches);
