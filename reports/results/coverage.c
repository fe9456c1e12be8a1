#include "results/coverage.h"

#include "base/path.h"

#include <stdlib.h>
#include <string.h>

const char *const gt_gate_names[] = {"none", "passed", "failed", "not-judged"};

void gt_line_counts_add(gt_arena *arena, gt_line_counts *counts, const char *path, uint32_t line,
                        int64_t hits)
{
    gt_file_counts *file = gt_map_get(&counts->by_path, path);
    if (!file) {
        file = gt_arena_alloc(arena, sizeof *file);
        file->path = gt_arena_strdup(arena, path);
        gt_map_put(arena, &counts->by_path, file->path, file);
        GT_PUSH(arena, &counts->files, file);
    }
    while (file->hits.count <= line)
        GT_PUSH(arena, &file->hits, GT_NOT_CODE);
    int64_t *sum = &file->hits.items[line];
    *sum = *sum == GT_NOT_CODE ? hits : *sum > INT64_MAX - hits ? INT64_MAX : *sum + hits;
}

static int compare_files(const void *a, const void *b)
{
    return strcmp((*(gt_file_counts *const *)a)->path, (*(gt_file_counts *const *)b)->path);
}

static void sort_files(gt_line_counts *counts)
{
    if (counts->files.count > 1)
        qsort(counts->files.items, counts->files.count, sizeof *counts->files.items, compare_files);
}

void gt_line_counts_add_all(gt_arena *arena, gt_line_counts *counts, const gt_line_counts *more)
{
    GT_EACH(gt_file_counts *const, file, more->files) {
        for (uint32_t line = 1; line < (*file)->hits.count; line++) {
            int64_t hits = gt_file_hits(*file, line);
            if (hits != GT_NOT_CODE)
                gt_line_counts_add(arena, counts, (*file)->path, line, hits);
        }
    }
}

gt_line_counts *gt_coverage_device(gt_arena *arena, gt_coverage *coverage, const char *device)
{
    GT_EACH(gt_line_counts *, known, coverage->devices) {
        if (strcmp((*known)->device, device) == 0)
            return *known;
    }
    gt_line_counts *counts = gt_arena_alloc(arena, sizeof *counts);
    counts->device = device;
    GT_PUSH(arena, &coverage->devices, counts);
    return counts;
}

void gt_coverage_merge(gt_arena *arena, gt_coverage *coverage)
{
    GT_EACH(gt_line_counts *const, device, coverage->devices) {
        sort_files(*device);
        gt_line_counts_add_all(arena, &coverage->merged, *device);
    }
    sort_files(&coverage->merged);
}

gt_strings gt_coverage_host_only(gt_arena *arena, const gt_coverage *coverage)
{
    gt_strings paths = {0};
    GT_EACH(const char *const, path, coverage->missing_kernels) {
        if (!gt_strings_contain(coverage->unmeasured, *path))
            gt_strings_add(arena, &paths, *path);
    }
    return paths;
}

int64_t gt_file_hits(const gt_file_counts *file, uint32_t line)
{
    return file && line < file->hits.count ? file->hits.items[line] : GT_NOT_CODE;
}

gt_line_totals gt_file_totals(const gt_file_counts *file)
{
    gt_line_totals totals = {0};
    for (uint32_t line = 1; file && line < file->hits.count; line++) {
        totals.lines += gt_file_hits(file, line) != GT_NOT_CODE;
        totals.covered += gt_file_hits(file, line) > 0;
    }
    return totals;
}

gt_line_totals gt_line_counts_totals(const gt_line_counts *counts)
{
    gt_line_totals totals = {0};
    GT_EACH(gt_file_counts *const, file, counts->files) {
        gt_line_totals more = gt_file_totals(*file);
        totals.lines += more.lines;
        totals.covered += more.covered;
    }
    return totals;
}

double gt_line_percent(gt_line_totals totals)
{
    if (!totals.lines)
        return 0;
    size_t tenths = (1000 * totals.covered + totals.lines / 2) / totals.lines;
    return (double)(tenths == 1000 && totals.covered < totals.lines ? 999 : tenths) / 10;
}

int64_t gt_coverage_kernel_hits(const gt_coverage *coverage, const gt_changed_kernel *kernel)
{
    const gt_file_counts *file = gt_map_get(&coverage->merged.by_path, kernel->path);
    int64_t most = GT_NOT_CODE;
    for (uint32_t line = kernel->first; file && line <= kernel->last && line < file->hits.count;
         line++)
        most = gt_file_hits(file, line) > most ? gt_file_hits(file, line) : most;
    return most;
}

static bool may_hold(gt_strings left_out, const char *path)
{
    return gt_path_is_header(path) ? left_out.count > 0 : gt_strings_contain(left_out, path);
}

bool gt_coverage_is_kernel_unused(const gt_coverage *coverage, const gt_changed_kernel *kernel)
{
    bool is_on_sim = false, is_on_gpu = false;
    GT_EACH(gt_line_counts *const, counts, coverage->devices) {
        bool has_file = gt_map_get(&(*counts)->by_path, kernel->path);
        is_on_sim |= has_file && strcmp((*counts)->device, "sim") == 0;
        is_on_gpu |= has_file && strncmp((*counts)->device, "cuda", strlen("cuda")) == 0;
    }
    return gt_coverage_kernel_hits(coverage, kernel) == GT_NOT_CODE && (is_on_sim || !is_on_gpu) &&
           !may_hold(coverage->missing_kernels, kernel->path) &&
           !may_hold(coverage->unmeasured, kernel->path);
}
