/* What an engine keeps for each system thread that runs its kernels. */
#pragma once

#include <stddef.h>

typedef struct {
    size_t size;
    void (*open)(void *state);  /* may be NULL */
    void (*close)(void *state); /* when the thread ends */
} gt_sim_worker_kind;

/* The calling thread's state of that kind, which starts as zeros. The first call also gives the
 * thread a stack for signals. */
void *gt_sim_worker_state(const gt_sim_worker_kind *kind);
