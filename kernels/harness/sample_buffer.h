/* For the unit tests: a buffer as it is before any kernel has run. */
#pragma once

#include "harness/buffer.h"
#include "testing/unit.h"

#include <string.h>

/* Poisoned, with room for expected values and with the default tolerances. */
static inline gt_harness_buffer gt_sample_buffer(gt_harness_format format, size_t count)
{
    static const gt_harness_tolerance defaults[GT_HARNESS_FLOAT_FORMATS];
    gt_harness_layout *layout = gt_arena_alloc(gt_test_arena, sizeof *layout);
    *layout = (gt_harness_layout){gt_harness_formats[format].size, 1, false, {{format, 0}}};
    gt_harness_buffer buffer = {{"y", layout, .tolerances = defaults}, .count = count};
    size_t bytes = gt_harness_guarded_bytes(&buffer);
    buffer.before = (char *)gt_arena_alloc(gt_test_arena, bytes) + GT_HARNESS_GUARD;
    buffer.after = (char *)gt_arena_alloc(gt_test_arena, bytes) + GT_HARNESS_GUARD;
    buffer.expected = gt_arena_alloc(gt_test_arena, count * sizeof *buffer.expected);
    gt_harness_poison(&buffer);
    memcpy(buffer.after - GT_HARNESS_GUARD, buffer.before - GT_HARNESS_GUARD, bytes);
    return buffer;
}
