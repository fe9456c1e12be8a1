/* For frames.h, where a frame pointer points at the one before. */
#pragma once

/* On arm64 the top bits may hold a signature, which differs from one stack to the next. */
static inline uintptr_t gt_sim_frame_pc(const gt_sim_frame *frame)
{
    return frame->saved_pc & UINTPTR_MAX >> GT_SIM_SIGNATURE_BITS;
}

static inline const gt_sim_frame *gt_sim_frame_caller(const gt_sim_frame *frame)
{
    return frame->saved_pointer;
}
