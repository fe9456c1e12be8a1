/* cuRAND's generators and the conversions of their output, which its device API and its host API
 * share. XORWOW is Marsaglia's, MRG32k3a is L'Ecuyer's, and Philox is Salmon, Moraes, Dror and
 * Shaw's. The states have cuRAND's layouts and seeding, so the sequences are the real ones. */
#pragma once

#include <gputest/numerics.h>
#include <math.h>
#include <vector_functions.h>

/* Box and Muller's method gives two values, and a state keeps the second. */
#define GT_SIM_SPARE_NORMALS                                                                       \
    int boxmuller_flag, boxmuller_flag_double;                                                     \
    float boxmuller_extra;                                                                         \
    double boxmuller_extra_double

typedef struct curandStateXORWOW {
    unsigned d, v[5];
    GT_SIM_SPARE_NORMALS;
} curandStateXORWOW_t, curandState_t, curandState;

typedef struct curandStateMRG32k3a {
    unsigned s1[3], s2[3];
    GT_SIM_SPARE_NORMALS;
} curandStateMRG32k3a_t;

typedef struct curandStatePhilox4_32_10 {
    uint4 ctr, output;
    uint2 key;
    unsigned STATE; /* how many words of `output` have been used */
    GT_SIM_SPARE_NORMALS;
} curandStatePhilox4_32_10_t;

/* The linear part of a state of XORWOW, or both halves of one of MRG32k3a. */
typedef struct {
    unsigned w[6];
} gt_sim_random_words;

/* The base-2 logarithms of the distances between subsequences, and between sequences. */
enum { GT_SIM_XORWOW_SEQUENCE = 67, GT_SIM_MRG_SUBSEQUENCE = 76, GT_SIM_MRG_SEQUENCE = 127 };

#define GT_SIM_XORWOW_WEYL_STEP 362437U
#define GT_SIM_MRG_MODULUS_1 4294967087U
#define GT_SIM_MRG_MODULUS_2 4294944443U
#define GT_SIM_TWO_TO_MINUS_32 (1 / 4294967296.0)
#define GT_SIM_TWO_TO_MINUS_53 (1 / 9007199254740992.0)

GT_SIM_BEGIN_C
/* The words after `count` times 2 to the power `scale` steps. */
gt_sim_random_words gt_sim_xorwow_jump(gt_sim_random_words from, unsigned long long count,
                                       int scale) GT_SIM_PURE;
gt_sim_random_words gt_sim_mrg_jump(gt_sim_random_words from, unsigned long long count,
                                    int scale) GT_SIM_PURE;
/* The least count whose cumulative probability reaches `u`. */
unsigned gt_sim_poisson_quantile(double u, double lambda) GT_SIM_PURE;
GT_SIM_END_C

GT_SIM_INLINE unsigned gt_sim_xorwow_next(curandStateXORWOW_t *state)
{
    const unsigned oldest = state->v[0] ^ state->v[0] >> 2, newest = state->v[4];
    for (int i = 0; i < 4; i++)
        state->v[i] = state->v[i + 1];
    state->v[4] = newest ^ newest << 4 ^ oldest ^ oldest << 1;
    state->d += GT_SIM_XORWOW_WEYL_STEP;
    return state->v[4] + state->d;
}

GT_SIM_INLINE void gt_sim_xorwow_skip(curandStateXORWOW_t *state, unsigned long long count,
                                      int scale)
{
    gt_sim_random_words words = {
        {state->v[0], state->v[1], state->v[2], state->v[3], state->v[4], 0}};
    words = gt_sim_xorwow_jump(words, count, scale);
    for (int i = 0; i < 5; i++)
        state->v[i] = words.w[i];
    if (!scale) /* a sequence is a whole number of d's periods */
        state->d += GT_SIM_XORWOW_WEYL_STEP * (unsigned)count;
}

GT_SIM_INLINE curandStateXORWOW_t gt_sim_xorwow_seeded(unsigned long long seed)
{
    const unsigned low = ((unsigned)seed ^ 0xaad26b49U) * 1099087573U;
    const unsigned high = ((unsigned)(seed >> 32) ^ 0xf7dcefddU) * 2591861531U;
    const curandStateXORWOW_t state = {
        6615241 + low + high,
        {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low},
        0,
        0,
        0,
        0};
    return state;
}

GT_SIM_INLINE unsigned gt_sim_mrg_shift(unsigned *half, unsigned long long sum, unsigned modulus)
{
    half[0] = half[1];
    half[1] = half[2];
    return half[2] = (unsigned)(sum % modulus);
}

/* From 1 to the first modulus. */
GT_SIM_INLINE unsigned gt_sim_mrg_next(curandStateMRG32k3a_t *state)
{
    const unsigned m1 = GT_SIM_MRG_MODULUS_1, m2 = GT_SIM_MRG_MODULUS_2;
    const unsigned first = gt_sim_mrg_shift(
        state->s1, 1403580ULL * state->s1[1] + 810728ULL * (m1 - state->s1[0]), m1);
    const unsigned second = gt_sim_mrg_shift(
        state->s2, 527612ULL * state->s2[2] + 1370589ULL * (m2 - state->s2[0]), m2);
    return first > second ? first - second : m1 - (second - first);
}

/* Stretched over nearly all of 32 bits. */
GT_SIM_INLINE unsigned gt_sim_mrg_bits(curandStateMRG32k3a_t *state)
{
    return (unsigned)(gt_sim_mrg_next(state) * 1.000000048662);
}

GT_SIM_INLINE double gt_sim_mrg_uniform(curandStateMRG32k3a_t *state)
{
    return gt_sim_mrg_next(state) * (1.0 / GT_SIM_MRG_MODULUS_1);
}

GT_SIM_INLINE void gt_sim_mrg_skip(curandStateMRG32k3a_t *state, unsigned long long count,
                                   int scale)
{
    gt_sim_random_words words = {
        {state->s1[0], state->s1[1], state->s1[2], state->s2[0], state->s2[1], state->s2[2]}};
    words = gt_sim_mrg_jump(words, count, scale);
    for (int i = 0; i < 3; i++) {
        state->s1[i] = words.w[i];
        state->s2[i] = words.w[i + 3];
    }
}

GT_SIM_INLINE curandStateMRG32k3a_t gt_sim_mrg_seeded(unsigned long long seed)
{
    const unsigned long long low = seed ? (unsigned)seed ^ 0x55555555U : 1;
    const unsigned long long high = seed ? seed >> 32 ^ 0xaaaaaaaaU : 1;
    curandStateMRG32k3a_t state = {{0}, {0}, 0, 0, 0, 0};
    for (int i = 0; i < 3; i++) {
        state.s1[i] = (unsigned)(12345 * (i == 1 ? high : low) % GT_SIM_MRG_MODULUS_1);
        state.s2[i] = (unsigned)(12345 * (i == 1 ? low : high) % GT_SIM_MRG_MODULUS_2);
    }
    return state;
}

GT_SIM_INLINE uint4 gt_sim_philox_block(uint4 x, uint2 key)
{
    for (int i = 0; i < 10; i++) {
        const unsigned long long a = 0xd2511f53ULL * x.x, b = 0xcd9e8d57ULL * x.z;
        x = make_uint4((unsigned)(b >> 32) ^ x.y ^ key.x, (unsigned)b,
                       (unsigned)(a >> 32) ^ x.w ^ key.y, (unsigned)a);
        key = make_uint2(key.x + 0x9e3779b9U, key.y + 0xbb67ae85U);
    }
    return x;
}

/* The counter's upper half is the subsequence, and each step of its lower half gives four words. */
GT_SIM_INLINE void gt_sim_philox_skip(curandStatePhilox4_32_10_t *state,
                                      unsigned long long sequences, unsigned long long count)
{
    const unsigned used = state->STATE + (unsigned)(count % 4);
    const unsigned long long before = (unsigned long long)state->ctr.y << 32 | state->ctr.x;
    const unsigned long long low = before + count / 4 + used / 4;
    const unsigned long long high =
        ((unsigned long long)state->ctr.w << 32 | state->ctr.z) + sequences + (low < before);
    state->ctr =
        make_uint4((unsigned)low, (unsigned)(low >> 32), (unsigned)high, (unsigned)(high >> 32));
    state->output = gt_sim_philox_block(state->ctr, state->key);
    state->STATE = used % 4;
}

GT_SIM_INLINE unsigned gt_sim_philox_next(curandStatePhilox4_32_10_t *state)
{
    const unsigned used = state->STATE;
    const unsigned word = used == 0   ? state->output.x
                          : used == 1 ? state->output.y
                          : used == 2 ? state->output.z
                                      : state->output.w;
    if (used < 3)
        state->STATE++;
    else
        gt_sim_philox_skip(state, 0, 1);
    return word;
}

GT_SIM_INLINE curandStatePhilox4_32_10_t gt_sim_philox_seeded(unsigned long long seed,
                                                              unsigned long long sequence,
                                                              unsigned long long offset)
{
    curandStatePhilox4_32_10_t state = {
        {0, 0, 0, 0}, {0, 0, 0, 0}, {(unsigned)seed, (unsigned)(seed >> 32)}, 0, 0, 0, 0, 0};
    gt_sim_philox_skip(&state, sequence, offset);
    return state;
}

/* Uniform numbers exclude 0 and include 1. */
GT_SIM_INLINE float gt_sim_uniform_float(unsigned bits)
{
    return ((float)bits + 0.5F) * (float)GT_SIM_TWO_TO_MINUS_32;
}

GT_SIM_INLINE double gt_sim_uniform_of_32(unsigned bits)
{
    return (bits + 1.0) * GT_SIM_TWO_TO_MINUS_32;
}

GT_SIM_INLINE double gt_sim_uniform_of_53(unsigned long long bits)
{
    return ((double)bits + 0.5) * GT_SIM_TWO_TO_MINUS_53;
}

GT_SIM_INLINE double gt_sim_uniform_of_pair(unsigned first, unsigned second)
{
    return gt_sim_uniform_of_53(first ^ (unsigned long long)second << 21);
}

GT_SIM_INLINE float2 gt_sim_box_muller(float u, float angle)
{
    const float radius = sqrtf(-2 * logf(u));
    return make_float2(radius * sinf(angle), radius * cosf(angle));
}

GT_SIM_INLINE float2 gt_sim_normals_of_bits(unsigned first, unsigned second)
{
    const float step = 6.2831855F * (float)GT_SIM_TWO_TO_MINUS_32;
    return gt_sim_box_muller(gt_sim_uniform_float(first), (float)second * step + step / 2);
}

GT_SIM_INLINE float2 gt_sim_mrg_normals(curandStateMRG32k3a_t *state)
{
    const float u = (float)gt_sim_mrg_uniform(state);
    return gt_sim_box_muller(u, (float)gt_sim_mrg_uniform(state) * 6.2831855F);
}

GT_SIM_INLINE double2 gt_sim_box_muller_double(double u, double turn)
{
    const double radius = sqrt(-2 * log(u));
    return make_double2(radius * gt_sim_sinpi(2 * turn), radius * gt_sim_cospi(2 * turn));
}

/* By the inverse of the distribution function, which keeps a quasirandom sequence even. `bits` has
 * `width` of them, and the upper half mirrors the lower. */
GT_SIM_INLINE double gt_sim_normal_quantile(unsigned long long bits, int width)
{
    const unsigned long long end = 1ULL << width;
    const unsigned long long tail = bits > end / 2 ? end - 1 - bits : bits;
    const double size = sqrt(2.0) * gt_sim_erfcinv((2 * (double)tail + 1) / (double)end);
    return bits > end / 2 ? size : -size;
}
