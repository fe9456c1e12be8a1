/* The settings that a program gives each device. */
#pragma once

#include "state.h"

/* Of the current device. */
size_t gt_sim_limit(enum cudaLimit limit);
