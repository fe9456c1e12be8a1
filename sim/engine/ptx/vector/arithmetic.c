/* The handlers of the operations that only compute. */
#include "scalars.h"

INLINE bool has_nan(const void *values)
{
    uint32_t nans = 0;
    EACH_CHUNK(lane, 2 * WORDS)
        nans |= unordered_bits(CHUNK(f32, values, lane), CHUNK(f32, values, lane + WORDS));
    return nans;
}

/* A GPU's single-precision arithmetic gives only one NaN. */
HANDLER(make_nans_canonical)
{
    EACH_CHUNK(lane, WORDS) {
        f32_chunk chunk = CHUNK(f32, SLOT(0), lane);
        CHUNK(u32, SLOT(0), lane) = choose_words(unordered_bits(chunk, chunk) & mask >> lane, 0,
                                                 (u32_chunk){0} + CANONICAL_NAN, (u32_chunk)chunk);
    }
    NEXT();
}

/* An operand of type `_` is one that the operation does not have. */
#define READ(type, name, slot) READ_##type(type, name, slot)
#define READ_LANE(type, name, slot) type##_lane name = SLOT(slot)->type[lane];
#define READ_u32 READ_LANE
#define READ_s32 READ_LANE
#define READ_f32 READ_LANE
#define READ_u64 READ_LANE
#define READ_s64 READ_LANE
#define READ_f64 READ_LANE
#define READ__(type, name, slot)

#define X(name, type, a_type, b_type, c_type, result)                                              \
    HANDLER(run_##name)                                                                            \
    {                                                                                              \
        type##_lane results[GT_PTX_LANES] __attribute__((aligned(CHUNK_BYTES)));                   \
        EACH_OF_32(lane) {                                                                         \
            READ(a_type, a, 1)                                                                     \
            READ(b_type, b, 2) READ(c_type, c, 3) results[lane] = (type##_lane)(result);           \
        }                                                                                          \
        commit(SLOT(0), results, sizeof *results, mask);                                           \
        if (_Generic(*results, float : UNLIKELY(has_nan(results)), default : false))               \
            HAND_TO(make_nans_canonical);                                                          \
        else                                                                                       \
            NEXT();                                                                                \
    }
GT_PTX_ARITHMETIC(X)
#undef X

#define X(name, type, relation)                                                                    \
    HANDLER(run_##name)                                                                            \
    {                                                                                              \
        uint32_t truths = 0;                                                                       \
        COMPARE(type, SLOT(1), SLOT(2), relation, truths)                                          \
        commit_predicate(SLOT(0), truths ^ op->inversion, mask);                                   \
        NEXT();                                                                                    \
    }
GT_PTX_COMPARISONS(X)
#undef X

/* A sum that goes through a register waits about 15 cycles for the store and the load, so a chain
 * of them is worth shortening. */
HANDLER(fuse_twice)
{
    float results[GT_PTX_LANES] __attribute__((aligned(CHUNK_BYTES)));
    EACH_OF_32(lane)
        results[lane] = fmaf(SLOT(1)->f32[lane], SLOT(2)->f32[lane],
                             fmaf(SLOT(3)->f32[lane], SLOT(4)->f32[lane], SLOT(5)->f32[lane]));
    commit_words(SLOT(0), results, mask);
    if (UNLIKELY(has_nan(results)))
        HAND_TO(make_nans_canonical);
    else
        NEXT();
}

/* gcc makes a memcpy of the general form's loop, whose narrow stores stall the loads that follow.
 */
HANDLER(move_words)
{
    commit_words(SLOT(0), SLOT(1), mask);
    NEXT();
}

HANDLER(move_dwords)
{
    commit_dwords(SLOT(0), SLOT(1), mask);
    NEXT();
}

HANDLER(select_words)
{
    u32_chunk results[GT_PTX_LANES / WORDS];
    EACH_CHUNK(lane, WORDS)
        results[lane / WORDS] =
            choose_words(SLOT(3)->mask, lane, CHUNK(u32, SLOT(1), lane), CHUNK(u32, SLOT(2), lane));
    commit_words(SLOT(0), results, mask);
    NEXT();
}

HANDLER(select_dwords)
{
    u64_chunk results[GT_PTX_LANES / DWORDS];
    EACH_CHUNK(lane, DWORDS)
        results[lane / DWORDS] = choose_dwords(SLOT(3)->mask, lane, CHUNK(u64, SLOT(1), lane),
                                               CHUNK(u64, SLOT(2), lane));
    commit_dwords(SLOT(0), results, mask);
    NEXT();
}

#define PREDICATE_HANDLER(name, result)                                                            \
    HANDLER(name)                                                                                  \
    {                                                                                              \
        commit_predicate(SLOT(0), result, mask);                                                   \
        NEXT();                                                                                    \
    }
PREDICATE_HANDLER(move_predicate, SLOT(1)->mask)
PREDICATE_HANDLER(and_predicates, SLOT(1)->mask &SLOT(2)->mask)
PREDICATE_HANDLER(or_predicates, SLOT(1)->mask | SLOT(2)->mask)
PREDICATE_HANDLER(xor_predicates, SLOT(1)->mask ^ SLOT(2)->mask)

HANDLER(read_block_index)
{
    u32_chunk results[GT_PTX_LANES / WORDS];
    EACH_CHUNK(lane, WORDS)
        results[lane / WORDS] = (u32_chunk){0} + warp->block->index[op->number];
    commit_words(SLOT(0), results, mask);
    NEXT();
}

HANDLER(sound_alarm)
{
    uint32_t lanes = 0;
    EACH_CHUNK(lane, WORDS)
        lanes |= words_with(CHUNK(u32, SLOT(0), lane), UINT32_MAX) << lane;
    if (UNLIKELY(lanes & mask))
        HAND_TO(run_general);
    else
        NEXT();
}

HANDLER(count_lanes)
{
    warp->block->counters[op->number] += (unsigned)__builtin_popcount(mask);
    NEXT();
}

void EXPORTED(gt_ptx_add_arithmetic)(gt_ptx_handlers *handlers)
{
    gt_ptx_handler **operations = handlers->operations;
#define X(name, ...) operations[GT_PTX_OP_##name] = run_##name;
    GT_PTX_ARITHMETIC(X)
    GT_PTX_COMPARISONS(X)
#undef X
    operations[GT_PTX_OP_MOV32] = move_words;
    operations[GT_PTX_OP_MOV64] = move_dwords;
    operations[GT_PTX_OP_FMA_TWICE] = fuse_twice;
    operations[GT_PTX_OP_SELECT32] = select_words;
    operations[GT_PTX_OP_SELECT64] = select_dwords;
    operations[GT_PTX_OP_MOV_PRED] = move_predicate;
    operations[GT_PTX_OP_AND_PRED] = and_predicates;
    operations[GT_PTX_OP_OR_PRED] = or_predicates;
    operations[GT_PTX_OP_XOR_PRED] = xor_predicates;
    operations[GT_PTX_OP_BLOCK_INDEX] = read_block_index;
    operations[GT_PTX_OP_ALARM] = sound_alarm;
    operations[GT_PTX_OP_COUNT] = count_lanes;
    operations[GT_PTX_OP_GENERAL] = run_general;
}
