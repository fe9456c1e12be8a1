/* Holds what kernels print until the host synchronises, as a GPU does. */
#pragma once

/* After a grid: puts its lines in the order of their blocks, so every run prints the same. */
void gt_sim_output_settle(void);
/* Writes the lines of the grids that have ended to standard output. */
void gt_sim_output_flush(void);
