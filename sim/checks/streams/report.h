/* The findings of the checker of streams. The caller holds gt_sim_lock. */
#pragma once

#include "history.h"

/* Two uses of the byte at `address` that nothing orders. An allocation or a free is a write. */
typedef struct {
    gt_sim_byte_use earlier, later; /* in the order in which they ran; `bits` is not used */
    uintptr_t address;
    bool shares_atomics; /* the kernels may order themselves, with a lock or a counter */
    bool is_early; /* the later is by a dependent launch that has not waited for the earlier */
} gt_sim_stream_race;

void gt_sim_report_stream_race(const gt_sim_stream_race *race);

typedef enum { GT_SIM_HOST_READS, GT_SIM_HOST_WRITES, GT_SIM_HOST_FREES } gt_sim_host_action;

/* The calling thread, which runs `host_function` unless that is NULL, has not waited for `use`. */
void gt_sim_report_host_race(const gt_sim_byte_use *use, uintptr_t address,
                             gt_sim_host_action action, const gt_sim_op *host_function);

/* `op` uses memory that has been freed by `freed`, which may be NULL, or is a local variable that
 * has gone out of scope. */
void gt_sim_report_dead_memory(const gt_sim_op *op, bool is_write, const gt_sim_origin *freed,
                               bool was_on_stack);
/* The same for a graph's allocation, which keeps its address. */
void gt_sim_report_freed_by_graph(const gt_sim_byte_use *use, uintptr_t address,
                                  const gt_sim_op *freed);

void gt_sim_report_wrong_device(const gt_sim_byte_use *use, int device,
                                const gt_sim_allocation *allocation);
