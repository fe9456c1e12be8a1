#include "text/comparison.h"

static const gt_change_group kinds[GT_CHANGES] = {
    [GT_NEWLY_FAILED] = {"Newly failed", .style = GT_BAD},
    [GT_NEWLY_SKIPPED] = {"Newly skipped", .style = GT_WARN},
    [GT_FIXED] = {"Fixed", .style = GT_GOOD},
    [GT_SLOWER] = {"Slower", .style = GT_WARN},
    [GT_NEW] = {"New", .style = GT_DIM},
};

static gt_change_entry describe(gt_arena *arena, const gt_case *changed, uint32_t index)
{
    const char *cause = changed->status == GT_PASSED ? NULL : changed->cause.id;
    const char *detail = changed->change_detail;
    return (gt_change_entry){gt_format(arena, "%s on %s", gt_case_full_name(arena, changed),
                                       gt_column_label(arena, changed->platform, changed->device)),
                             cause && detail ? gt_format(arena, "%s; %s", cause, detail)
                             : cause         ? cause
                                             : detail,
                             index};
}

gt_change_groups gt_comparison_group(gt_arena *arena, const gt_results *results, size_t most)
{
    gt_change_groups groups = {0};
    for (gt_case_change change = GT_NEWLY_FAILED; change < GT_CHANGES; change++) {
        gt_change_group group = kinds[change];
        for (uint32_t i = 0; i < results->cases.count; i++) {
            if (results->cases.items[i]->change == change && group.count++ < most)
                GT_PUSH(arena, &group.first, describe(arena, results->cases.items[i], i));
        }
        if (group.count)
            GT_PUSH(arena, &groups, group);
    }
    gt_change_group gone = {"Gone", .style = GT_WARN};
    GT_EACH(const char *const, name, results->baseline.gone) {
        if (gone.count++ < most)
            GT_PUSH(arena, &gone.first, (gt_change_entry){*name, .index = -1});
    }
    if (gone.count)
        GT_PUSH(arena, &groups, gone);
    return groups;
}

const char *gt_comparison_heading(gt_arena *arena, const gt_baseline *baseline)
{
    return gt_format(arena, "Compared with %s%s%s", baseline->dir,
                     baseline->commit ? gt_format(arena, " (%.10s)", baseline->commit) : "",
                     baseline->is_partial ? ", a run of only part of the project" : "");
}
