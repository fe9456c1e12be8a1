/* A grid while it runs: what its workers share. */
#pragma once

#include "grid.h"

#include <stdatomic.h>

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): keeps the counters apart */
typedef struct {
    const gt_sim_grid *grid;
    unsigned block_size;
    uint64_t block_count;
    uint64_t batch;          /* how many blocks a worker claims at once */
    gt_sim_outcome *outcome; /* written by the worker that sets `stopped` */
    atomic_bool stopped;

    _Alignas(64) _Atomic uint64_t claimed;
    _Atomic uint64_t sync_arrivals; /* of blocks at grid barriers, over all of them */
} gt_sim_run;
