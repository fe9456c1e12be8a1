#include "results/verdict.h"

#include "base/text.h"
#include "results/compare.h"

static const gt_case *unmet_check(const gt_results *results)
{
    GT_EACH(gt_case *const, each, results->cases) {
        if (gt_case_is_check(*each) && gt_case_is_bad(*each))
            return *each;
    }
    return NULL;
}

static const char *why_not_judged(const gt_results *results, const char *partial)
{
    if (results->interrupted)
        return "the run was interrupted";
    if (partial)
        return partial;
    if (results->shard.count > 1)
        return "this is one shard, and 'gputest merge' judges the whole";
    const gt_case *check = unmet_check(results);
    if (check)
        return gt_case_is_gap(check) ? check->cause.message : "a required check is unmet";
    gt_totals totals = gt_results_totals(results);
    if (totals.of[GT_ERROR])
        return "a target could not be built or started";
    if (totals.of[GT_SKIPPED] == totals.all)
        return "no test ran";
    return results->coverage.problem ? "it could not be measured" : NULL;
}

/* The exact figure is judged, not the rounded one. */
static gt_gate judge_figure(gt_line_totals totals, double min)
{
    double exact = totals.lines ? 100.0 * (double)totals.covered / (double)totals.lines : 0;
    return exact + 1e-9 >= min ? GT_GATE_PASSED : GT_GATE_FAILED;
}

/* A Python file is unmeasured only if it has Triton's kernels. */
static bool is_kernel_source(const char *path)
{
    return gt_text_ends_with(path, ".cu") || gt_text_ends_with(path, ".cuh") ||
           gt_text_ends_with(path, ".py");
}

static bool has_kernel_source(gt_strings paths)
{
    GT_EACH(const char *, path, paths) {
        if (is_kernel_source(*path))
            return true;
    }
    return false;
}

/* A figure without some kernels can fail a gate, but cannot pass one. */
static void withhold_pass(gt_gate *gate, const char **reason)
{
    if (*gate != GT_GATE_PASSED)
        return;
    *gate = GT_GATE_NOT_JUDGED;
    *reason = "kernel files are left out; run them on sim, or name them in 'coverage.exclude'";
}

/* A changed file whose kernels `sim` was to measure and did not, or NULL. */
static const char *missing_changed_kernels(const gt_coverage *coverage)
{
    GT_EACH(const char *const, path, coverage->changed.unmeasured) {
        if (gt_strings_contain(coverage->missing_kernels, *path) ||
            (gt_text_ends_with(*path, ".cuh") && coverage->missing_kernels.count))
            return *path;
    }
    return NULL;
}

/* A change without a line of code passes, unless it is to sources that were not measured. */
static void judge_changed_gate(gt_results *results)
{
    gt_changed_coverage *changed = &results->coverage.changed;
    if (!changed->since || !changed->has_min)
        return;
    changed->gate_reason = results->unaffected && results->shard.count <= 1
                               ? changed->partial
                               : why_not_judged(results, changed->partial);
    if (!changed->gate_reason && !changed->totals.lines && changed->unmeasured.count)
        changed->gate_reason = "the changed sources were not measured";
    changed->gate = changed->gate_reason    ? GT_GATE_NOT_JUDGED
                    : changed->totals.lines ? judge_figure(changed->totals, changed->min)
                                            : GT_GATE_PASSED;
    if (has_kernel_source(changed->unmeasured))
        withhold_pass(&changed->gate, &changed->gate_reason);
}

void gt_verdict_judge_gate(gt_results *results)
{
    gt_coverage *coverage = &results->coverage;
    judge_changed_gate(results);
    if (!coverage->has_min) {
        coverage->gate = GT_GATE_NONE;
        return;
    }
    coverage->gate_reason = why_not_judged(results, results->partial);
    /* Zero measured lines never passes. */
    coverage->gate = coverage->gate_reason
                         ? GT_GATE_NOT_JUDGED
                         : judge_figure(gt_line_counts_totals(&coverage->merged), coverage->min);
    if (coverage->missing_kernels.count || has_kernel_source(coverage->unmeasured))
        withhold_pass(&coverage->gate, &coverage->gate_reason);
}

static bool column_passed(const gt_results *results, const char *name)
{
    GT_EACH(gt_case *const, each, results->cases) {
        if ((*each)->status == GT_PASSED && gt_device_is_named((*each)->device, name))
            return true;
    }
    return false;
}

/* Finds a skipped case whose target launched no kernel or, if it is its target's only case, where
 * no target did. The skipped tests were then the only ones that would have used the device. */
static const gt_case *find_idle_skip(gt_arena *arena, const gt_results *results, const char *name)
{
    gt_map launching = {0};
    GT_EACH(gt_case *const, each, results->cases) {
        const gt_case *c = *each;
        if (c->status == GT_PASSED && !c->is_idle && gt_device_is_named(c->device, name))
            gt_map_put(arena, &launching, c->target, c);
    }
    GT_EACH(gt_case *const, each, results->cases) {
        const gt_case *c = *each;
        if (c->status == GT_SKIPPED && c->is_idle && gt_device_is_named(c->device, name) &&
            (c->is_whole_target ? !launching.count : !gt_map_get(&launching, c->target)))
            return c;
    }
    return NULL;
}

static const char *unmet_device(gt_arena *arena, const gt_results *results, const char *name)
{
    bool has_cases = false;
    GT_EACH(gt_case *const, each, results->cases) {
        const gt_case *c = *each;
        has_cases |= gt_device_is_named(c->device, name);
        if (c->status == GT_SKIPPED && gt_device_is_named(c->device, name) &&
            !gt_text_equal(c->cause.id, GT_CAUSE_SKIPPED_BY_TEST))
            return gt_format(arena, "%s is required, but '%s' was skipped on it (%s)", name,
                             c->target, c->cause.id);
    }
    /* Another shard may have all the work for it. The merge checks the requirement again. */
    if ((has_cases || results->shard.count <= 1) && !column_passed(results, name))
        return gt_format(arena, "%s is required, but no case passed on it", name);
    const gt_case *skip = results->shard.count <= 1 ? find_idle_skip(arena, results, name) : NULL;
    return skip ? gt_format(arena,
                            "%s is required, but '%s' launched no kernel on it and skipped '%s' "
                            "(an intended skip belongs in its 'cases')",
                            name, skip->target, skip->name)
                : NULL;
}

static const char *why_gate_is_unmet(gt_arena *arena, const gt_results *results)
{
    const gt_coverage *coverage = &results->coverage;
    bool gates_all = coverage->has_min && !results->partial;
    bool gates_changes =
        coverage->changed.since && coverage->changed.has_min && !coverage->changed.partial;
    if ((gates_all || gates_changes) && coverage->problem)
        return "the coverage gate is set, but coverage could not be measured";
    /* Another shard may measure them. */
    if (!coverage->missing_kernels.count || results->shard.count > 1)
        return NULL;
    const char *path = gates_all       ? coverage->missing_kernels.items[0]
                       : gates_changes ? missing_changed_kernels(coverage)
                                       : NULL;
    return path ? gt_format(arena, "the coverage gate is set, but sim did not measure %s", path)
                : NULL;
}

static const char *why_incomplete(gt_arena *arena, const gt_results *results,
                                  gt_requirements requirements)
{
    const gt_case *check = unmet_check(results);
    if (check)
        return gt_case_is_gap(check)
                   ? check->cause.message
                   : gt_format(arena, "the required check '%s' is unmet", check->name);
    GT_EACH(const char *, name, requirements.devices) {
        const char *reason = unmet_device(arena, results, *name);
        if (reason)
            return reason;
    }
    GT_EACH(gt_case *const, each, results->cases) {
        if (gt_case_is_lost(*each))
            return gt_format(arena, "'%s' newly had to be skipped on %s (%s)",
                             gt_case_full_name(arena, *each), (*each)->device, (*each)->cause.id);
    }
    if (requirements.only_checks ? !column_passed(results, GT_HOST_DEVICE)
                                 : !gt_results_totals(results).of[GT_PASSED])
        return "no test passed";
    return why_gate_is_unmet(arena, results);
}

gt_verdict gt_verdict_judge(gt_arena *arena, const gt_results *results,
                            gt_requirements requirements)
{
    if (results->interrupted)
        return (gt_verdict){GT_EXIT_INTERRUPTED, NULL};
    gt_totals totals = gt_results_totals(results);
    if (totals.of[GT_FAILED] || totals.of[GT_ERROR])
        return (gt_verdict){GT_EXIT_FAILED, NULL};
    if (results->coverage.gate == GT_GATE_FAILED)
        return (gt_verdict){GT_EXIT_FAILED, "coverage is below the minimum"};
    if (results->coverage.changed.gate == GT_GATE_FAILED)
        return (gt_verdict){GT_EXIT_FAILED, "coverage of the changed lines is below the minimum"};
    const char *reason = results->unaffected ? NULL : why_incomplete(arena, results, requirements);
    return (gt_verdict){reason ? GT_EXIT_INCOMPLETE : GT_EXIT_OK, reason};
}
