/* What handlers are made of. A register is a few chunks, each one of the processor's vectors. All
 * that differs between sets of vector instructions is here. */
#pragma once

#include "handlers.h"
#include "machine/state.h"

#if defined(__AVX512F__)
#include <immintrin.h>
#define CHUNK_BYTES 64
#elif defined(__AVX2__)
#include <immintrin.h>
#define CHUNK_BYTES 32
#elif defined(__SSE2__)
#include <emmintrin.h>
#define CHUNK_BYTES 16
#elif defined(__aarch64__)
#include <arm_neon.h>
#define CHUNK_BYTES 16
#else
#define CHUNK_BYTES 16
#endif

#define JOIN_NAMES(a, b) a##b
#define WITH_SET(name, set) JOIN_NAMES(name, set)
#define EXPORTED(name) WITH_SET(name##_, GT_PTX_VECTOR_SET)

#define INLINE static inline __attribute__((always_inline))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#define PARAMETERS const gt_ptx_op *op, char *registers, uint32_t mask, gt_ptx_warp *warp
#define ARGUMENTS op, registers, mask, warp
#define HANDLER(name)                                                                              \
    static __attribute__((noinline)) void name(const gt_ptx_op *op, char *registers,               \
                                               uint32_t mask, gt_ptx_warp *warp)
#define SLOT(number) ((gt_ptx_lanes *)(registers + op->slots[number]))
/* These must be a handler's last act, and no local's address may have left it: the compiler then
 * makes them jumps. */
#define GO_TO(to, lanes) (to)->run(to, registers, lanes, warp)
#define NEXT() GO_TO(op + 1, mask)
#define HAND_TO(handler) handler(op, registers, mask, warp)

#define CHUNK_TYPE(name, type)                                                                     \
    typedef type name##_lane;                                                                      \
    typedef type name##_chunk __attribute__((vector_size(CHUNK_BYTES), may_alias, aligned(1)));
CHUNK_TYPE(u32, uint32_t)
CHUNK_TYPE(s32, int32_t)
CHUNK_TYPE(f32, float)
CHUNK_TYPE(u64, uint64_t)
CHUNK_TYPE(s64, int64_t)
CHUNK_TYPE(f64, double)

typedef uint8_t __attribute__((may_alias)) any_u8;
typedef uint16_t __attribute__((may_alias)) any_u16;
typedef uint32_t __attribute__((may_alias)) any_u32;
typedef uint64_t __attribute__((may_alias)) any_u64;

enum { WORDS = CHUNK_BYTES / 4, DWORDS = CHUNK_BYTES / 8, ALL_WORDS = (1 << WORDS) - 1 };

#define EACH_OF_32(lane) for (unsigned lane = 0; lane < GT_PTX_LANES; lane++)
/* `lane` is the first of each chunk. */
#define EACH_CHUNK(lane, lanes_in_one)                                                             \
    _Pragma("GCC unroll 16") for (unsigned lane = 0; lane < GT_PTX_LANES; lane += (lanes_in_one))
#define EACH_IN_CHUNK(i) _Pragma("GCC unroll 16") for (unsigned i = 0; i < WORDS; i++)
#define FOUR_FROM(words, i) (words)[i], (words)[(i) + 1], (words)[(i) + 2], (words)[(i) + 3]
#if CHUNK_BYTES == 64
#define CHUNK_OF(words)                                                                            \
    ((u32_chunk){FOUR_FROM(words, 0), FOUR_FROM(words, 4), FOUR_FROM(words, 8),                    \
                 FOUR_FROM(words, 12)})
#elif CHUNK_BYTES == 32
#define CHUNK_OF(words) ((u32_chunk){FOUR_FROM(words, 0), FOUR_FROM(words, 4)})
#else
#define CHUNK_OF(words) ((u32_chunk){FOUR_FROM(words, 0)})
#endif
#define CHUNK(type, lanes, lane) (*(type##_chunk *)((type##_lane *)(lanes) + (lane)))

static const uint32_t word_numbers[GT_PTX_LANES]
    __attribute__((aligned(64))) = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
                                    16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
static const uint64_t dword_numbers[GT_PTX_LANES]
    __attribute__((aligned(64))) = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
                                    16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31};

INLINE u32_chunk broadcast(uint32_t word)
{
    return (u32_chunk){0} + word;
}

/* A bit for each lane of a comparison's result. */
INLINE uint32_t word_bits(s32_chunk truths)
{
#if defined(__AVX512F__)
    return _mm512_movepi32_mask((__m512i)truths);
#elif defined(__AVX2__)
    return (uint32_t)_mm256_movemask_ps((__m256)truths);
#elif defined(__SSE2__)
    return (uint32_t)_mm_movemask_ps((__m128)truths);
#elif defined(__aarch64__)
    return vaddvq_u32((uint32x4_t)(truths & (s32_chunk){1, 2, 4, 8}));
#else
    return (uint32_t)((truths[0] & 1) | (truths[1] & 2) | (truths[2] & 4) | (truths[3] & 8));
#endif
}

INLINE uint32_t dword_bits(s64_chunk truths)
{
#if defined(__AVX512F__)
    return _mm512_movepi64_mask((__m512i)truths);
#elif defined(__AVX2__)
    return (uint32_t)_mm256_movemask_pd((__m256d)truths);
#elif defined(__SSE2__)
    return (uint32_t)_mm_movemask_pd((__m128d)truths);
#else
    return (uint32_t)((truths[0] & 1) | (truths[1] & 2));
#endif
}

/* A bit for each lane that has any of `bits`. */
INLINE uint32_t words_with(u32_chunk values, uint32_t bits)
{
#if defined(__AVX512F__)
    return _mm512_test_epi32_mask((__m512i)values, _mm512_set1_epi32((int)bits));
#else
    return word_bits((values & bits) == 0) ^ ALL_WORDS;
#endif
}

INLINE uint32_t dwords_with(u64_chunk values, uint64_t bits)
{
#if defined(__AVX512F__)
    return _mm512_test_epi64_mask((__m512i)values, _mm512_set1_epi64((long long)bits));
#else
    return dword_bits((s64_chunk)((values & bits) == 0)) ^ ((1U << DWORDS) - 1);
#endif
}

/* `mask` chooses between the lanes of `set` and `clear`, of which the first is `lane`. */
INLINE u32_chunk choose_words(uint32_t mask, unsigned lane, u32_chunk set, u32_chunk clear)
{
#if defined(__AVX512F__)
    __m512i chosen =
        _mm512_mask_blend_epi32((__mmask16)(mask >> lane), (__m512i)clear, (__m512i)set);
    __asm__("" : "+v"(chosen)); /* or else the compiler makes a masked store of it */
    return (u32_chunk)chosen;
#elif defined(__AVX2__)
    u32_chunk signs = broadcast(mask) << (31 - CHUNK(u32, word_numbers, lane));
    return (u32_chunk)_mm256_blendv_ps((__m256)clear, (__m256)set, (__m256)signs);
#else
    u32_chunk is_clear = (u32_chunk)((mask & 1U << CHUNK(u32, word_numbers, lane)) == 0);
    return (set & ~is_clear) | (clear & is_clear);
#endif
}

INLINE u64_chunk choose_dwords(uint32_t mask, unsigned lane, u64_chunk set, u64_chunk clear)
{
#if defined(__AVX512F__)
    return (u64_chunk)_mm512_mask_blend_epi64((__mmask8)(mask >> lane), (__m512i)clear,
                                              (__m512i)set);
#elif defined(__AVX2__)
    u64_chunk signs = (u64_chunk)broadcast(mask) << (31 - CHUNK(u64, dword_numbers, lane));
    return (u64_chunk)_mm256_blendv_pd((__m256d)clear, (__m256d)set, (__m256d)signs);
#else
    u64_chunk is_clear = (u64_chunk)((mask & 1U << lane << CHUNK(u32, word_numbers, 0) / 2) == 0);
    return (set & ~is_clear) | (clear & is_clear);
#endif
}

/* Writes the lanes of `mask`. The others are written back, which is faster than a masked store when
 * the next instruction reads them. */
INLINE void commit_words(void *to, const void *values, uint32_t mask)
{
    if (LIKELY(mask == GT_PTX_ALL_LANES)) {
        EACH_CHUNK(lane, WORDS)
            CHUNK(u32, to, lane) = CHUNK(u32, values, lane);
    } else {
        EACH_CHUNK(lane, WORDS)
            CHUNK(u32, to, lane) =
                choose_words(mask, lane, CHUNK(u32, values, lane), CHUNK(u32, to, lane));
    }
}

INLINE void commit_dwords(void *to, const void *values, uint32_t mask)
{
    if (LIKELY(mask == GT_PTX_ALL_LANES)) {
        EACH_CHUNK(lane, DWORDS)
            CHUNK(u64, to, lane) = CHUNK(u64, values, lane);
    } else {
        EACH_CHUNK(lane, DWORDS)
            CHUNK(u64, to, lane) =
                choose_dwords(mask, lane, CHUNK(u64, values, lane), CHUNK(u64, to, lane));
    }
}

INLINE void commit(void *to, const void *values, size_t lane_size, uint32_t mask)
{
    if (lane_size == 8)
        commit_dwords(to, values, mask);
    else
        commit_words(to, values, mask);
}

INLINE void commit_predicate(gt_ptx_lanes *to, uint32_t values, uint32_t mask)
{
    to->mask = (to->mask & ~mask) | (values & mask);
}

/* Before a call of, or a return to, code that was compiled for narrower vectors, which would be
 * slow otherwise. */
INLINE void leave_vectors(void)
{
#if defined(__AVX2__)
    _mm256_zeroupper();
#endif
}

#if defined(__AVX512F__)
#define COMPARE_u32(a, b, relation)                                                                \
    _mm512_cmp_epu32_mask((__m512i)(a), (__m512i)(b), _MM_CMPINT_##relation)
#define COMPARE_s32(a, b, relation)                                                                \
    _mm512_cmp_epi32_mask((__m512i)(a), (__m512i)(b), _MM_CMPINT_##relation)
#define COMPARE_u64(a, b, relation)                                                                \
    _mm512_cmp_epu64_mask((__m512i)(a), (__m512i)(b), _MM_CMPINT_##relation)
#define COMPARE_s64(a, b, relation)                                                                \
    _mm512_cmp_epi64_mask((__m512i)(a), (__m512i)(b), _MM_CMPINT_##relation)
#define COMPARE_f32(a, b, relation)                                                                \
    _mm512_cmp_ps_mask((__m512)(a), (__m512)(b), _CMP_##relation##_OQ)
#define COMPARE_f64(a, b, relation)                                                                \
    _mm512_cmp_pd_mask((__m512d)(a), (__m512d)(b), _CMP_##relation##_OQ)
#define COMPARE_CHUNKS(type, a, b, relation) COMPARE_##type(a, b, relation)
#else
#define RELATION_EQ ==
#define RELATION_LT <
#define RELATION_LE <=
#define COMPARE_CHUNKS(type, a, b, relation)                                                       \
    (sizeof(type##_lane) == 4 ? word_bits((s32_chunk)((a)RELATION_##relation(b)))                  \
                              : dword_bits((s64_chunk)((a)RELATION_##relation(b))))
#endif

/* Sets a bit of `truths` for each lane in which two registers have the relation. */
#define COMPARE(type, a, b, relation, truths)                                                      \
    EACH_CHUNK(lane, CHUNK_BYTES / sizeof(type##_lane))                                            \
        (truths) |=                                                                                \
            (uint32_t)COMPARE_CHUNKS(type, CHUNK(type, a, lane), CHUNK(type, b, lane), relation)   \
            << lane;

INLINE uint32_t unordered_bits(f32_chunk a, f32_chunk b)
{
#if defined(__AVX512F__)
    return _mm512_cmp_ps_mask((__m512)a, (__m512)b, _CMP_UNORD_Q);
#else
    return word_bits((a != a) | (b != b)); /* NOLINT(misc-redundant-expression): true of a NaN */
#endif
}

/* How far a chunk's words may lie from `start`, for pick_words. */
#if defined(__AVX512F__)
#define NEARBY_BYTES 128
#elif defined(__AVX2__)
#define NEARBY_BYTES 64
#else
#define NEARBY_BYTES 0
#endif

/* The word at each distance in bytes. It reads `reach` bytes, which is CHUNK_BYTES or NEARBY_BYTES.
 */
INLINE u32_chunk pick_words(const char *start, u32_chunk distances, unsigned reach)
{
    u32_chunk first = CHUNK(u32, start, 0);
#if defined(__AVX512F__)
    if (reach == CHUNK_BYTES)
        return (u32_chunk)_mm512_permutexvar_epi32((__m512i)(distances >> 2), (__m512i)first);
    return (u32_chunk)_mm512_permutex2var_epi32((__m512i)first, (__m512i)(distances >> 2),
                                                (__m512i)CHUNK(u32, start, WORDS));
#elif defined(__AVX2__)
    __m256 low = _mm256_permutevar8x32_ps((__m256)first, (__m256i)(distances >> 2));
    if (reach == CHUNK_BYTES)
        return (u32_chunk)low;
    __m256 high =
        _mm256_permutevar8x32_ps((__m256)CHUNK(u32, start, WORDS), (__m256i)(distances >> 2));
    return (u32_chunk)_mm256_blendv_ps(low, high, (__m256)(distances << 26));
#else
    (void)distances, (void)reach;
    return first;
#endif
}

/* Of the lanes of two chunks. */
INLINE u32_chunk low_words(u64_chunk first, u64_chunk second)
{
#if defined(__AVX512F__)
    return (u32_chunk)_mm512_permutex2var_epi32(
        (__m512i)first, (__m512i)(CHUNK(u32, word_numbers, 0) * 2), (__m512i)second);
#elif defined(__AVX2__)
    return (u32_chunk)_mm256_permute4x64_pd(
        (__m256d)_mm256_shuffle_ps((__m256)first, (__m256)second, 0x88), 0xd8);
#else
    return (u32_chunk){(uint32_t)first[0], (uint32_t)first[1], (uint32_t)second[0],
                       (uint32_t)second[1]};
#endif
}

/* Reads only the bytes of the lanes that the low bits of `mask` name. */
INLINE u32_chunk load_words(const void *from, uint32_t mask)
{
#if defined(__AVX512F__)
    return (u32_chunk)_mm512_maskz_loadu_epi32((__mmask16)mask, from);
#elif defined(__AVX2__)
    return (u32_chunk)_mm256_maskload_epi32(
        from, (__m256i)choose_words(mask, 0, ~(u32_chunk){0}, (u32_chunk){0}));
#else
    u32_chunk words = {0};
    if ((mask & ALL_WORDS) == ALL_WORDS)
        return CHUNK(u32, from, 0);
    GT_PTX_EACH_LANE(lane, mask & ALL_WORDS)
        words[lane] = ((const any_u32 *)from)[lane];
    return words;
#endif
}

/* Likewise. */
INLINE void store_words(void *to, u32_chunk words, uint32_t mask)
{
#if defined(__AVX512F__)
    _mm512_mask_storeu_epi32(to, (__mmask16)mask, (__m512i)words);
#else
    if ((mask & ALL_WORDS) == ALL_WORDS) {
        CHUNK(u32, to, 0) = words;
        return;
    }
    GT_PTX_EACH_LANE(lane, mask & ALL_WORDS)
        ((any_u32 *)to)[lane] = words[lane];
#endif
}

/* Runs the instruction's own function. */
HANDLER(run_general) __attribute__((unused));
HANDLER(run_general)
{
    leave_vectors();
    warp->running.at = op;
    warp->running.lanes = mask;
    op->instruction->run(warp, op->instruction, mask);
    NEXT();
}
