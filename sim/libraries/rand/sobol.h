/* Direction vectors for Sobol's sequence. cuRAND has Joe and Kuo's, whose initial numbers are a
 * published table. These have the same primitive polynomials, and initial numbers from a hash: the
 * points are a Sobol sequence, but only in the first three dimensions are they a GPU's. */
#pragma once

#include "curand.h"

#include <stdint.h>

enum { GT_SIM_SOBOL_DIMENSIONS = 20000, GT_SIM_SOBOL_EXACT_DIMENSIONS = 3 };

/* The 64 vectors of a dimension, which counts from 0. The upper halves are the 32-bit ones. */
const unsigned long long *gt_sim_sobol_directions(unsigned dimension);
/* What a scrambled sequence starts with. */
uint64_t gt_sim_sobol_scramble(unsigned dimension);
/* Warns, once for each `what`, that values will differ from a GPU's. */
void gt_sim_rand_admit(const char *what);
