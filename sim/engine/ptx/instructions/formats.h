/* The floating-point formats, one value at a time and as instructions. */
#pragma once

#include "lower/lowering.h"

/* Each 16 bits of what a tensor copy puts in place of the elements outside its tensor. */
enum { GT_PTX_OUT_OF_BOUNDS_NAN = 0x7ff7 };

/* Of any floating-point type that is not a pair. */
double gt_ptx_decode_float(uint64_t bits, gt_ptx_type type);
/* Rounds as `modifiers` say, or to the nearest, and heeds .satfinite and .relu. */
uint64_t gt_ptx_encode_float(double value, gt_ptx_type type, unsigned modifiers);

static inline unsigned gt_ptx_element_count(gt_ptx_type type)
{
    return gt_ptx_element_of(type) == type ? 1 : 2;
}

/* Emits what makes an f32 of one element of an f16, a bf16, an f32 or a pair. With .ftz, an f16 or
 * an f32 that is subnormal becomes zero. Any other type stays as it is. */
gt_ptx_register *gt_ptx_widen(gt_ptx_lowering *l, gt_ptx_register *value, gt_ptx_type type,
                              unsigned element);
/* The reverse, for one element, rounding to the nearest. */
gt_ptx_register *gt_ptx_narrow(gt_ptx_lowering *l, gt_ptx_register *value, gt_ptx_type type);
