#include "changes/lines.h"

#include "base/text.h"
#include "changes/unreached.h"
#include "config/config.h"
#include "config/glob.h"
#include "machine/cuda_files.h"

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

/* Returns their missed lines, with counts of 0. */
static gt_line_counts add_unreached(gt_arena *arena, const gt_changes *changes,
                                    const gt_coverage_rule *rule, gt_coverage *coverage)
{
    gt_line_counts missed = {0};
    gt_unreached_kernels found = gt_unreached_find(arena, changes, coverage);
    GT_EACH(const gt_unreached, each, found) {
        if (!counts(arena, rule, each->kernel.path))
            continue;
        GT_PUSH(arena, &coverage->changed.unreached, each->kernel);
        GT_EACH(const uint32_t, line, each->missed)
            gt_line_counts_add(arena, &missed, each->kernel.path, *line, 0);
    }
    return missed;
}

static void add_measured(gt_arena *arena, const gt_change *change, const gt_coverage *coverage,
                         gt_line_counts *lines)
{
    const gt_file_counts *file = gt_map_get(&coverage->merged.by_path, change->path);
    GT_EACH(const gt_line_range, range, change->lines) {
        for (uint32_t line = range->first; line < range->first + range->count; line++) {
            if (gt_file_hits(file, line) != GT_NOT_CODE)
                gt_line_counts_add(arena, lines, change->path, line, gt_file_hits(file, line));
        }
    }
}

static void add_file(gt_arena *arena, const gt_file_counts *file, gt_changed_coverage *changed)
{
    gt_changed_file result = {file->path, .totals = gt_file_totals(file)};
    for (uint32_t line = 1; line < file->hits.count; line++) {
        if (gt_file_hits(file, line) == 0)
            GT_PUSH(arena, &result.missed, line);
        else if (gt_file_hits(file, line) > 0)
            GT_PUSH(arena, &result.ran, line);
    }
    GT_PUSH(arena, &changed->files, result);
    changed->totals.lines += result.totals.lines;
    changed->totals.covered += result.totals.covered;
}

/* A header may have no code at all, so it is only missed along with kernels that could include it.
 */
static bool is_unmeasured(const gt_coverage *coverage, const char *path)
{
    if (gt_map_get(&coverage->merged.by_path, path))
        return gt_strings_contain(coverage->missing_kernels, path);
    return gt_config_language(path) != GT_NOT_SOURCE || gt_is_triton_file(path) ||
           (gt_text_ends_with(path, ".cuh") && coverage->missing_kernels.count);
}

void gt_changed_lines_measure(gt_arena *arena, const gt_changes *changes,
                              const gt_coverage_rule *rule, bool has_sim, gt_coverage *coverage)
{
    gt_line_counts lines =
        has_sim ? add_unreached(arena, changes, rule, coverage) : (gt_line_counts){0};
    GT_EACH(gt_change *const, each, changes->files) {
        const gt_change *change = *each;
        if (change->lines.count && counts(arena, rule, change->path) &&
            is_unmeasured(coverage, change->path))
            gt_strings_add(arena, &coverage->changed.unmeasured, change->path);
        add_measured(arena, change, coverage, &lines);
    }
    GT_EACH(gt_file_counts *const, file, lines.files)
        add_file(arena, *file, &coverage->changed);
}
