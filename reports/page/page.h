/* index.html (docs/reference/report-page.md). What a reader needs first is written as HTML, so it
 * shows without scripts. script/ builds the table, heat maps and the rest from the page's data. */
#pragma once

#include "page/excerpts.h"
#include "results/verdict.h"

typedef struct {
    gt_device device;
    const char *label;
    gt_totals totals;
    size_t idle; /* passes that launched no kernel */
} gt_page_column;

typedef struct {
    FILE *out;
    gt_arena *arena;
    const gt_results *results;
    gt_verdict verdict;
    GT_LIST(gt_page_column) columns;
    uint32_t *column_of; /* for each case but the checks */
    gt_excerpts excerpts;
} gt_page;

/* Whether it passed on `sim` or a GPU without launching a kernel. */
static inline bool gt_case_is_idle(const gt_case *tested)
{
    return tested->status == GT_PASSED && tested->launches == 0;
}

/* "Passed", "Failed", "Incomplete" and so on. */
const char *gt_page_verdict_word(const gt_page *page);
/* What kind of device a column is, in a few words. */
const char *gt_page_describe_device(gt_arena *arena, const gt_device *device);

/* The parts, in their order on the page. */
void gt_page_write_overview(gt_page *page);
void gt_page_write_changes(gt_page *page);
void gt_page_write_causes(gt_page *page);
void gt_page_write_accepted(gt_page *page);
void gt_page_write_targets(gt_page *page);
void gt_page_write_coverage(gt_page *page);
void gt_page_write_machine(gt_page *page);
void gt_page_write_data(gt_page *page);
