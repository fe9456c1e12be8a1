/* cuRAND's device API. */
#pragma once
#define CURAND_KERNEL_H_

#include <curand.h>
#include <gputest/random.h>

#define CURAND_2POW32 4294967296.F
#define CURAND_2POW32_DOUBLE 4294967296.
#define CURAND_2POW32_INV 2.3283064e-10F
#define CURAND_2POW32_INV_DOUBLE GT_SIM_TWO_TO_MINUS_32
#define CURAND_2POW53_INV_DOUBLE GT_SIM_TWO_TO_MINUS_53
#define CURAND_2PI 6.2831855F
#define CURAND_2POW32_INV_2PI (CURAND_2POW32_INV * CURAND_2PI)

#define GT_SIM_SOBOL_STATE(Name, Word)                                                             \
    typedef struct curandState##Name {                                                             \
        Word i, x, c; /* the position, its value, and the value at position 0 */                   \
        Word direction_vectors[8 * sizeof(Word)];                                                  \
    } curandState##Name##_t

GT_SIM_SOBOL_STATE(Sobol32, unsigned);
GT_SIM_SOBOL_STATE(ScrambledSobol32, unsigned);
GT_SIM_SOBOL_STATE(Sobol64, unsigned long long);
GT_SIM_SOBOL_STATE(ScrambledSobol64, unsigned long long);

#ifdef __cplusplus
extern "C++" {

GT_SIM_INLINE void skipahead(unsigned long long count, curandStateXORWOW *state)
{
    gt_sim_xorwow_skip(state, count, 0);
}
GT_SIM_INLINE void skipahead_sequence(unsigned long long count, curandStateXORWOW *state)
{
    gt_sim_xorwow_skip(state, count, GT_SIM_XORWOW_SEQUENCE);
}
GT_SIM_INLINE void curand_init(unsigned long long seed, unsigned long long sequence,
                               unsigned long long offset, curandStateXORWOW *state)
{
    curandStateXORWOW made = gt_sim_xorwow_seeded(seed);
    skipahead_sequence(sequence, &made);
    skipahead(offset, &made);
    *state = made;
}
GT_SIM_INLINE unsigned curand(curandStateXORWOW *state)
{
    return gt_sim_xorwow_next(state);
}
GT_SIM_INLINE float curand_uniform(curandStateXORWOW *state)
{
    return gt_sim_uniform_float(curand(state));
}

GT_SIM_INLINE void skipahead(unsigned long long count, curandStateMRG32k3a *state)
{
    gt_sim_mrg_skip(state, count, 0);
}
GT_SIM_INLINE void skipahead_subsequence(unsigned long long count, curandStateMRG32k3a *state)
{
    gt_sim_mrg_skip(state, count, GT_SIM_MRG_SUBSEQUENCE);
}
GT_SIM_INLINE void skipahead_sequence(unsigned long long count, curandStateMRG32k3a *state)
{
    gt_sim_mrg_skip(state, count, GT_SIM_MRG_SEQUENCE);
}
GT_SIM_INLINE void curand_init(unsigned long long seed, unsigned long long subsequence,
                               unsigned long long offset, curandStateMRG32k3a *state)
{
    curandStateMRG32k3a made = gt_sim_mrg_seeded(seed);
    skipahead_subsequence(subsequence, &made);
    skipahead(offset, &made);
    *state = made;
}
GT_SIM_INLINE unsigned curand(curandStateMRG32k3a *state)
{
    return gt_sim_mrg_bits(state);
}
GT_SIM_INLINE float curand_uniform(curandStateMRG32k3a *state)
{
    return (float)gt_sim_mrg_uniform(state);
}

GT_SIM_INLINE void skipahead(unsigned long long count, curandStatePhilox4_32_10 *state)
{
    gt_sim_philox_skip(state, 0, count);
}
GT_SIM_INLINE void skipahead_sequence(unsigned long long count, curandStatePhilox4_32_10 *state)
{
    gt_sim_philox_skip(state, count, 0);
}
GT_SIM_INLINE void curand_init(unsigned long long seed, unsigned long long sequence,
                               unsigned long long offset, curandStatePhilox4_32_10 *state)
{
    *state = gt_sim_philox_seeded(seed, sequence, offset);
}
GT_SIM_INLINE unsigned curand(curandStatePhilox4_32_10 *state)
{
    return gt_sim_philox_next(state);
}
GT_SIM_INLINE float curand_uniform(curandStatePhilox4_32_10 *state)
{
    return gt_sim_uniform_float(curand(state));
}
GT_SIM_INLINE uint4 curand_Philox4x32_10(uint4 counter, uint2 key)
{
    return gt_sim_philox_block(counter, key);
}

/* PyTorch and others call these two, though the manual does not have them. */
GT_SIM_INLINE float _curand_uniform(unsigned bits)
{
    return gt_sim_uniform_float(bits);
}
GT_SIM_INLINE float2 _curand_box_muller(unsigned first, unsigned second)
{
    return gt_sim_normals_of_bits(first, second);
}

namespace gt_sim
{
template <class State>
GT_SIM_INLINE double draw_53_bits(State *state)
{
    const unsigned first = curand(state);
    return gt_sim_uniform_of_pair(first, curand(state));
}
GT_SIM_INLINE double draw_53_bits(curandStateMRG32k3a *state)
{
    return gt_sim_mrg_uniform(state);
}

template <class State>
GT_SIM_INLINE float2 draw_normals(State *state)
{
    const unsigned first = curand(state);
    return gt_sim_normals_of_bits(first, curand(state));
}
GT_SIM_INLINE float2 draw_normals(curandStateMRG32k3a *state)
{
    return gt_sim_mrg_normals(state);
}

template <class State>
GT_SIM_INLINE double2 draw_double_normals(State *state)
{
    const double u = draw_53_bits(state);
    return gt_sim_box_muller_double(u, draw_53_bits(state));
}

/* What a state's flag says of the value that it keeps. */
enum { SPARE_NORMAL = 1, SPARE_LOG_NORMAL };

/* Returns the spare value if it is of this kind, or else one of a new pair. */
template <class Real, class Draw>
GT_SIM_INLINE Real one_of_pair(int &flag, Real &spare, int kind, Draw draw)
{
    if (flag == kind) {
        flag = 0;
        return spare;
    }
    const auto pair = draw();
    flag = kind;
    spare = pair.y;
    return pair.x;
}

template <class State>
struct normals_of {
    State *state;
    GT_SIM_UNCOUNTED float2 operator()() const { return draw_normals(state); }
};

template <class State>
struct double_normals_of {
    State *state;
    GT_SIM_UNCOUNTED double2 operator()() const { return draw_double_normals(state); }
};

template <class State>
GT_SIM_INLINE float draw_normal(State *state, int kind)
{
    return one_of_pair(state->boxmuller_flag, state->boxmuller_extra, kind,
                       normals_of<State>{state});
}

template <class State>
GT_SIM_INLINE double draw_double_normal(State *state, int kind)
{
    return one_of_pair(state->boxmuller_flag_double, state->boxmuller_extra_double, kind,
                       double_normals_of<State>{state});
}

/* A small mean counts factors, as Knuth does, and a large one rounds a normal value. */
template <class State>
GT_SIM_INLINE unsigned draw_poisson(State *state, double lambda)
{
    if (lambda > 4000)
        return (unsigned)round(sqrt(lambda) * draw_double_normal(state, SPARE_NORMAL) + lambda);
    if (lambda >= 64)
        return gt_sim_poisson_quantile(draw_53_bits(state), lambda);
    unsigned count = 0;
    float product = expf((float)lambda) * curand_uniform(state);
    while (product > 1) {
        product *= curand_uniform(state);
        count++;
    }
    return count;
}
} // namespace gt_sim

GT_SIM_INLINE double curand_uniform_double(curandStateXORWOW *state)
{
    return gt_sim::draw_53_bits(state);
}
GT_SIM_INLINE double curand_uniform_double(curandStateMRG32k3a *state)
{
    return gt_sim::draw_53_bits(state);
}
GT_SIM_INLINE double curand_uniform_double(curandStatePhilox4_32_10 *state)
{
    return gt_sim_uniform_of_32(curand(state));
}

#define GT_SIM_PSEUDORANDOM(State)                                                                 \
    GT_SIM_INLINE float2 curand_normal2(State *state)                                              \
    {                                                                                              \
        return gt_sim::draw_normals(state);                                                        \
    }                                                                                              \
    GT_SIM_INLINE double2 curand_normal2_double(State *state)                                      \
    {                                                                                              \
        return gt_sim::draw_double_normals(state);                                                 \
    }                                                                                              \
    GT_SIM_INLINE float curand_normal(State *state)                                                \
    {                                                                                              \
        return gt_sim::draw_normal(state, gt_sim::SPARE_NORMAL);                                   \
    }                                                                                              \
    GT_SIM_INLINE double curand_normal_double(State *state)                                        \
    {                                                                                              \
        return gt_sim::draw_double_normal(state, gt_sim::SPARE_NORMAL);                            \
    }                                                                                              \
    GT_SIM_INLINE float curand_log_normal(State *state, float mean, float deviation)               \
    {                                                                                              \
        return expf(mean + deviation * gt_sim::draw_normal(state, gt_sim::SPARE_LOG_NORMAL));      \
    }                                                                                              \
    GT_SIM_INLINE double curand_log_normal_double(State *state, double mean, double deviation)     \
    {                                                                                              \
        return exp(mean +                                                                          \
                   deviation * gt_sim::draw_double_normal(state, gt_sim::SPARE_LOG_NORMAL));       \
    }                                                                                              \
    GT_SIM_INLINE float2 curand_log_normal2(State *state, float mean, float deviation)             \
    {                                                                                              \
        const float2 z = curand_normal2(state);                                                    \
        return make_float2(expf(mean + deviation * z.x), expf(mean + deviation * z.y));            \
    }                                                                                              \
    GT_SIM_INLINE double2 curand_log_normal2_double(State *state, double mean, double deviation)   \
    {                                                                                              \
        const double2 z = curand_normal2_double(state);                                            \
        return make_double2(exp(mean + deviation * z.x), exp(mean + deviation * z.y));             \
    }                                                                                              \
    GT_SIM_INLINE unsigned curand_poisson(State *state, double lambda)                             \
    {                                                                                              \
        return gt_sim::draw_poisson(state, lambda);                                                \
    }                                                                                              \
    GT_SIM_INLINE unsigned curand_discrete(State *state,                                           \
                                           curandDiscreteDistribution_t distribution)              \
    {                                                                                              \
        return gt_sim_poisson_quantile(gt_sim_uniform_of_32(curand(state)), distribution->lambda); \
    }

GT_SIM_PSEUDORANDOM(curandStateXORWOW)
GT_SIM_PSEUDORANDOM(curandStateMRG32k3a)
GT_SIM_PSEUDORANDOM(curandStatePhilox4_32_10)

/* Philox also gives several values at once. Braces are evaluated in order. */
GT_SIM_INLINE uint4 curand4(curandStatePhilox4_32_10 *state)
{
    return uint4{curand(state), curand(state), curand(state), curand(state)};
}
GT_SIM_INLINE float4 curand_uniform4(curandStatePhilox4_32_10 *state)
{
    return float4{curand_uniform(state), curand_uniform(state), curand_uniform(state),
                  curand_uniform(state)};
}
GT_SIM_INLINE double2 curand_uniform2_double(curandStatePhilox4_32_10 *state)
{
    return double2{gt_sim::draw_53_bits(state), gt_sim::draw_53_bits(state)};
}
GT_SIM_INLINE uint4 curand_poisson4(curandStatePhilox4_32_10 *state, double lambda)
{
    return uint4{curand_poisson(state, lambda), curand_poisson(state, lambda),
                 curand_poisson(state, lambda), curand_poisson(state, lambda)};
}
GT_SIM_INLINE uint4 curand_discrete4(curandStatePhilox4_32_10 *state,
                                     curandDiscreteDistribution_t of)
{
    return uint4{curand_discrete(state, of), curand_discrete(state, of), curand_discrete(state, of),
                 curand_discrete(state, of)};
}

#define GT_SIM_TWO_PAIRS(Four, draw_pair)                                                          \
    const auto first = draw_pair, second = draw_pair;                                              \
    return Four                                                                                    \
    {                                                                                              \
        first.x, first.y, second.x, second.y                                                       \
    }

GT_SIM_INLINE double4 curand_uniform4_double(curandStatePhilox4_32_10 *state)
{
    GT_SIM_TWO_PAIRS(double4, curand_uniform2_double(state));
}
GT_SIM_INLINE float4 curand_normal4(curandStatePhilox4_32_10 *state)
{
    GT_SIM_TWO_PAIRS(float4, curand_normal2(state));
}
GT_SIM_INLINE double4 curand_normal4_double(curandStatePhilox4_32_10 *state)
{
    GT_SIM_TWO_PAIRS(double4, curand_normal2_double(state));
}
GT_SIM_INLINE float4 curand_log_normal4(curandStatePhilox4_32_10 *state, float mean,
                                        float deviation)
{
    GT_SIM_TWO_PAIRS(float4, curand_log_normal2(state, mean, deviation));
}
GT_SIM_INLINE double4 curand_log_normal4_double(curandStatePhilox4_32_10 *state, double mean,
                                                double deviation)
{
    GT_SIM_TWO_PAIRS(double4, curand_log_normal2_double(state, mean, deviation));
}

/* Sobol's points come in the order of the Gray code, so each step adds one direction vector. */
namespace gt_sim
{
template <class State, class Word>
GT_SIM_INLINE void sobol_move(State *state, Word position)
{
    Word value = state->c;
    const Word *direction = state->direction_vectors;
    for (Word gray = position ^ position >> 1; gray; gray >>= 1, direction++)
        value ^= gray & 1 ? *direction : 0;
    state->i = position;
    state->x = value;
}

template <class State, class Word>
GT_SIM_INLINE void sobol_start(State *state, const Word *directions, Word scramble, Word position)
{
    for (unsigned i = 0; i < 8 * sizeof(Word); i++)
        state->direction_vectors[i] = directions[i];
    state->c = scramble;
    sobol_move(state, position);
}

template <class Word, class State>
GT_SIM_INLINE Word sobol_next(State *state)
{
    const Word value = state->x, last_bit = (Word)1 << (8 * sizeof(Word) - 1);
    state->x ^= state->direction_vectors[__builtin_ctzll(++state->i | last_bit)];
    return value;
}
} // namespace gt_sim

/* A double takes `width` bits of a word. */
#define GT_SIM_QUASIRANDOM(State, Word, width)                                                     \
    GT_SIM_INLINE void skipahead(Word count, State *state)                                         \
    {                                                                                              \
        gt_sim::sobol_move(state, state->i + count);                                               \
    }                                                                                              \
    GT_SIM_INLINE Word curand(State *state)                                                        \
    {                                                                                              \
        return gt_sim::sobol_next<Word>(state);                                                    \
    }                                                                                              \
    GT_SIM_INLINE float curand_uniform(State *state)                                               \
    {                                                                                              \
        return gt_sim_uniform_float((unsigned)(curand(state) >> (8 * sizeof(Word) - 32)));         \
    }                                                                                              \
    GT_SIM_INLINE double curand_uniform_double(State *state)                                       \
    {                                                                                              \
        return (width) == 32 ? gt_sim_uniform_of_32((unsigned)curand(state))                       \
                             : gt_sim_uniform_of_53(curand(state) >> 11);                          \
    }                                                                                              \
    GT_SIM_INLINE float curand_normal(State *state)                                                \
    {                                                                                              \
        return (float)gt_sim_normal_quantile(curand(state) >> (8 * sizeof(Word) - 32), 32);        \
    }                                                                                              \
    GT_SIM_INLINE double curand_normal_double(State *state)                                        \
    {                                                                                              \
        return gt_sim_normal_quantile(curand(state) >> (8 * sizeof(Word) - (width)), width);       \
    }                                                                                              \
    GT_SIM_INLINE float curand_log_normal(State *state, float mean, float deviation)               \
    {                                                                                              \
        return expf(mean + deviation * curand_normal(state));                                      \
    }                                                                                              \
    GT_SIM_INLINE double curand_log_normal_double(State *state, double mean, double deviation)     \
    {                                                                                              \
        return exp(mean + deviation * curand_normal_double(state));                                \
    }                                                                                              \
    GT_SIM_INLINE unsigned curand_poisson(State *state, double lambda)                             \
    {                                                                                              \
        return gt_sim_poisson_quantile(curand_uniform_double(state), lambda);                      \
    }                                                                                              \
    GT_SIM_INLINE unsigned curand_discrete(State *state,                                           \
                                           curandDiscreteDistribution_t distribution)              \
    {                                                                                              \
        return curand_poisson(state, distribution->lambda);                                        \
    }

#define GT_SIM_SOBOL(bits, Word, width)                                                            \
    GT_SIM_QUASIRANDOM(curandStateSobol##bits, Word, width)                                        \
    GT_SIM_QUASIRANDOM(curandStateScrambledSobol##bits, Word, width)                               \
    GT_SIM_INLINE void curand_init(const Word *directions, Word offset,                            \
                                   curandStateSobol##bits *state)                                  \
    {                                                                                              \
        gt_sim::sobol_start(state, directions, (Word)0, offset);                                   \
    }                                                                                              \
    GT_SIM_INLINE void curand_init(const Word *directions, Word scramble, Word offset,             \
                                   curandStateScrambledSobol##bits *state)                         \
    {                                                                                              \
        gt_sim::sobol_start(state, directions, scramble, offset);                                  \
    }

GT_SIM_SOBOL(32, unsigned, 32)
GT_SIM_SOBOL(64, unsigned long long, 53)

/* The Mersenne twister needs NVIDIA's table of parameters. */
#define GT_SIM_NO_TWISTER(Result, name, ...)                                                       \
    GT_SIM_INLINE Result name(__VA_ARGS__)                                                         \
    {                                                                                              \
        return GT_SIM_LACKS(Result, "cuRAND's MTGP32 in kernels");                                 \
    }

GT_SIM_NO_TWISTER(unsigned, curand, curandStateMtgp32 *)
GT_SIM_NO_TWISTER(float, curand_uniform, curandStateMtgp32 *)
GT_SIM_NO_TWISTER(double, curand_uniform_double, curandStateMtgp32 *)
GT_SIM_NO_TWISTER(float, curand_normal, curandStateMtgp32 *)
GT_SIM_NO_TWISTER(double, curand_normal_double, curandStateMtgp32 *)
GT_SIM_NO_TWISTER(float, curand_log_normal, curandStateMtgp32 *, float, float)
GT_SIM_NO_TWISTER(double, curand_log_normal_double, curandStateMtgp32 *, double, double)
GT_SIM_NO_TWISTER(unsigned, curand_poisson, curandStateMtgp32 *, double)
}
#endif
