/* The readers of record files and of Check's XML, and what is made of their transcripts. */
#include "adapters/tracker.h"
#include "testing/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gt_arena *arena = gt_arena_open();
    const char *path = gt_fuzz_file(data, size), *wanted;
    gt_target target = {.name.text = "t", .settings.framework = size % 2 ? "check" : "exit"};
    gt_unit unit = {&target, &target.settings, &(gt_inputs){.suite_source = NULL}, .kind = GT_CUDA};
    gt_job job = {.unit = &unit, .device = "cuda:0"};
    gt_ending ending = {.exit.code = (int)(size % 3)};

    gt_tracker *tracker = gt_tracker_open(arena, &job, 1);
    while (gt_tracker_next(tracker, &wanted)) {
        gt_transcript *transcript = gt_arena_alloc(arena, sizeof *transcript);
        gt_records_read(arena, path, transcript);
        if (size && data[0] == '<')
            gt_check_xml_read(arena, path, transcript);
        gt_tracker_take(tracker, transcript, &(gt_process_report){&ending, .output = ""});
    }
    gt_tracker_close(tracker, arena, "/", (gt_cause){0});
    gt_arena_close(arena);
    return 0;
}
