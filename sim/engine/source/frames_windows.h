/* For frames.h on Windows, where a frame pointer may point anywhere in its function's frame. */
#pragma once

#include <stddef.h>

/* From the frame pointer of the function that holds `pc` up to what that function saved first. */
size_t gt_sim_frame_offset(uintptr_t pc);

static inline uintptr_t gt_sim_frame_pc(const gt_sim_frame *frame)
{
    return frame->saved_pc;
}

static inline const gt_sim_frame *gt_sim_frame_caller(const gt_sim_frame *frame)
{
    return (const gt_sim_frame *)((uintptr_t)frame->saved_pointer +
                                  gt_sim_frame_offset(frame->saved_pc));
}
