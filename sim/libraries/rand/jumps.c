/* Skipping ahead in XORWOW and MRG32k3a. A step of either is a linear map of its state, so the map
 * of 2^i steps comes from squaring that i times. Each is computed when it is first needed. */
#include "core/lock.h"
#include "core/report.h"
#include "gputest/random.h"

#include <stdatomic.h>

enum {
    COUNT_BITS = 64,
    LEVELS = GT_SIM_MRG_SEQUENCE + COUNT_BITS,
    XORWOW_WORDS = 5,
    NIBBLES = 8 * XORWOW_WORDS
};

typedef gt_sim_random_words words;

/* A map is stored as the images of some states, from which `apply` gets that of any other. */
typedef struct {
    int image_count;
    words (*basis)(int index);
    words (*step)(words state);
    words (*apply)(const words *images, words state);
    const words *_Atomic powers[LEVELS];
} generator;

static const words *power_of(generator *g, int level)
{
    if (g->powers[level])
        return g->powers[level];
    gt_sim_lock();
    for (int next = 0; next <= level; next++) {
        if (g->powers[next])
            continue;
        const words *half = next ? g->powers[next - 1] : NULL;
        words *images = gt_sim_alloc((size_t)g->image_count * sizeof *images);
        for (int i = 0; i < g->image_count; i++)
            images[i] = half ? g->apply(half, half[i]) : g->step(g->basis(i));
        g->powers[next] = images;
    }
    gt_sim_unlock();
    return g->powers[level];
}

static words jump(generator *g, words state, unsigned long long count, int scale)
{
    if (scale < 0 || scale > LEVELS - COUNT_BITS)
        return state;
    for (; count; count &= count - 1)
        state = g->apply(power_of(g, scale + __builtin_ctzll(count)), state);
    return state;
}

/* XORWOW is linear over single bits. It has an image for each value of each nibble. */
static words xorwow_basis(int index)
{
    int nibble = index / 16;
    words state = {{0}};
    state.w[nibble / 8] = (unsigned)index % 16 << 4 * (nibble % 8);
    return state;
}

static words xorwow_step(words s)
{
    curandStateXORWOW_t x = {.v = {s.w[0], s.w[1], s.w[2], s.w[3], s.w[4]}};
    gt_sim_xorwow_next(&x);
    return (words){{x.v[0], x.v[1], x.v[2], x.v[3], x.v[4]}};
}

static words xorwow_apply(const words *images, words state)
{
    words sum = {{0}};
    for (int nibble = 0; nibble < NIBBLES; nibble++) {
        const words *image = &images[16 * nibble + (state.w[nibble / 8] >> 4 * (nibble % 8) & 15)];
        for (int i = 0; i < XORWOW_WORDS; i++)
            sum.w[i] ^= image->w[i];
    }
    return sum;
}

words gt_sim_xorwow_jump(words from, unsigned long long count, int scale)
{
    static generator xorwow = {16 * NIBBLES, xorwow_basis, xorwow_step, .apply = xorwow_apply};
    return jump(&xorwow, from, count, scale);
}

/* Each half of MRG32k3a is linear modulo its own prime. One image serves both halves. */
static words mrg_basis(int index)
{
    words state = {{0}};
    state.w[index] = state.w[index + 3] = 1;
    return state;
}

static words mrg_step(words s)
{
    curandStateMRG32k3a_t x = {.s1 = {s.w[0], s.w[1], s.w[2]}, .s2 = {s.w[3], s.w[4], s.w[5]}};
    gt_sim_mrg_next(&x);
    return (words){{x.s1[0], x.s1[1], x.s1[2], x.s2[0], x.s2[1], x.s2[2]}};
}

static unsigned mrg_row(const words *images, int row, const unsigned *half, unsigned modulus)
{
    unsigned long long sum = 0;
    for (int i = 0; i < 3; i++)
        sum += (unsigned long long)images[i].w[row] * half[i] % modulus;
    return (unsigned)(sum % modulus);
}

static words mrg_apply(const words *images, words state)
{
    words image;
    for (int i = 0; i < 3; i++) {
        image.w[i] = mrg_row(images, i, state.w, GT_SIM_MRG_MODULUS_1);
        image.w[i + 3] = mrg_row(images, i + 3, state.w + 3, GT_SIM_MRG_MODULUS_2);
    }
    return image;
}

words gt_sim_mrg_jump(words from, unsigned long long count, int scale)
{
    static generator mrg = {3, mrg_basis, mrg_step, .apply = mrg_apply};
    return jump(&mrg, from, count, scale);
}
