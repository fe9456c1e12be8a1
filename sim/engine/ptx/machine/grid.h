/* Runs a launch of a program on the system's threads. */
#pragma once

#include "code/program.h"

/* Gives the form of a checked kernel that `follows_all`. */
typedef const gt_ptx_program *gt_ptx_slower_form(const gt_sim_kernel *kernel);

/* Adds to the coverage, on any thread. `counts` has one for each of the program's counters. */
typedef void gt_ptx_add_counts(const gt_ptx_program *program, const uint64_t *counts);

void gt_ptx_grid_run(const gt_sim_grid *grid, const gt_ptx_program *program,
                     gt_ptx_slower_form *slower, gt_ptx_add_counts *add_counts,
                     gt_sim_outcome *outcome);

/* The `stop` and `charge` of a gt_sim_engine. */
void gt_ptx_grid_stop(gt_sim_outcome *outcome);
void gt_ptx_grid_charge(uint64_t steps);
