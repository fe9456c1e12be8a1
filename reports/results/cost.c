#include "results/cost.h"

#include "base/units.h"

#include <stdlib.h>

/* Counted work hardly varies, but time varies with all else that a machine does. */
static const double WORK_RATIO = 1.25, TIME_RATIO = 2, LEAST_MORE_SECONDS = 1;
enum { LEAST_MORE_WORK = 100 };
/* Shorter times are mostly noise, and fewer cases cannot tell a slow machine from slow code. */
static const double SHORTEST_WITNESS = 0.05;
enum { FEWEST_WITNESSES = 3 };

gt_cost gt_cost_of(const gt_results *results, const gt_case *tested)
{
    return (gt_cost){tested->seconds, tested->work, tested->engine,
                     gt_results_have_coverage(results)};
}

bool gt_costs_are_comparable(gt_cost a, gt_cost b)
{
    return a.engine == b.engine && a.has_coverage == b.has_coverage && !a.work == !b.work;
}

static int compare_numbers(const void *a, const void *b)
{
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

double gt_median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_numbers);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

double gt_cost_machine_factor(gt_cost_pairs pairs)
{
    gt_arena *arena = gt_arena_open();
    GT_LIST(double) ratios = {0};
    GT_EACH(const gt_cost_pair, pair, pairs) {
        if (pair->before.seconds >= SHORTEST_WITNESS &&
            gt_costs_are_comparable(pair->before, pair->after))
            GT_PUSH(arena, &ratios, pair->after.seconds / pair->before.seconds);
    }
    double factor = ratios.count >= FEWEST_WITNESSES ? gt_median(ratios.items, ratios.count) : 1;
    gt_arena_close(arena);
    return factor > 1 ? factor : 1;
}

const char *gt_cost_slowdown(gt_arena *arena, gt_cost_pair pair, double machine_factor)
{
    gt_cost before = pair.before, after = pair.after;
    if (!gt_costs_are_comparable(before, after))
        return NULL;
    if (pair.is_on_sim) {
        double ratio = before.work ? (double)after.work / (double)before.work : 0;
        return ratio >= WORK_RATIO && after.work - before.work >= LEAST_MORE_WORK
                   ? gt_format(arena, "%.1f times the work", ratio)
                   : NULL;
    }
    double expected = before.seconds * machine_factor;
    return after.seconds >= expected * TIME_RATIO && after.seconds >= expected + LEAST_MORE_SECONDS
               ? gt_format(arena, "%s, up from %s", gt_format_duration(arena, after.seconds),
                           gt_format_duration(arena, before.seconds))
               : NULL;
}
