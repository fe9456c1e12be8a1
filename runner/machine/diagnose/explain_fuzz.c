/* Any bytes as a log, under the built-in rules. */
#include "diagnose/explain.h"
#include "testing/fuzz.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static gt_rules *rules;
    gt_arena *arena = gt_arena_open();
    if (!rules && !(rules = gt_rules_open(gt_rules_built_in(arena, GT_RULES_DIR), &(gt_error){0})))
        abort();
    gt_explainer *explainer = gt_explainer_open(rules);
    /* Now and then often enough to fill several pages. */
    for (int round = size % 64 == 1 ? 200 : 1; round > 0; round--)
        gt_explainer_add(explainer, (const char *)data, size);
    gt_explainer_close(explainer, arena);
    gt_arena_close(arena);
    return 0;
}
