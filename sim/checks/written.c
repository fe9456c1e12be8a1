#include "written.h"

#include "core/report.h"

#include <stdlib.h>
#include <string.h>

static size_t bitmap_size(const gt_sim_region *region)
{
    return (region->size / 64 + 1) * sizeof *region->written;
}

bool gt_sim_written_is_tracked(const gt_sim_region *region)
{
    return region->is_shared || region->tracks_host || region->kind == GT_SIM_DEVICE_MEMORY ||
           region->kind == GT_SIM_HEAP_MEMORY;
}

void gt_sim_written_reset(gt_sim_region *region)
{
    region->unwritten = gt_sim_written_is_tracked(region) ? region->size : 0;
    if (region->written)
        memset(region->written, 0, bitmap_size(region));
}

/* Not gt_sim_alloc, which would touch all its pages. */
static void make_bitmap(gt_sim_region *region)
{
    if (!region->written && !(region->written = calloc(1, bitmap_size(region))))
        gt_sim_fatal("out of memory");
}

void gt_sim_written_prepare(gt_sim_region *region)
{
    if (region->unwritten)
        make_bitmap(region);
}

size_t gt_sim_written_set_bits(gt_sim_region *region, size_t offset, size_t size)
{
    size_t added = 0, end = offset + size;
    GT_SIM_EACH_WORD(at, offset, end) {
        uint64_t bits = gt_sim_word_bits(at, end), fresh = bits & ~region->written[at / 64];
        if (fresh == bits)
            added += ((at | 63) < end ? (at | 63) + 1 : end) - at;
        else if (fresh)
            added += (size_t)__builtin_popcountll(fresh);
        region->written[at / 64] |= bits;
    }
    return added;
}

static void clear_bits(gt_sim_region *region, size_t offset, size_t size)
{
    make_bitmap(region);
    if (!region->unwritten)
        memset(region->written, 0xFF, bitmap_size(region));
    GT_SIM_EACH_WORD(at, offset, offset + size) {
        uint64_t bits = gt_sim_word_bits(at, offset + size) & region->written[at / 64];
        region->written[at / 64] &= ~bits;
        region->unwritten += (size_t)__builtin_popcountll(bits);
    }
}

void gt_sim_written_mark(gt_sim_region *region, size_t offset, size_t size, bool is_written)
{
    if (!size || !gt_sim_written_is_tracked(region))
        return;
    if (!is_written) {
        clear_bits(region, offset, size);
    } else if (size == region->size) {
        region->unwritten = 0;
    } else if (region->unwritten) {
        make_bitmap(region);
        region->unwritten -= gt_sim_written_set_bits(region, offset, size);
    }
}

static bool is_written(const gt_sim_region *region, size_t offset)
{
    return (region->written && region->written[offset / 64] >> offset % 64 & 1) ||
           (!region->is_poisoned && ((const char *)region->start)[offset]);
}

size_t gt_sim_count_unwritten(const gt_sim_region *region, size_t offset, size_t size)
{
    size_t count = 0;
    for (size_t i = 0; region->unwritten && i < size; i++)
        count += !is_written(region, offset + i);
    return count;
}

/* Cuts a range down to a region's bytes. Returns false if none is left. */
static bool clip(const gt_sim_region *region, uintptr_t *start, size_t *size)
{
    if (!region || region->is_freed)
        return false;
    uintptr_t end = *start + *size, limit = region->start + region->size;
    *start = *start < region->start ? region->start : *start;
    end = end > limit ? limit : end;
    *size = end - *start;
    return *start < end;
}

/* Past the bytes that have been written, or past those that have not. */
static size_t skip(const gt_sim_region *region, size_t at, size_t end, bool written)
{
    while (at < end && is_written(region, at) == written) {
        bool is_full = written && region->written && region->written[at / 64] == UINT64_MAX;
        at = is_full ? (at | 63) + 1 : at + 1;
    }
    return at < end ? at : end;
}

void gt_sim_written_copy(gt_sim_region *to, uintptr_t target, const gt_sim_region *from,
                         uintptr_t source, size_t size)
{
    uintptr_t shift = source - target;
    if (!clip(to, &target, &size))
        return;
    gt_sim_written_mark(to, target - to->start, size, true);
    source = target + shift;
    if (from == to || !clip(from, &source, &size) || !from->unwritten) /* the two may overlap */
        return;
    size_t end = source + size - from->start;
    size_t distance = from->start - shift - to->start; /* from one offset to the other */
    for (size_t at = source - from->start; at < end;) {
        size_t first = skip(from, at, end, true);
        at = skip(from, first, end, false);
        gt_sim_written_mark(to, first + distance, at - first, false);
    }
}
