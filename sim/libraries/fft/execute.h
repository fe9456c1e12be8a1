/* Running a plan. */
#pragma once

#include "plan.h"

cufftResult gt_sim_fft_execute(const gt_sim_fft_arguments *c);
/* With `is_on_host`, the data is in the simulator's own memory, and the call waits. */
cufftResult gt_sim_fft_run(const gt_sim_fft_arguments *c, const gt_sim_fft_plan_state *plan,
                           bool is_on_host);
