#include "results/verdict.h"

#include "base/text.h"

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

/* A change without a line of code passes, unless it is to sources that were not measured. */
static void judge_changed_gate(gt_results *results)
{
    gt_changed_coverage *changed = &results->coverage.changed;
    if (!changed->since || !changed->has_min)
        return;
    changed->gate_reason =
        results->unaffected ? changed->partial : why_not_judged(results, changed->partial);
    if (!changed->gate_reason && !changed->totals.lines && changed->unmeasured.count)
        changed->gate_reason = "the changed sources were not measured";
    changed->gate = changed->gate_reason    ? GT_GATE_NOT_JUDGED
                    : changed->totals.lines ? judge_figure(changed->totals, changed->min)
                                            : GT_GATE_PASSED;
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
    /* No lines at all is never enough. */
    coverage->gate = coverage->gate_reason
                         ? GT_GATE_NOT_JUDGED
                         : judge_figure(gt_line_counts_totals(&coverage->merged), coverage->min);
}

static bool column_passed(const gt_results *results, const char *name)
{
    GT_EACH(gt_case *const, each, results->cases) {
        if ((*each)->status == GT_PASSED && gt_device_is_named((*each)->device, name))
            return true;
    }
    return false;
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
    /* Another shard may have all the work for it. Their merge makes the demand again. */
    if ((has_cases || results->shard.count <= 1) && !column_passed(results, name))
        return gt_format(arena, "%s is required, but no case passed on it", name);
    return NULL;
}

static const char *why_incomplete(gt_arena *arena, const gt_results *results, gt_demands demands)
{
    const gt_case *check = unmet_check(results);
    if (check)
        return gt_case_is_gap(check)
                   ? check->cause.message
                   : gt_format(arena, "the required check '%s' is unmet", check->name);
    GT_EACH(const char *, name, demands.devices) {
        const char *reason = unmet_device(arena, results, *name);
        if (reason)
            return reason;
    }
    if (demands.only_checks ? !column_passed(results, GT_HOST_DEVICE)
                            : !gt_results_totals(results).of[GT_PASSED])
        return "no test passed";
    const gt_changed_coverage *changed = &results->coverage.changed;
    bool is_gated = (results->coverage.has_min && !results->partial) ||
                    (changed->since && changed->has_min && !changed->partial);
    if (is_gated && results->coverage.problem)
        return "the coverage gate is set, but coverage could not be measured";
    return NULL;
}

gt_verdict gt_verdict_judge(gt_arena *arena, const gt_results *results, gt_demands demands)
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
    const char *reason = results->unaffected ? NULL : why_incomplete(arena, results, demands);
    return (gt_verdict){reason ? GT_EXIT_INCOMPLETE : GT_EXIT_OK, reason};
}
