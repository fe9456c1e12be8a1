/* Contexts, which own a device's allocations and handles. The runtime API works in the calling
 * thread's current context, and makes that the device's primary one if there is none. */
#pragma once

#include <stdbool.h>

/* It lasts until the process ends, so that a stale handle gets an error. */
typedef struct CUctx_st {
    int device;
    bool is_primary;
    _Atomic bool is_held_by_runtime; /* which then has one of the references */
    _Atomic bool is_active;          /* false once it has been destroyed or reset */
    _Atomic unsigned generation;     /* grows when that happens */
    unsigned flags;
    _Atomic int references; /* to a primary context */
    unsigned long long id;
} gt_sim_gpu_context;

gt_sim_gpu_context *gt_sim_context_primary(int device);
gt_sim_gpu_context *gt_sim_context_create(int device, unsigned flags);
/* Whether one of those two returned it. */
bool gt_sim_context_exists(const gt_sim_gpu_context *context);

/* The calling thread's, which may be NULL. */
gt_sim_gpu_context *gt_sim_context_current(void);
void gt_sim_context_set_current(gt_sim_gpu_context *context);
/* What owns the objects that the calling thread makes on `device`. */
gt_sim_gpu_context *gt_sim_context_on(int device);
/* Makes that current and, if it is primary, active. */
void gt_sim_context_use(int device);
