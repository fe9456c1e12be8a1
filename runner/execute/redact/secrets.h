/* Keeps the values of environment variables out of reports, which are uploaded and passed around.
 * Each is written as ${NAME}. docs/reference/reports.md says which variables count. */
#pragma once

#include "results/results.h"

typedef struct {
    const char *value, *mask;
    bool is_credential; /* by its name; otherwise the YAML only expands it */
} gt_secret;
typedef GT_LIST(gt_secret) gt_secrets;

/* Those in our own environment, the longest first. */
gt_secrets gt_secrets_find(gt_arena *arena, gt_strings yaml_files);

/* Returns `text` itself, which may be NULL, if it holds none. */
const char *gt_secrets_mask(gt_arena *arena, gt_secrets secrets, const char *text);
/* Replaces the cases by masked copies. */
void gt_secrets_mask_results(gt_arena *arena, gt_secrets secrets, gt_results *results);
