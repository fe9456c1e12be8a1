/* The generators of cuRAND's host API. */
#pragma once

#include "curand.h"

#include <stdbool.h>

typedef struct {
    const char *function;
    curandGenerator_t generator;
    enum {
        GT_SIM_BITS,
        GT_SIM_UNIFORM,
        GT_SIM_NORMAL,
        GT_SIM_LOG_NORMAL,
        GT_SIM_POISSON
    } distribution;
    bool is_wide; /* each value has 64 bits */
    void *output;
    size_t count;
    double mean, deviation;
} gt_sim_rand_arguments;

curandStatus_t gt_sim_rand_generate(const gt_sim_rand_arguments *c);
