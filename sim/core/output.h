/* Holds what kernels print until the host synchronises, as a GPU does. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What one printf gave in the block of that number. Takes `text`, which is from malloc. */
void gt_sim_output_add(uint64_t block, char *text, size_t length);
/* After a grid: puts its lines in the order of their blocks, so every run prints the same. */
void gt_sim_output_settle(void);
/* Writes the lines of the grids that have ended to standard output. */
void gt_sim_output_flush(void);
/* Whether a kernel has called printf since this was last asked. */
bool gt_sim_output_take_printf_use(void);
