/* Any bytes as a file of rules, which is then applied to itself. */
#include "diagnose/explain.h"
#include "testing/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gt_arena *arena = gt_arena_open();
    gt_error err = {0};
    const char *file = gt_fuzz_file(data, size);
    gt_rules *rules = gt_rules_open((gt_strings){&file, 1, 1}, &err);
    if (rules)
        gt_explain_text(arena, rules, gt_arena_strndup(arena, (const char *)data, size));
    gt_rules_close(rules);
    gt_error_clear(&err);
    gt_arena_close(arena);
    return 0;
}
