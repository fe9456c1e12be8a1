/* Line counts of code that came through the ptx front end. They are added to .gcda files, which the
 * host compiler's gcov reads. A unit is one side, host or device, of one object file; layout.h has
 * the form of the text that describes it. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct gt_sim_coverage gt_sim_coverage;

/* For the engine. The unit lasts as long as the process. NULL if `text` is malformed. */
gt_sim_coverage *gt_sim_coverage_open(const char *text);
size_t gt_sim_coverage_size(const gt_sim_coverage *unit);
/* The calling thread's own counters. This is a search, so keep the result for the launch. */
uint64_t *gt_sim_coverage_counters(gt_sim_coverage *unit);

/* For host code, which has its counters in its own object, and detaches them before that goes. */
void gt_sim_coverage_attach(const char *text, uint64_t *counters);
void gt_sim_coverage_detach(const uint64_t *counters);

/* Adds what has been counted since the last call to the files. It is called at exit, and may be
 * called from a signal handler. */
void gt_sim_coverage_save(void);
/* Forgets what has not been saved. */
void gt_sim_coverage_reset(void);
