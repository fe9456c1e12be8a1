/* Runs a checked kernel's threads, and wraps each call in which one may wait. */
#pragma once

#include "current.h"

void gt_sim_threads_end_launch(void);
/* The engine is stopping the launch. Returns true if that is for lanes that can never meet, and has
 * been reported as an error. */
bool gt_sim_threads_explain(const gt_sim_outcome *outcome);
