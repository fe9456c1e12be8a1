#include "registers.h"

#include <fenv.h>

void gt_ptx_copy(gt_ptx_lanes *to, const gt_ptx_lanes *from, gt_ptx_width width, uint32_t mask)
{
    if (width == GT_PTX_PREDICATE) {
        to->mask = (to->mask & ~mask) | (from->mask & mask);
    } else if (mask == GT_PTX_ALL_LANES) {
        memmove(to, from, width == GT_PTX_WORD ? sizeof to->u32 : sizeof to->u64);
    } else if (width == GT_PTX_WORD) {
        GT_PTX_EACH_LANE(lane, mask)
            to->u32[lane] = from->u32[lane];
    } else {
        GT_PTX_EACH_LANE(lane, mask)
            to->u64[lane] = from->u64[lane];
    }
}

void gt_ptx_fill(gt_ptx_warp *warp, const gt_ptx_register *reg, uint64_t value, uint32_t mask)
{
    gt_ptx_lanes *lanes = gt_ptx_lanes_of(warp, reg);
    if (mask == GT_PTX_ALL_LANES && reg->width == GT_PTX_WORD) {
        for (unsigned lane = 0; lane < GT_PTX_LANES; lane++)
            lanes->u32[lane] = (uint32_t)value;
    } else if (mask == GT_PTX_ALL_LANES && reg->width == GT_PTX_DWORD) {
        for (unsigned lane = 0; lane < GT_PTX_LANES; lane++)
            lanes->u64[lane] = value;
    } else {
        GT_PTX_EACH_LANE(lane, mask)
            gt_ptx_set(warp, reg, lane, value);
    }
}

int gt_ptx_rounding_of(unsigned modifiers)
{
    return modifiers & GT_PTX_RZ   ? FE_TOWARDZERO
           : modifiers & GT_PTX_RM ? FE_DOWNWARD
           : modifiers & GT_PTX_RP ? FE_UPWARD
                                   : FE_TONEAREST;
}

void gt_ptx_run_lanes(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    int rounding = gt_ptx_rounding_of(in->modifiers);
    if (rounding != FE_TONEAREST)
        fesetround(rounding);
    GT_PTX_EACH_LANE(lane, mask) {
        uint64_t sources[GT_PTX_MAX_LANE_SOURCES];
        for (unsigned i = 0; i < in->source_count; i++)
            sources[i] = gt_ptx_get(warp, in->sources[i], lane);
        gt_ptx_set(warp, in->results[0], lane, in->lane(in, sources));
    }
    if (rounding != FE_TONEAREST)
        fesetround(FE_TONEAREST);
}
