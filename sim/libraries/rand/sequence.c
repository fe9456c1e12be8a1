#include "sequence.h"

#include "core/report.h"
#include "gputest/random.h"
#include "sobol.h"

#include <stdlib.h>

/* Each of this many threads has a subsequence, and they take turns. Philox's give four values at
 * each turn. */
enum { THREADS = 4096, MRG_THREADS = 81920, PHILOX_THREADS = 65536, PHILOX_TURN = 4 };

typedef union gt_sim_rand_thread {
    curandStateXORWOW_t xorwow;
    curandStateMRG32k3a_t mrg;
    curandStatePhilox4_32_10_t philox;
} thread;

void gt_sim_rand_sequence_close(gt_sim_rand_sequence *sequence)
{
    free(sequence->threads);
    *sequence = (gt_sim_rand_sequence){0};
}

void gt_sim_rand_sequence_start(gt_sim_rand_sequence *sequence, gt_sim_rand_settings settings)
{
    gt_sim_rand_sequence_close(sequence);
    if (gt_sim_rand_is_twister(settings.type))
        settings.type = CURAND_RNG_PSEUDO_PHILOX4_32_10; /* which stands in for them */
    sequence->settings = settings;
    sequence->position = settings.offset;
}

static void store(const gt_sim_rand_arguments *c, size_t index, double value)
{
    if (c->distribution == GT_SIM_BITS || c->distribution == GT_SIM_POISSON)
        ((unsigned *)c->output)[index] = (unsigned)value;
    else if (c->distribution == GT_SIM_UNIFORM && c->is_wide)
        ((double *)c->output)[index] = value;
    else if (c->distribution == GT_SIM_UNIFORM)
        ((float *)c->output)[index] = (float)value;
    else if (c->is_wide) {
        double normal = c->mean + c->deviation * value;
        ((double *)c->output)[index] = c->distribution == GT_SIM_NORMAL ? normal : exp(normal);
    } else {
        float normal = (float)(c->mean + c->deviation * value);
        ((float *)c->output)[index] = c->distribution == GT_SIM_NORMAL ? normal : expf(normal);
    }
}

static unsigned next_bits(curandRngType_t type, thread *t)
{
    return type == CURAND_RNG_PSEUDO_XORWOW     ? gt_sim_xorwow_next(&t->xorwow)
           : type == CURAND_RNG_PSEUDO_MRG32K3A ? gt_sim_mrg_bits(&t->mrg)
                                                : gt_sim_philox_next(&t->philox);
}

static double next_uniform(curandRngType_t type, thread *t, bool is_wide)
{
    if (type == CURAND_RNG_PSEUDO_MRG32K3A)
        return gt_sim_mrg_uniform(&t->mrg);
    unsigned first = next_bits(type, t);
    return is_wide ? gt_sim_uniform_of_pair(first, next_bits(type, t))
                   : gt_sim_uniform_float(first);
}

static double2 next_normals(curandRngType_t type, thread *t, bool is_wide)
{
    if (is_wide) {
        double u = next_uniform(type, t, true);
        return gt_sim_box_muller_double(u, next_uniform(type, t, true));
    }
    float2 pair;
    if (type == CURAND_RNG_PSEUDO_MRG32K3A) {
        pair = gt_sim_mrg_normals(&t->mrg);
    } else {
        unsigned first = next_bits(type, t);
        pair = gt_sim_normals_of_bits(first, next_bits(type, t));
    }
    return make_double2(pair.x, pair.y);
}

/* Draws one value, or two normal ones, and returns how many. */
static int draw(curandRngType_t type, thread *t, const gt_sim_rand_arguments *c, double *values)
{
    if (c->distribution == GT_SIM_BITS) {
        values[0] = next_bits(type, t);
    } else if (c->distribution == GT_SIM_UNIFORM) {
        values[0] = next_uniform(type, t, c->is_wide);
    } else if (c->distribution == GT_SIM_POISSON) {
        values[0] = gt_sim_poisson_quantile(gt_sim_uniform_of_32(next_bits(type, t)), c->mean);
    } else {
        double2 pair = next_normals(type, t, c->is_wide);
        values[0] = pair.x;
        values[1] = pair.y;
        return 2;
    }
    return 1;
}

static uint64_t thread_count(const gt_sim_rand_settings *s)
{
    if (s->type == CURAND_RNG_PSEUDO_PHILOX4_32_10)
        return PHILOX_THREADS;
    bool is_legacy = s->ordering == CURAND_ORDERING_PSEUDO_LEGACY;
    return s->type == CURAND_RNG_PSEUDO_MRG32K3A && !is_legacy ? MRG_THREADS : THREADS;
}

static thread start_thread(const gt_sim_rand_settings *s, uint64_t index, uint64_t turns)
{
    thread t;
    if (s->type == CURAND_RNG_PSEUDO_XORWOW) {
        t.xorwow = gt_sim_xorwow_seeded(s->seed);
        gt_sim_xorwow_skip(&t.xorwow, index, GT_SIM_XORWOW_SEQUENCE);
        gt_sim_xorwow_skip(&t.xorwow, turns, 0);
    } else if (s->type == CURAND_RNG_PSEUDO_MRG32K3A) {
        t.mrg = gt_sim_mrg_seeded(s->seed);
        gt_sim_mrg_skip(&t.mrg, index, GT_SIM_MRG_SUBSEQUENCE);
        gt_sim_mrg_skip(&t.mrg, turns, 0);
    } else {
        t.philox = gt_sim_philox_seeded(s->seed, index, turns * PHILOX_TURN);
    }
    return t;
}

/* The offset stands for turns of single words, which the threads have taken already. */
static thread *thread_at(gt_sim_rand_sequence *sequence, uint64_t turn)
{
    uint64_t threads = thread_count(&sequence->settings);
    if (!sequence->threads)
        sequence->threads = gt_sim_realloc(NULL, threads * sizeof(thread));
    if (sequence->started < threads && (!sequence->started || turn != sequence->last_turn)) {
        sequence->threads[turn % threads] =
            start_thread(&sequence->settings, turn % threads, turn / threads);
        sequence->started++;
    }
    sequence->last_turn = turn;
    return &sequence->threads[turn % threads];
}

static void fill_by_threads(gt_sim_rand_sequence *sequence, const gt_sim_rand_arguments *c)
{
    double values[2];
    for (size_t done = 0; done < c->count;) {
        int count =
            draw(sequence->settings.type, thread_at(sequence, sequence->position++), c, values);
        for (int i = 0; i < count; i++)
            store(c, done++, values[i]);
    }
}

/* A call may start or end within a turn. The thread moves on only once its turn is used up. */
static void fill_by_philox(gt_sim_rand_sequence *sequence, const gt_sim_rand_arguments *c)
{
    double values[PHILOX_TURN];
    for (size_t done = 0; done < c->count;) {
        thread *kept = thread_at(sequence, sequence->position / PHILOX_TURN), t = *kept;
        for (int i = 0; i < PHILOX_TURN;)
            i += draw(CURAND_RNG_PSEUDO_PHILOX4_32_10, &t, c, values + i);
        do
            store(c, done++, values[sequence->position++ % PHILOX_TURN]);
        while (done < c->count && sequence->position % PHILOX_TURN);
        if (sequence->position % PHILOX_TURN == 0)
            *kept = t;
    }
}

static double from_sobol(const gt_sim_rand_arguments *c, uint64_t point, bool has_64_bits)
{
    unsigned upper = (unsigned)(point >> 32);
    bool takes_53 = has_64_bits && c->is_wide;
    switch (c->distribution) {
    case GT_SIM_BITS:
        return upper;
    case GT_SIM_UNIFORM:
        return takes_53     ? gt_sim_uniform_of_53(point >> 11)
               : c->is_wide ? gt_sim_uniform_of_32(upper)
                            : gt_sim_uniform_float(upper);
    case GT_SIM_POISSON:
        return gt_sim_poisson_quantile(gt_sim_uniform_of_32(upper), c->mean);
    default:
        return takes_53 ? gt_sim_normal_quantile(point >> 11, 53)
                        : gt_sim_normal_quantile(upper, 32);
    }
}

/* All the values of one dimension come before those of the next. */
static void fill_by_sobol(gt_sim_rand_sequence *sequence, const gt_sim_rand_arguments *c)
{
    const gt_sim_rand_settings *s = &sequence->settings;
    bool has_64_bits = s->type >= CURAND_RNG_QUASI_SOBOL64;
    bool is_scrambled = s->type == CURAND_RNG_QUASI_SCRAMBLED_SOBOL32 ||
                        s->type == CURAND_RNG_QUASI_SCRAMBLED_SOBOL64;
    size_t points = c->count / s->dimensions;
    for (unsigned dimension = 0; dimension < s->dimensions; dimension++) {
        const unsigned long long *directions = gt_sim_sobol_directions(dimension);
        uint64_t point = is_scrambled ? gt_sim_sobol_scramble(dimension) : 0, gray = 0;
        for (size_t i = 0; i < points; i++) {
            uint64_t position = (sequence->position + i) & (has_64_bits ? UINT64_MAX : UINT32_MAX);
            for (uint64_t change = gray ^ position ^ position >> 1; change; change &= change - 1)
                point ^= directions[__builtin_ctzll(change)];
            gray = position ^ position >> 1;
            if (c->distribution == GT_SIM_BITS && c->is_wide)
                ((uint64_t *)c->output)[dimension * points + i] = point;
            else
                store(c, dimension * points + i, from_sobol(c, point, has_64_bits));
        }
    }
    sequence->position += points;
}

void gt_sim_rand_sequence_fill(gt_sim_rand_sequence *sequence, const gt_sim_rand_arguments *c)
{
    curandRngType_t type = sequence->settings.type;
    if (gt_sim_rand_is_quasi(type))
        fill_by_sobol(sequence, c);
    else if (type == CURAND_RNG_PSEUDO_XORWOW || type == CURAND_RNG_PSEUDO_MRG32K3A)
        fill_by_threads(sequence, c);
    else
        fill_by_philox(sequence, c);
}
