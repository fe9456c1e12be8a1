#include "debug/suspect.h"

#include "base/text.h"

static bool is_fault(const gt_finding *finding)
{
    return gt_text_equal(finding->cause.id, GT_CAUSE_ILLEGAL_ADDRESS) ||
           gt_text_equal(finding->cause.id, GT_CAUSE_DEVICE_ASSERT);
}

static const gt_finding *first_finding(const gt_case *tested, bool is_error)
{
    GT_EACH(const gt_finding, finding, tested->findings) {
        if (finding->is_error == is_error && (finding->site || is_fault(finding)))
            return finding;
    }
    return NULL;
}

static int rank_of(const gt_case *tested)
{
    return first_finding(tested, true)    ? 3
           : tested->status == GT_FAILED  ? 2
           : first_finding(tested, false) ? 1
                                          : 0;
}

/* One that is too slow for the simulator did run, and a debugger has no time limit. */
static bool has_run(const gt_case *tested)
{
    return tested->status <= GT_FAILED || tested->findings.count ||
           gt_text_equal(tested->cause.id, GT_CAUSE_SIM_TOO_SLOW) ||
           gt_text_equal(tested->cause.id, GT_CAUSE_SKIPPED_BY_TEST);
}

gt_suspect gt_suspect_choose(gt_cases cases)
{
    const gt_case *best = NULL;
    size_t count = 0;
    GT_EACH(gt_case *const, each, cases) {
        count += has_run(*each);
        if (has_run(*each) && (!best || rank_of(*each) > rank_of(best)))
            best = *each;
    }
    if (!best || (count > 1 && !rank_of(best)))
        return (gt_suspect){0};
    const gt_finding *error = first_finding(best, true);
    return (gt_suspect){best, error ? error : first_finding(best, false)};
}

/* The front ends may see a race's accesses in either order, and place a fault differently. */
static bool is_same(const gt_finding *a, const gt_finding *b)
{
    if (!gt_text_equal(a->cause.id, b->cause.id) || !a->site != !b->site)
        return false;
    if (!a->site)
        return true;
    return gt_text_equal(a->site->kernel, b->site->kernel) &&
           ((gt_text_equal(a->cause.file, b->cause.file) && a->cause.line == b->cause.line) ||
            (gt_text_equal(a->site->other_file, b->cause.file) &&
             a->site->other_line == b->cause.line));
}

const gt_finding *gt_suspect_find_again(gt_cases cases, const gt_finding *wanted)
{
    GT_EACH(gt_case *const, each, cases) {
        GT_EACH(const gt_finding, finding, (*each)->findings) {
            if (is_same(finding, wanted))
                return finding;
        }
    }
    return NULL;
}
