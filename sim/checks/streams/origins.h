/* The calls by which the program submitted work. Their lines are looked up only for a finding. */
#pragma once

#include "debuginfo/places.h"
#include "runtime/work_observer.h"

/* Of the calling thread. The same calls give the same pointer. */
const gt_sim_origin *gt_sim_origin_take(void);
/* It has no file if that is not known, or `origin` is NULL. */
gt_sim_place gt_sim_origin_place(const gt_sim_origin *origin);
/* NULL if no script led to it, or `origin` is NULL. */
const gt_sim_script_line *gt_sim_origin_script(const gt_sim_origin *origin);
