/* The rules of checks/claims.h, for a chunk of granules at a time. A compiler does not reliably
 * make these from those. */
#pragma once

#include "simd.h"

INLINE s32_chunk choose_signed(s32_chunk truths, s32_chunk set, int32_t clear)
{
    return (truths & (set ^ clear)) ^ clear;
}

/* Of the granules from `i` on. */
INLINE s32_chunk lanes_of_granules(gt_sim_granules granules, unsigned i)
{
    return ((CHUNK(s32, word_numbers, 0) + (int32_t)i) >> (int32_t)granules.spread) +
           (int32_t)granules.lane;
}

INLINE gt_sim_granules granule_at(gt_sim_granules granules, unsigned i)
{
    return (gt_sim_granules){granules.first + i, 1, 0, granules.lane + (i >> granules.spread)};
}

INLINE s32_chunk are_in_warp(s32_chunk earlier, s32_chunk claims)
{
    return ((earlier ^ claims) & (GT_SIM_CLAIM_ATOMIC - GT_SIM_CLAIM_WARP)) == 0;
}

INLINE s32_chunk are_before(s32_chunk earlier, s32_chunk claims, gt_sim_claiming_warp by)
{
    return (((earlier ^ claims) & (GT_SIM_CLAIM_ATOMIC - 1)) == 0) |
           (earlier <
            choose_signed(are_in_warp(earlier, claims), (s32_chunk){0} + by.met, by.barrier));
}

INLINE void claim_shared_run(int32_t *writers, int32_t *readers, gt_sim_claim_kind kind,
                             gt_sim_granules granules, gt_sim_claiming_warp by,
                             gt_sim_claim_tally *tally)
{
    s32_chunk are_free = ~(s32_chunk){0};
    unsigned whole = granules.count / WORDS * WORDS;
    _Pragma("GCC unroll 4") for (unsigned i = 0; i < whole; i += WORDS)
    {
        s32_chunk *writer = &CHUNK(s32, writers, granules.first + i);
        s32_chunk *reader = &CHUNK(s32, readers, granules.first + i);
        s32_chunk claims = lanes_of_granules(granules, i) + by.claim;
        s32_chunk follows_writer = are_before(*writer, claims, by);
        s32_chunk follows_reader = are_before(*reader, claims, by);
        tally->unwritten += __builtin_popcount(word_bits(*writer < by.start));
        if (kind == GT_SIM_CLAIM_TO_LOAD) {
            s32_chunk many =
                choose_signed(are_in_warp(*reader, claims),
                              (s32_chunk){0} + GT_SIM_CLAIM_MANY_LANES, GT_SIM_CLAIM_MANY_WARPS);
            are_free &= follows_writer;
            *reader = claims | (many & ~follows_reader);
        } else if (kind == GT_SIM_CLAIM_TO_STORE) {
            are_free &= follows_writer & follows_reader;
            *writer = (claims & follows_writer) | (*writer & ~follows_writer);
        }
    }
    tally->conflicts |= word_bits(are_free) != ALL_WORDS;
    for (unsigned i = whole; i < granules.count; i++)
        gt_sim_claim_shared(writers, readers, kind, granule_at(granules, i), by, tally);
}

INLINE void own_run(uint32_t *owners, bool is_store, gt_sim_granules granules, uint32_t thread,
                    gt_sim_owner_tally *tally)
{
    u32_chunk differences = {0}, common = ~(u32_chunk){0};
    unsigned whole = granules.count / WORDS * WORDS;
    _Pragma("GCC unroll 4") for (unsigned i = 0; i < whole; i += WORDS)
    {
        u32_chunk before = CHUNK(u32, owners, granules.first + i);
        u32_chunk selves = 2 * ((u32_chunk)lanes_of_granules(granules, i) + thread);
        u32_chunk after = before | (selves & (u32_chunk)(before == 0));
        tally->taken += (uint32_t)__builtin_popcount(word_bits(before == 0));
        differences |= after ^ selves;
        common &= before;
        CHUNK(u32, owners, granules.first + i) = after | (uint32_t)is_store;
    }
    tally->conflicts |= words_with(differences, ~(uint32_t)GT_SIM_OWNER_HAS_STORED);
    tally->not_stored |= words_with(~common, GT_SIM_OWNER_HAS_STORED);
    for (unsigned i = whole; i < granules.count; i++)
        gt_sim_own(owners, is_store, granule_at(granules, i), thread, tally);
}
