/* Decides whether a case got slower, for --compare and for `gputest history`. */
#pragma once

#include "results/results.h"

/* What one passing run of a case cost. */
typedef struct {
    double seconds;
    int64_t work;
    gt_engine engine;
    bool has_coverage; /* a build with coverage is not optimised, so it does other work */
} gt_cost;

/* The same case on the same kind of device, at two times. */
typedef struct {
    gt_cost before, after;
    bool is_on_sim;
} gt_cost_pair;
typedef GT_LIST(gt_cost_pair) gt_cost_pairs;

gt_cost gt_cost_of(const gt_results *results, const gt_case *tested);
/* Whether the two are of builds of the same kind, and both or neither have their work counted. */
bool gt_costs_are_comparable(gt_cost a, gt_cost b);

/* How many times longer the typical case took afterwards, which is put down to the machine. It is
 * at least 1. */
double gt_cost_machine_factor(gt_cost_pairs pairs);
/* Such as "2.4 times the work", or NULL if the case is not clearly slower. On `sim` only counted
 * work is judged. */
const char *gt_cost_slowdown(gt_arena *arena, gt_cost_pair pair, double machine_factor);

/* Of at least one value. It sorts them. */
double gt_median(double *values, size_t count);
