/* Complex transforms of arrays that are spread over several GPUs. */
#pragma once

#include "plan.h"

cufftResult gt_sim_fft_execute_spread(const gt_sim_fft_arguments *c);
