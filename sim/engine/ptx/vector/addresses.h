/* Finds the shape of a warp's addresses, so that most accesses move as one range. */
#pragma once

#include "simd.h"

#define ADDRESS SLOT(0)
#define BASE SLOT(1)
#define DATA(number) SLOT(2 + (number))

/* Whether each lane of `mask` has `start` plus its number times `step`. */
INLINE bool words_rise(const gt_ptx_lanes *words, uint32_t start, uint32_t step, uint32_t mask)
{
    uint32_t others = 0;
    EACH_CHUNK(lane, WORDS)
        others |=
            words_with(CHUNK(u32, words, lane) - CHUNK(u32, word_numbers, lane) * step - start,
                       UINT32_MAX)
            << lane;
    return !(others & mask);
}

INLINE bool dwords_rise(const gt_ptx_lanes *dwords, uint64_t start, uint64_t step, uint32_t mask)
{
    uint32_t others = 0;
    EACH_CHUNK(lane, DWORDS)
        others |=
            dwords_with(CHUNK(u64, dwords, lane) - CHUNK(u64, dword_numbers, lane) * step - start,
                        UINT64_MAX)
            << lane;
    return !(others & mask);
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
    unsigned first = gt_ptx_first_lane(mask);
    if (addressing == GT_PTX_BY_POINTER)
        return dwords_rise(ADDRESS, ADDRESS->u64[first] - first * size, size, mask);
    uint32_t index = ADDRESS->u32[first];
    if (addressing != GT_PTX_BY_INDEX)
        return words_rise(ADDRESS, index - first * size, size, mask);
    bool may_wrap = (index ^ op->bias) > UINT32_MAX - GT_PTX_LANES * size;
    return op->step && !may_wrap && words_rise(ADDRESS, index - first * op->step, op->step, mask);
}

INLINE bool is_uniform(const gt_ptx_op *op, char *registers, uint32_t mask,
                       gt_ptx_addressing addressing)
{
    unsigned first = gt_ptx_first_lane(mask);
    return addressing == GT_PTX_BY_POINTER ? dwords_rise(ADDRESS, ADDRESS->u64[first], 0, mask)
                                           : words_rise(ADDRESS, ADDRESS->u32[first], 0, mask);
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
            choose_dwords(mask >> lane, CHUNK(u64, pointers, lane), idle);
    return !dwords_with(all, foreign_bits(size));
}

/* The same for offsets in a memory of `limit` bytes. */
INLINE bool find_offsets(const gt_ptx_op *op, char *registers, uint32_t mask, uint32_t limit,
                         unsigned size, uint32_t *offsets)
{
    u32_chunk idle = (u32_chunk){0} + ADDRESS->u32[gt_ptx_first_lane(mask)], bad = {0};
    EACH_CHUNK(lane, WORDS) {
        u32_chunk chunk =
            choose_words(mask >> lane, CHUNK(u32, ADDRESS, lane), idle) + (uint32_t)op->offset;
        CHUNK(u32, offsets, lane) = chunk;
        bad |= (u32_chunk)(chunk >= limit) | (chunk & (size - 1));
    }
    return !words_with(bad, UINT32_MAX);
}
