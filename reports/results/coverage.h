/* Line counts, for each device and merged. */
#pragma once

#include "base/list.h"
#include "base/map.h"

enum { GT_NOT_CODE = -1, GT_LAST_LINE = 10000000 };

typedef struct {
    const char *path;      /* from the project root */
    GT_LIST(int64_t) hits; /* by line number, from 1; GT_NOT_CODE for a line without code */
} gt_file_counts;

/* A zeroed one is empty. */
typedef struct {
    const char *device; /* NULL for the merged counts */
    GT_LIST(gt_file_counts *) files;
    gt_map by_path;
} gt_line_counts;

typedef struct {
    size_t covered, lines;
} gt_line_totals;

typedef enum { GT_GATE_NONE, GT_GATE_PASSED, GT_GATE_FAILED, GT_GATE_NOT_JUDGED } gt_gate;
/* "none", "passed", "failed", "not-judged". */
extern const char *const gt_gate_names[];

typedef struct {
    const char *path;
    gt_line_totals totals;
    GT_LIST(uint32_t) missed; /* the numbers of the lines that did not run */
    GT_LIST(uint32_t) ran;    /* and of the others */
} gt_changed_file;

typedef struct {
    const char *path, *name;
    uint32_t first, last; /* its lines */
} gt_changed_kernel;

/* The lines of code that are new since a commit. */
typedef struct {
    const char *since;   /* as the user named it; NULL if the run was not asked for this */
    const char *base;    /* the commit */
    const char *partial; /* why some of their tests did not run, or NULL */
    GT_LIST(gt_changed_file) files;
    gt_line_totals totals;
    gt_strings unmeasured;                /* changed sources with no coverage data */
    GT_LIST(gt_changed_kernel) unreached; /* the changed kernels that no test ran */
    bool has_min;
    double min;
    gt_gate gate;
    const char *gate_reason;
} gt_changed_coverage;

typedef struct {
    const char *root;      /* the absolute folder that paths start from */
    const gt_map *sources; /* by path, the text of the files that reports may show; may be NULL */
    GT_LIST(gt_line_counts *) devices;
    gt_line_counts merged;
    gt_strings unmeasured;      /* sources that ran on no device; not in the totals */
    gt_strings missing_kernels; /* CUDA sources that `sim` should have measured */
    const char *problem;        /* why coverage could not be measured, or NULL */
    bool has_min;
    double min;
    gt_gate gate;
    const char *gate_reason; /* why it is not judged */
    gt_changed_coverage changed;
} gt_coverage;

/* What one coverage report shows. */
typedef struct {
    const gt_coverage *coverage;
    const gt_line_counts *counts; /* of one device, or the merged ones */
    const gt_file_counts *file;   /* for the page of one file */
    int64_t timestamp;            /* seconds since 1970 */
} gt_coverage_view;

void gt_line_counts_add(gt_arena *arena, gt_line_counts *counts, const char *path, uint32_t line,
                        int64_t hits);
void gt_line_counts_add_all(gt_arena *arena, gt_line_counts *counts, const gt_line_counts *more);
/* Returns the device's counts, and creates them if needed. */
gt_line_counts *gt_coverage_device(gt_arena *arena, gt_coverage *coverage, const char *device);
/* Fills `merged` from `devices`, and sorts all files by path. */
void gt_coverage_merge(gt_arena *arena, gt_coverage *coverage);

/* The `missing_kernels` that are not `unmeasured`: a GPU has measured their host code. */
gt_strings gt_coverage_host_only(gt_arena *arena, const gt_coverage *coverage);

/* The highest count among the kernel's lines, or GT_NOT_CODE if no compiler has seen it. */
int64_t gt_coverage_kernel_hits(const gt_coverage *coverage, const gt_changed_kernel *kernel);
/* Whether it has no counts only because no target uses it, and not because one that may use it went
 * unmeasured. Its changed lines then count as missed. */
bool gt_coverage_is_kernel_unused(const gt_coverage *coverage, const gt_changed_kernel *kernel);

/* `file` may be NULL. */
int64_t gt_file_hits(const gt_file_counts *file, uint32_t line);
gt_line_totals gt_file_totals(const gt_file_counts *file);
gt_line_totals gt_line_counts_totals(const gt_line_counts *counts);
/* To one decimal. It is 100 only if every line is covered, and 0 if there are no lines. */
double gt_line_percent(gt_line_totals totals);
