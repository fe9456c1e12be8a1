#include "harness/buffer.h"

#include <string.h>

static uint64_t poison_bits(gt_harness_format format, unsigned char byte)
{
    const gt_harness_format_info *info = &gt_harness_formats[format];
    uint64_t pattern = byte * UINT64_C(0x0101010101010101);
    if (!info->fraction_bits)
        return pattern;
    uint64_t quiet = UINT64_C(1) << (info->fraction_bits - 1);
    uint64_t infinity = (UINT64_C(1) << (8 * info->size - 1)) - 2 * quiet;
    return infinity | (pattern & (quiet - 1)) | 1;
}

/* Fills `bytes` at `start` with copies of the `period` bytes that are there already. */
static void repeat(char *start, size_t period, size_t bytes)
{
    for (size_t done = period; done < bytes; done *= 2)
        memcpy(start + done, start, done < bytes - done ? done : bytes - done);
}

void gt_harness_poison(const gt_harness_buffer *buffer)
{
    const gt_harness_layout *layout = buffer->spec.layout;
    /* Odd, and never 0x01 or 0xff, which are common results. */
    unsigned char byte = (unsigned char)(0xa5 - 2 * (buffer->ordinal % 64));
    size_t outside = GT_HARNESS_GUARD / layout->size * layout->size;
    size_t bytes = outside + gt_harness_bytes(buffer) + GT_HARNESS_GUARD;
    char *first = buffer->before - outside;
    memset(buffer->before - GT_HARNESS_GUARD, byte, gt_harness_guarded_bytes(buffer));
    if (bytes < layout->size)
        return;
    for (int lane = 0; lane < layout->lane_count; lane++) {
        gt_harness_format format = layout->lanes[lane].format;
        gt_harness_store_bits(format, first + layout->lanes[lane].offset,
                              poison_bits(format, byte));
    }
    repeat(first, layout->size, bytes);
}

bool gt_harness_avoid_poison(const gt_harness_buffer *buffer, size_t index,
                             const gt_harness_cell *lanes)
{
    bool changed = false;
    for (int lane = 0; !buffer->is_filled && lane < buffer->spec.layout->lane_count; lane++) {
        gt_harness_format format = gt_harness_lane_format(buffer, lane);
        char *poison = buffer->before + gt_harness_lane_offset(buffer, index, lane);
        if (gt_harness_is_float(format) || gt_harness_load(format, poison).bits != lanes[lane].bits)
            continue;
        gt_harness_store_bits(format, poison, ~lanes[lane].bits);
        changed = true;
    }
    return changed;
}

bool gt_harness_is_unchanged(const gt_harness_buffer *buffer, const char *copy, size_t index,
                             int lane)
{
    gt_harness_format format = gt_harness_lane_format(buffer, lane);
    size_t offset = gt_harness_lane_offset(buffer, index, lane);
    return gt_harness_load_bits(format, buffer->before + offset) ==
           gt_harness_load_bits(format, copy + offset);
}

bool gt_harness_find_overrun(const gt_harness_buffer *buffer, const char *copy, ptrdiff_t *index)
{
    ptrdiff_t end = (ptrdiff_t)gt_harness_bytes(buffer),
              size = (ptrdiff_t)buffer->spec.layout->size;
    if (memcmp(buffer->before + end, copy + end, GT_HARNESS_GUARD) == 0 &&
        memcmp(buffer->before - GT_HARNESS_GUARD, copy - GT_HARNESS_GUARD, GT_HARNESS_GUARD) == 0)
        return false;
    ptrdiff_t away = 0;
    while (buffer->before[end + away] == copy[end + away] &&
           buffer->before[-1 - away] == copy[-1 - away])
        away++;
    *index =
        buffer->before[end + away] != copy[end + away] ? (end + away) / size : -1 - away / size;
    return true;
}
