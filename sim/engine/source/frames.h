/* The chain of a GPU thread's calls. Checked code always keeps a frame pointer. */
#pragma once

#include "debuginfo/places.h"

/* What a function saves first. Read it with the two functions that the header below defines:
 * gt_sim_frame_pc gives the return address, and gt_sim_frame_caller the frame of its function. */
typedef struct gt_sim_frame {
    const void *saved_pointer;
    uintptr_t saved_pc;
} gt_sim_frame;

#define GT_SIM_THIS_FRAME ((const gt_sim_frame *)__builtin_frame_address(0))

#include GT_SIM_FRAMES_HEADER

/* Of a GPU thread, whose outermost frame lies below `top`. */
static inline void gt_sim_trace_frames(gt_sim_trace *trace, const gt_sim_frame *frame,
                                       uintptr_t top)
{
    trace->depth = 0;
    trace->script = NULL;
    while (trace->depth < GT_SIM_TRACE_DEPTH) {
        const gt_sim_frame *caller = gt_sim_frame_caller(frame);
        trace->pcs[trace->depth++] = gt_sim_frame_pc(frame);
        if (caller <= frame || (uintptr_t)(caller + 1) > top)
            break;
        frame = caller;
    }
}
