/* Sums line counts, and decides whether the sum stands for the whole project. */
#include "base/text.h"
#include "merge/parts.h"

#include <stdlib.h>
#include <string.h>

/* A checkout on Windows may end its lines differently. */
static bool is_same_text(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, "\r");
        b += strspn(b, "\r");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

/* Counts for two versions of a file cannot be summed. Returns a message if there are two, or
 * NULL. */
static const char *find_other_text(gt_arena *arena, gt_reports reports)
{
    gt_map holders = {0};
    GT_EACH(gt_report *const, report, reports) {
        GT_EACH(gt_line_counts *const, counts, (*report)->results.coverage.devices) {
            GT_EACH(gt_file_counts *const, file, (*counts)->files) {
                const char *path = (*file)->path, *text = gt_map_get(&(*report)->sources, path);
                const gt_report *first = gt_map_get(&holders, path);
                if (text && !first)
                    gt_map_put(arena, &holders, path, *report);
                else if (text && !is_same_text(text, gt_map_get(&first->sources, path)))
                    return gt_format(arena, "%s was not the same for '%s' and for '%s'", path,
                                     first->dir, (*report)->dir);
            }
        }
    }
    return NULL;
}

static void keep_source(gt_arena *arena, gt_map *sources, gt_reports reports, const char *path)
{
    for (uint32_t i = 0; path && i < reports.count && !gt_map_get(sources, path); i++) {
        const char *text = gt_map_get(&reports.items[i]->sources, path);
        if (text)
            gt_map_put(arena, sources, path, text);
    }
}

static const gt_map *gather_sources(gt_arena *arena, gt_reports reports, const gt_results *merged)
{
    gt_map *sources = gt_arena_alloc(arena, sizeof *sources);
    GT_EACH(gt_file_counts *const, file, merged->coverage.merged.files)
        keep_source(arena, sources, reports, (*file)->path);
    GT_EACH(gt_case *const, each, merged->cases) {
        keep_source(arena, sources, reports, (*each)->cause.file);
        GT_EACH(const gt_finding, finding, (*each)->findings)
            keep_source(arena, sources, reports, finding->cause.file);
    }
    return sources;
}

static int compare_counts(const void *a, const void *b)
{
    return gt_device_compare((*(gt_line_counts *const *)a)->device,
                             (*(gt_line_counts *const *)b)->device);
}

static void sum_counts(gt_arena *arena, gt_reports reports, gt_coverage *coverage)
{
    GT_EACH(gt_report *const, report, reports) {
        GT_EACH(gt_line_counts *const, counts, (*report)->results.coverage.devices)
            gt_line_counts_add_all(arena, gt_coverage_device(arena, coverage, (*counts)->device),
                                   *counts);
    }
    if (coverage->devices.count)
        qsort(coverage->devices.items, coverage->devices.count, sizeof *coverage->devices.items,
              compare_counts);
    gt_coverage_merge(arena, coverage);
}

static void add_unmeasured(gt_arena *arena, const gt_coverage *coverage, gt_strings paths,
                           gt_strings *to)
{
    GT_EACH(const char *, path, paths) {
        if (!gt_map_get(&coverage->merged.by_path, *path))
            gt_strings_add_new(arena, to, *path);
    }
}

static bool is_measured_on_sim(const gt_coverage *coverage, const char *path)
{
    GT_EACH(gt_line_counts *const, counts, coverage->devices) {
        if (strcmp((*counts)->device, "sim") == 0)
            return gt_map_get(&(*counts)->by_path, path) != NULL;
    }
    return false;
}

static void add_missing_kernels(gt_arena *arena, gt_reports reports, gt_coverage *coverage)
{
    GT_EACH(gt_report *const, report, reports) {
        GT_EACH(const char *, path, (*report)->results.coverage.missing_kernels) {
            if (!is_measured_on_sim(coverage, *path))
                gt_strings_add_new(arena, &coverage->missing_kernels, *path);
        }
    }
}

static bool is_known(const gt_changed_coverage *changed, const gt_changed_kernel *kernel)
{
    GT_EACH(const gt_changed_kernel, known, changed->unreached) {
        if (known->first == kernel->first && strcmp(known->path, kernel->path) == 0 &&
            gt_text_equal(known->name, kernel->name))
            return true;
    }
    return false;
}

static bool is_in_unused_kernel(const gt_coverage *coverage, const char *path, uint32_t line)
{
    GT_EACH(const gt_changed_kernel, kernel, coverage->changed.unreached) {
        if (kernel->first <= line && line <= kernel->last && strcmp(kernel->path, path) == 0)
            return gt_coverage_is_kernel_unused(coverage, kernel);
    }
    return false;
}

/* Marks in `lines` those that any report found changed. */
static void add_changes(gt_arena *arena, const gt_changed_coverage *more, gt_coverage *coverage,
                        gt_line_counts *lines)
{
    gt_changed_coverage *changed = &coverage->changed;
    if (!changed->since)
        *changed = (gt_changed_coverage){more->since, more->base, .gate = GT_GATE_NONE};
    if (!gt_text_equal(changed->base, more->base))
        changed->partial = "the reports count changes from different commits";
    changed->has_min |= more->has_min;
    changed->min = more->min > changed->min ? more->min : changed->min;
    add_unmeasured(arena, coverage, more->unmeasured, &changed->unmeasured);
    GT_EACH(const char *const, path, more->unmeasured) {
        if (gt_strings_contain(coverage->missing_kernels, *path))
            gt_strings_add_new(arena, &changed->unmeasured, *path);
    }
    GT_EACH(const gt_changed_kernel, kernel, more->unreached) {
        if (gt_coverage_kernel_hits(coverage, kernel) <= 0 && !is_known(changed, kernel))
            GT_PUSH(arena, &changed->unreached, *kernel);
    }
    GT_EACH(const gt_changed_file, file, more->files) {
        const gt_file_counts *counts = gt_map_get(&coverage->merged.by_path, file->path);
        for (uint32_t i = 0; i < file->missed.count + file->ran.count; i++) {
            uint32_t line = i < file->missed.count ? file->missed.items[i]
                                                   : file->ran.items[i - file->missed.count];
            int64_t hits = gt_file_hits(counts, line);
            if (hits != GT_NOT_CODE || is_in_unused_kernel(coverage, file->path, line))
                gt_line_counts_add(arena, lines, file->path, line, hits > 0);
        }
    }
}

static void measure_changes(gt_arena *arena, const gt_line_counts *lines,
                            gt_changed_coverage *changed)
{
    changed->totals = gt_line_counts_totals(lines);
    GT_EACH(gt_file_counts *const, each, lines->files) {
        gt_changed_file file = {(*each)->path, .totals = gt_file_totals(*each)};
        for (uint32_t line = 1; line < (*each)->hits.count; line++) {
            if (gt_file_hits(*each, line) == 0)
                GT_PUSH(arena, &file.missed, line);
            else if (gt_file_hits(*each, line) > 0)
                GT_PUSH(arena, &file.ran, line);
        }
        GT_PUSH(arena, &changed->files, file);
    }
}

/* Why the run that `member` is a shard of, or is, could not be judged by itself; or NULL. */
static const char *why_partial(gt_origins all, const gt_origin *member, bool of_changes)
{
    GT_EACH(const gt_origin, each, all) {
        const char *reason = of_changes ? each->changed_partial : each->partial;
        if (reason && gt_origins_go_together(each, member))
            return reason;
    }
    return NULL;
}

/* One complete run is enough to judge the gate: the others can only add coverage. */
static const char *why_all_partial(gt_origins all, bool of_changes)
{
    GT_EACH(const gt_origin, each, all) {
        if (!why_partial(all, each, of_changes))
            return NULL;
    }
    return why_partial(all, all.items, of_changes);
}

/* Beside a whole run, it does not matter that a partial one could not be measured. */
static const char *find_problem(gt_arena *arena, const gt_results *merged)
{
    GT_EACH(const gt_origin, each, merged->origins) {
        if (each->coverage_problem && (merged->partial || !each->partial))
            return gt_format(arena, "on %s, %s", each->platform, each->coverage_problem);
    }
    return NULL;
}

void gt_merge_coverage(gt_arena *arena, gt_reports reports, gt_results *merged)
{
    gt_coverage *coverage = &merged->coverage;
    gt_line_counts changed_lines = {0};
    merged->partial = why_all_partial(merged->origins, false);
    coverage->root = ".";
    coverage->problem = find_other_text(arena, reports);
    if (coverage->problem) {
        /* So that a later merge, which gets no counts from this one, knows why. */
        GT_EACH(gt_origin, each, merged->origins)
            each->coverage_problem = coverage->problem;
    } else {
        sum_counts(arena, reports, coverage);
        coverage->problem = find_problem(arena, merged);
    }
    add_missing_kernels(arena, reports, coverage);
    GT_EACH(gt_report *const, report, reports) {
        const gt_coverage *more = &(*report)->results.coverage;
        coverage->has_min |= more->has_min;
        coverage->min = more->min > coverage->min ? more->min : coverage->min;
        add_unmeasured(arena, coverage, more->unmeasured, &coverage->unmeasured);
    }
    GT_EACH(gt_report *const, report, reports) {
        if ((*report)->results.coverage.changed.since)
            add_changes(arena, &(*report)->results.coverage.changed, coverage, &changed_lines);
    }
    measure_changes(arena, &changed_lines, &coverage->changed);
    if (coverage->changed.since && !coverage->changed.partial)
        coverage->changed.partial = why_all_partial(merged->origins, true);
    coverage->sources = gather_sources(arena, reports, merged);
}
