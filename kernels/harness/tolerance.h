/* Decides whether one number agrees with the one that was expected. */
#pragma once

#include "harness/buffer.h"

/* The tolerance of a lane, with the defaults for its format and its expected values filled in. */
gt_harness_tolerance gt_harness_lane_tolerance(const gt_harness_buffer *buffer, int lane);

typedef struct {
    double absolute, ulps; /* infinite where either number is a NaN; an integer's step is 1 */
    bool agrees;
} gt_harness_error;

gt_harness_error gt_harness_measure(gt_harness_format format, const gt_harness_tolerance *tolerance,
                                    gt_harness_cell got, gt_harness_cell expected);
