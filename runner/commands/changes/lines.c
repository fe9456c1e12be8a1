#include "changes/lines.h"

#include "base/text.h"
#include "config/config.h"
#include "config/glob.h"

/* As for the whole project's figure, the last pattern that covers it decides. */
static bool counts(gt_arena *arena, const gt_coverage_rule *rule, const char *path)
{
    for (uint32_t i = rule->exclude.count; i-- > 0;) {
        gt_word pattern = rule->exclude.items[i];
        bool keeps = *pattern.text == '!';
        pattern.text += keeps;
        if (gt_glob_covers(arena, pattern, path))
            return keeps;
    }
    return !gt_text_starts_with(path, "../");
}

static gt_changed_file measure(gt_arena *arena, const gt_change *change, const gt_file_counts *file)
{
    gt_changed_file result = {.path = change->path};
    GT_EACH(const gt_line_range, range, change->lines) {
        for (uint32_t line = range->first; line < range->first + range->count; line++) {
            int64_t hits = gt_file_hits(file, line);
            result.totals.lines += hits != GT_NOT_CODE;
            result.totals.covered += hits > 0;
            if (hits == 0)
                GT_PUSH(arena, &result.missed, line);
            else if (hits > 0)
                GT_PUSH(arena, &result.ran, line);
        }
    }
    return result;
}

/* A header may have no code at all, so it is only missed along with kernels that could include it.
 */
static bool is_unmeasured(const gt_coverage *coverage, const char *path)
{
    if (gt_map_get(&coverage->merged.by_path, path))
        return gt_strings_contain(coverage->missing_kernels, path);
    return gt_config_language(path) != GT_NOT_SOURCE ||
           (gt_text_ends_with(path, ".cuh") && coverage->missing_kernels.count);
}

void gt_changed_lines_measure(gt_arena *arena, const gt_changes *changes,
                              const gt_coverage_rule *rule, gt_coverage *coverage)
{
    gt_changed_coverage *changed = &coverage->changed;
    GT_EACH(gt_change *const, each, changes->files) {
        const gt_change *change = *each;
        const gt_file_counts *file = gt_map_get(&coverage->merged.by_path, change->path);
        if (change->lines.count && is_unmeasured(coverage, change->path) &&
            counts(arena, rule, change->path))
            gt_strings_add(arena, &changed->unmeasured, change->path);
        gt_changed_file result = measure(arena, change, file);
        if (!result.totals.lines)
            continue;
        GT_PUSH(arena, &changed->files, result);
        changed->totals.lines += result.totals.lines;
        changed->totals.covered += result.totals.covered;
    }
}
