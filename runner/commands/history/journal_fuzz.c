#include "history/journal_file.h"
#include "history/trends.h"
#include "testing/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gt_journal journal = {.arena = gt_arena_open()};
    gt_error err = {0};
    if (gt_journal_load(&journal, gt_fuzz_file(data, size), "none", &err)) {
        gt_journal_record(&journal, &(gt_results){0}, 0);
        gt_trends_find(journal.arena, &journal);
        gt_journal_save(&journal, "saved", &err);
    }
    gt_error_clear(&err);
    gt_arena_close(journal.arena);
    return 0;
}
