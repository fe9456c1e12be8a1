/* The chain of a GPU thread's calls. Checked code always keeps a frame pointer. */
#pragma once

#include <stdint.h>

/* What a function saves first. Read it with the two functions that the header below defines:
 * gt_sim_frame_pc gives the return address, and gt_sim_frame_caller the frame of its function. */
typedef struct gt_sim_frame {
    const void *saved_pointer;
    uintptr_t saved_pc;
} gt_sim_frame;

#define GT_SIM_THIS_FRAME ((const gt_sim_frame *)__builtin_frame_address(0))

#include GT_SIM_FRAMES_HEADER
