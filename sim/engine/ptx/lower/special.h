/* The special registers, such as %tid.x. */
#pragma once

#include "lowering.h"

/* Emits what reads one. NULL if the term names none. */
gt_ptx_register *gt_ptx_special_register(gt_ptx_lowering *l, const gt_ptx_term *term);
gt_ptx_register *gt_ptx_lane_number(gt_ptx_lowering *l);
