/* Registers of any width, for the instructions that have no vector code. */
#pragma once

#include "state.h"

static inline uint64_t gt_ptx_get(const gt_ptx_warp *warp, const gt_ptx_register *reg,
                                  unsigned lane)
{
    const gt_ptx_lanes *lanes = gt_ptx_lanes_of(warp, reg);
    return reg->width == GT_PTX_WORD    ? lanes->u32[lane]
           : reg->width == GT_PTX_DWORD ? lanes->u64[lane]
                                        : lanes->mask >> lane & 1;
}

static inline void gt_ptx_set(gt_ptx_warp *warp, const gt_ptx_register *reg, unsigned lane,
                              uint64_t value)
{
    gt_ptx_lanes *lanes = gt_ptx_lanes_of(warp, reg);
    if (reg->width == GT_PTX_WORD)
        lanes->u32[lane] = (uint32_t)value;
    else if (reg->width == GT_PTX_DWORD)
        lanes->u64[lane] = value;
    else
        lanes->mask = (lanes->mask & ~(1U << lane)) | (uint32_t)(value & 1) << lane;
}

void gt_ptx_copy(gt_ptx_lanes *to, const gt_ptx_lanes *from, gt_ptx_width width, uint32_t mask);
void gt_ptx_fill(gt_ptx_warp *warp, const gt_ptx_register *reg, uint64_t value, uint32_t mask);

/* For fesetround. */
int gt_ptx_rounding_of(unsigned modifiers);
/* Calls the instruction's `lane` for each lane, in the rounding mode that its modifiers name. */
gt_ptx_warp_function gt_ptx_run_lanes;
