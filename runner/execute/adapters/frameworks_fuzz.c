/* The readers of TAP, JUnit, GoogleTest's output and Catch2's XML, in runs and in listings. */
#include "adapters/adapter.h"
#include "testing/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const gt_adapter *const adapters[] = {&gt_tap_adapter, &gt_junit_adapter, &gt_gtest_adapter,
                                          &gt_catch2_adapter};
    gt_arena *arena = gt_arena_open();
    const char *path = gt_fuzz_file(data, size);
    for (size_t i = 0; i < 2 * GT_COUNT(adapters); i++) {
        gt_invocation invocation = {arena,           NULL,         i % 2 ? "" : NULL, path, path,
                                    (int)(size % 2), .printed = ""};
        gt_transcript transcript = {0};
        adapters[i / 2]->read(&invocation, &transcript);
        gt_transcript_attribute(arena, &transcript, true);
        /* This reads every string, and so shows one that did not outlast its reader. */
        GT_EACH(gt_attempt *, attempt, transcript.attempts)
            gt_case_copy(
                arena, &(gt_case){.output = (*attempt)->output, .facts = (*attempt)->stated}, "/");
    }
    gt_arena_close(arena);
    return 0;
}
