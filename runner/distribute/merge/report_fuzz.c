/* A results.json, read, merged and judged. */
#include "merge/merge.h"
#include "testing/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gt_arena *arena = gt_arena_open();
    gt_error err = {0};
    rename(gt_fuzz_file(data, size), "results.json");
    gt_report *report = gt_report_read(arena, ".", &err);
    gt_results merged;
    if (report && gt_merge(arena, (gt_reports){&report, 1, 1}, (gt_strings){0}, &merged, &err))
        gt_merge_judge(arena, &merged, (gt_strings){0}, &err);
    gt_error_clear(&err);
    gt_arena_close(arena);
    return 0;
}
