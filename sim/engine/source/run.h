/* A grid while it runs: what its workers share. */
#pragma once

#include "core/batches.h"
#include "gputest/abi.h"
#include "runtime/engine.h"

#include <stdatomic.h>

/* What differs between a checked and an unchecked program. */
typedef struct {
    bool on_one_thread;
    __typeof__(gt_sim_warp) *warp;     /* for where the engine itself makes lanes wait */
    void (*on_stop)(gt_sim_outcome *); /* called by the thread that stops the grid; may be NULL */
} gt_sim_run_hooks;

/* The `entry` of a kernel. */
typedef struct {
    gt_sim_thread_loop *loop;
    bool counted, optimized;
} gt_sim_entry;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): keeps the counters apart */
typedef struct {
    const gt_sim_grid *grid;
    const gt_sim_entry *entry;
    const gt_sim_run_hooks *hooks;
    unsigned block_size, workers;
    gt_sim_outcome *outcome; /* written by the worker that sets `stopped` */
    atomic_bool stopped;

    gt_sim_batches blocks;
    _Atomic uint64_t sync_arrivals; /* of blocks at grid barriers, over all of them */
} gt_sim_run;
