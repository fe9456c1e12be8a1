/* The system threads that help with a grid. They start when first needed, so a program that forks
 * before its first large launch has none to lose. */
#pragma once

/* Calls `work(data)` in this thread and up to `helpers` others, and returns when all have finished.
 */
void gt_sim_pool_run(void (*work)(void *), void *data, int helpers);
