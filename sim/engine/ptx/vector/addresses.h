/* Finds the shape of a warp's addresses, so that most accesses move as one range. */
#pragma once

#include "simd.h"

#define ADDRESS SLOT(0)
#define BASE SLOT(1)
#define DATA(number) SLOT(2 + (number))

/* A block of 16 by 16 threads has two of its rows in each warp. */
enum { ROW = GT_PTX_LANES / 2 };
#define EACH_ROW(start) EACH_CHUNK(start, ROW)

INLINE uint32_t lanes_of_row(uint32_t mask, unsigned start)
{
    return mask & ((1U << ROW) - 1) << start;
}

INLINE unsigned last_lane(uint32_t mask)
{
    return GT_PTX_LANES - 1 - (unsigned)__builtin_clz(mask);
}

/* False where the compiler knows that `mask` is of the other row. */
#define MAY_HAVE(mask, lane)                                                                       \
    (!__builtin_constant_p(!lanes_of_row(mask, (lane) / ROW * ROW)) ||                             \
     lanes_of_row(mask, (lane) / ROW * ROW))

/* Whether the lanes of `mask` rise by `step` from each lane to the next. */
INLINE bool words_rise(const gt_ptx_lanes *words, uint32_t step, uint32_t mask)
{
    unsigned first = gt_ptx_first_lane(mask), last = last_lane(mask);
    uint32_t start = words->u32[first] - first * step, rising = 0;
    if (words->u32[last] != start + last * step)
        return false;
    u32_chunk wanted = CHUNK(u32, word_numbers, 0) * step + start;
    EACH_CHUNK(lane, WORDS)
        if (MAY_HAVE(mask, lane))
            rising |=
                (uint32_t)COMPARE_CHUNKS(u32, CHUNK(u32, words, lane), wanted + lane * step, EQ)
                << lane;
    return !(~rising & mask);
}

INLINE bool dwords_rise(const gt_ptx_lanes *dwords, uint32_t step, uint32_t mask)
{
    unsigned first = gt_ptx_first_lane(mask), last = last_lane(mask);
    uint64_t start = dwords->u64[first] - first * step;
    uint32_t rising = 0;
    if (dwords->u64[last] != start + last * step)
        return false;
    u64_chunk wanted = CHUNK(u64, dword_numbers, 0) * step + start;
    EACH_CHUNK(lane, DWORDS)
        if (MAY_HAVE(mask, lane))
            rising |=
                (uint32_t)COMPARE_CHUNKS(u64, CHUNK(u64, dwords, lane), wanted + lane * step, EQ)
                << lane;
    return !(~rising & mask);
}

/* A generic address, or an offset in shared or local memory. */
INLINE uint64_t address_of(const gt_ptx_op *op, char *registers, gt_ptx_addressing addressing,
                           unsigned lane)
{
    if (addressing == GT_PTX_BY_POINTER)
        return ADDRESS->u64[lane] + (uint64_t)op->offset;
    if (addressing == GT_PTX_BY_INDEX)
        return BASE->u64[lane] + (uint64_t)(ADDRESS->u32[lane] ^ op->bias) * op->scale +
               (uint64_t)op->offset;
    return (uint32_t)(ADDRESS->u32[lane] + (uint32_t)op->offset);
}

INLINE bool is_contiguous(const gt_ptx_op *op, char *registers, uint32_t mask,
                          gt_ptx_addressing addressing, unsigned size)
{
    if (addressing == GT_PTX_BY_POINTER)
        return dwords_rise(ADDRESS, size, mask);
    if (addressing != GT_PTX_BY_INDEX)
        return words_rise(ADDRESS, size, mask);
    bool may_wrap =
        (ADDRESS->u32[gt_ptx_first_lane(mask)] ^ op->bias) > UINT32_MAX - GT_PTX_LANES * size;
    return op->step && !may_wrap && words_rise(ADDRESS, op->step, mask);
}

INLINE bool is_uniform(const gt_ptx_op *op, char *registers, uint32_t mask,
                       gt_ptx_addressing addressing)
{
    return addressing == GT_PTX_BY_POINTER ? dwords_rise(ADDRESS, 0, mask)
                                           : words_rise(ADDRESS, 0, mask);
}

/* The bits that an aligned address of global memory lacks. */
INLINE uint64_t foreign_bits(unsigned size)
{
    return UINT64_MAX << GT_PTX_WINDOW_SHIFT | (size - 1);
}

/* Whether an address is aligned, and in the memory that a handler is for. */
INLINE bool is_ordinary(const gt_ptx_warp *warp, gt_ptx_addressing addressing, uint64_t address,
                        unsigned size)
{
    if (addressing == GT_PTX_IN_SHARED)
        return address < warp->shared_size && !(address & (size - 1));
    if (addressing == GT_PTX_IN_LOCAL)
        return address < warp->local_size && !(address & (size - 1));
    return !(address & foreign_bits(size));
}

INLINE char *in_host(const gt_ptx_warp *warp, gt_ptx_addressing addressing, uint64_t address)
{
    return addressing == GT_PTX_IN_SHARED ? warp->shared + address : (char *)(uintptr_t)address;
}

/* Gives the idle lanes the first lane's address. Returns whether all are ordinary. */
INLINE bool find_pointers(const gt_ptx_op *op, char *registers, uint32_t mask,
                          gt_ptx_addressing addressing, unsigned size, uint64_t *pointers)
{
    unsigned first = gt_ptx_first_lane(mask);
    u64_chunk idle = (u64_chunk){0} + address_of(op, registers, addressing, first), all = {0};
    if (addressing == GT_PTX_BY_INDEX) {
        uint64_t base = BASE->u64[first] + (uint64_t)op->offset;
        EACH_OF_32(lane)
            pointers[lane] = base + (uint64_t)(ADDRESS->u32[lane] ^ op->bias) * op->scale;
    } else {
        EACH_CHUNK(lane, DWORDS)
            CHUNK(u64, pointers, lane) = CHUNK(u64, ADDRESS, lane) + (uint64_t)op->offset;
    }
    EACH_CHUNK(lane, DWORDS)
        all |= CHUNK(u64, pointers, lane) =
            choose_dwords(mask, lane, CHUNK(u64, pointers, lane), idle);
    return !dwords_with(all, foreign_bits(size));
}

/* The same for offsets in a memory of `limit` bytes. */
INLINE bool find_offsets(const gt_ptx_op *op, char *registers, uint32_t mask, uint32_t limit,
                         unsigned size, uint32_t *offsets)
{
    u32_chunk idle = (u32_chunk){0} + ADDRESS->u32[gt_ptx_first_lane(mask)], bad = {0};
    EACH_CHUNK(lane, WORDS) {
        u32_chunk chunk =
            choose_words(mask, lane, CHUNK(u32, ADDRESS, lane), idle) + (uint32_t)op->offset;
        CHUNK(u32, offsets, lane) = chunk;
        bad |= (u32_chunk)(chunk >= limit) | (chunk & (size - 1));
    }
    return !words_with(bad, UINT32_MAX);
}
