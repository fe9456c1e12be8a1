/* The values that a generator gives, in the order in which a GPU's threads would store them. */
#pragma once

#include "generator.h"

#include <stdint.h>

typedef struct {
    curandRngType_t type; /* never one of the defaults */
    curandOrdering_t ordering;
    uint64_t seed, offset;
    unsigned dimensions;
} gt_sim_rand_settings;

typedef struct {
    gt_sim_rand_settings settings;
    uint64_t position;
    union gt_sim_rand_thread *threads; /* made as they are reached */
    uint64_t started, last_turn;
} gt_sim_rand_sequence;

/* The sequence is zeroed, or one that was started before. */
void gt_sim_rand_sequence_start(gt_sim_rand_sequence *sequence, gt_sim_rand_settings settings);
void gt_sim_rand_sequence_close(gt_sim_rand_sequence *sequence);
/* Takes valid arguments. */
void gt_sim_rand_sequence_fill(gt_sim_rand_sequence *sequence, const gt_sim_rand_arguments *c);

static inline bool gt_sim_rand_is_quasi(curandRngType_t type)
{
    return type >= CURAND_RNG_QUASI_DEFAULT;
}

static inline bool gt_sim_rand_is_twister(curandRngType_t type)
{
    return type == CURAND_RNG_PSEUDO_MTGP32 || type == CURAND_RNG_PSEUDO_MT19937;
}

/* Whether normal values come two at a time from one thread. */
static inline bool gt_sim_rand_gives_pairs(curandRngType_t type, const gt_sim_rand_arguments *c)
{
    return (type == CURAND_RNG_PSEUDO_XORWOW || type == CURAND_RNG_PSEUDO_MRG32K3A) &&
           (c->distribution == GT_SIM_NORMAL || c->distribution == GT_SIM_LOG_NORMAL);
}
