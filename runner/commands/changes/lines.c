#include "changes/lines.h"

#include "base/path.h"
#include "base/text.h"
#include "changes/kernels.h"
#include "config/config.h"
#include "config/glob.h"
#include "platform/fs.h"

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

static bool touches(const gt_change *change, const gt_kernel_text *kernel)
{
    GT_EACH(const gt_line_range, range, change->lines) {
        if (range->first <= kernel->last && range->first + range->count > kernel->first)
            return true;
    }
    return false;
}

/* Adds the lines of the kernels that no target uses to `unused`, with counts of 0. */
static void find_unreached(gt_arena *arena, const gt_change *change, gt_coverage *coverage,
                           gt_line_counts *unused)
{
    bool is_source =
        gt_config_language(change->path) != GT_NOT_SOURCE || gt_path_is_header(change->path);
    const char *text =
        is_source && gt_fs_is_file(change->path) ? gt_fs_read_text(arena, change->path) : NULL;
    gt_kernel_texts kernels = gt_kernels_find(arena, text ? text : "");
    GT_EACH(const gt_kernel_text, each, kernels) {
        gt_changed_kernel kernel = {change->path, each->name, each->first, each->last};
        if (!touches(change, each) || gt_coverage_kernel_hits(coverage, &kernel) > 0)
            continue;
        GT_PUSH(arena, &coverage->changed.unreached, kernel);
        if (!gt_coverage_is_kernel_unused(coverage, &kernel))
            continue;
        GT_EACH(const uint32_t, line, each->code_lines)
            gt_line_counts_add(arena, unused, change->path, *line, 0);
    }
}

static gt_changed_file measure(gt_arena *arena, const gt_change *change, const gt_file_counts *file,
                               const gt_file_counts *unused)
{
    gt_changed_file result = {.path = change->path};
    GT_EACH(const gt_line_range, range, change->lines) {
        for (uint32_t line = range->first; line < range->first + range->count; line++) {
            int64_t hits = gt_file_hits(unused, line) == 0 ? 0 : gt_file_hits(file, line);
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
                              const gt_coverage_rule *rule, bool has_sim, gt_coverage *coverage)
{
    gt_changed_coverage *changed = &coverage->changed;
    GT_EACH(gt_change *const, each, changes->files) {
        const gt_change *change = *each;
        const gt_file_counts *file = gt_map_get(&coverage->merged.by_path, change->path);
        gt_line_counts unused = {0};
        if (change->lines.count && counts(arena, rule, change->path)) {
            if (is_unmeasured(coverage, change->path))
                gt_strings_add(arena, &changed->unmeasured, change->path);
            if (has_sim)
                find_unreached(arena, change, coverage, &unused);
        }
        gt_changed_file result =
            measure(arena, change, file, gt_map_get(&unused.by_path, change->path));
        if (!result.totals.lines)
            continue;
        GT_PUSH(arena, &changed->files, result);
        changed->totals.lines += result.totals.lines;
        changed->totals.covered += result.totals.covered;
    }
}
