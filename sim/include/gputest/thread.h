/* A GPU thread that has had to wait. This much of the scheduler is public so that optimised
 * kernels can pass a barrier inline, where the compiler saves only the registers that are live. */
#pragma once

#include "../device_launch_parameters.h"

#include <stdint.h>

/* A suspended flow of control. It goes on by loading the two registers and jumping to `resume`. */
typedef struct {
    void *stack_pointer, *frame_pointer, *resume;
} gt_sim_context;

/* Added to the `op` of a thread that has begun to wait in it without the scheduler's knowledge. */
enum { GT_SIM_UNNOTICED = 0x80 };

/* Filled in when the thread first has to wait. */
typedef struct gt_sim_thread {
    gt_sim_context context;
    /* The next in its queue. While it runs that is the next ready thread, and it may wait at a
     * barrier or in a warp function just by switching to that one: the scheduler learns of it
     * later. */
    struct gt_sim_thread *next;
    uint3 index;
    uint16_t rank;

    /* The warp function that it waits in. The result takes the place of `value`. */
    uint8_t op, source;
    unsigned mask;
    uint64_t value;

    void *stack;
} gt_sim_thread;
