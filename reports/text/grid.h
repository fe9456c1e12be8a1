/* The device table as data: a row for each target, and in it a cell for each device. */
#pragma once

#include "text/console.h"

typedef struct {
    gt_totals totals;
    size_t idle; /* passes that launched no kernel */
} gt_cell;

typedef struct {
    const char *name;
    gt_cell *cells; /* in the order of the results' devices */
} gt_row;
typedef GT_LIST(gt_row) gt_rows;

/* With more than `most` targets, only those that failed get a row, and a last one sums up the
 * rest. */
gt_rows gt_grid_rows(gt_arena *arena, const gt_results *results, size_t most);
/* Such as "5 passed". A '*' marks passes that launched no kernel. */
const char *gt_grid_cell_text(gt_arena *arena, const gt_console *console, const gt_cell *cell,
                              gt_style *style);
/* The sentence that explains the '*', or NULL if no cell has one. */
const char *gt_grid_idle_note(gt_arena *arena, const gt_results *results, gt_rows rows);
