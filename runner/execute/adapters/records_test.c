#include "adapters/process.h"
#include "base/text.h"
#include "record/record.h"
#include "testing/unit.h"

#include <string.h>

static gt_transcript read_text(const char *text)
{
    gt_transcript transcript = {0};
    gt_test_write("record", text);
    gt_records_read(gt_test_arena, "record", &transcript);
    return transcript;
}

static const char *written(const char *name, const char *message)
{
    gt_record record;
    gt_record_start(&record, "begin");
    gt_record_text(&record, "name", name);
    gt_record_number(&record, "line", -12);
    gt_record_text(&record, "message", message);
    gt_record_text(&record, "file", message);
    return gt_format(gt_test_arena, "%.*s}\n", (int)record.length, record.line);
}

GT_TEST(what_is_written_is_read_back)
{
    const char *pieces[] = {"a", "\"", "\\", "\n", "\001", "é", "}", NULL};
    for (int i = 0; i < 200; i++) {
        const char *name = gt_test_random_text(pieces, 9);
        gt_transcript transcript = read_text(written(name, NULL));
        ck_assert_ptr_null(transcript.outside_failure);
        ck_assert_str_eq(transcript.attempts.items[0]->name, name);
        ck_assert_int_eq(transcript.attempts.items[0]->line, -12);
    }
}

GT_TEST(a_long_or_invalid_text_still_gives_a_valid_record)
{
    char *message = gt_arena_alloc(gt_test_arena, 20001);
    memset(message, '\n', 20000);
    gt_transcript transcript =
        read_text(gt_text_replace(gt_test_arena, written("\xff", message), "begin", "failure"));
    ck_assert_ptr_null(transcript.outside_failure);
    GT_ASSERT_CONTAINS(transcript.outside.first_failure.message, "\n...");
}

GT_TEST(damage_is_noticed_and_the_rest_is_kept)
{
    gt_transcript transcript =
        read_text("{\"v\":1,\"kind\":\"later\"}\n{\"v\":1,\"kind\":\"launch\"}\n{\"v\":1,\"ki");
    GT_ASSERT_CONTAINS(transcript.outside_failure, "line 3");
    ck_assert_int_eq(transcript.outside.launches, 1);
    ck_assert_ptr_nonnull(read_text("{\"v\":2,\"kind\":\"launch\"}\n").outside_failure);
    ck_assert_ptr_nonnull(
        read_text("{\"v\":1,\"kind\":\"end\",\"status\":\"passed\"}\n").outside_failure);
}

GT_TEST(each_worker_may_be_in_a_case_at_the_time_limit)
{
    gt_test_write("record.0", written("a", NULL));
    gt_test_write("record.1", written("b", NULL));
    gt_transcript transcript = read_text("");
    gt_process_report report = {.ending = &(gt_ending){.timed_out = true}, .output = ""};
    ck_assert_uint_eq(gt_process_conclude(gt_test_arena, &transcript, &report).outside.count, 0);
    ck_assert_uint_eq(transcript.attempts.count, 2);
    GT_EACH(gt_attempt *, attempt, transcript.attempts)
        ck_assert_str_eq((*attempt)->facts.items[0].cause.id, "timeout");
    gt_records_remove(gt_test_arena, "record");
    ck_assert_uint_eq(read_text("").attempts.count, 0);
}
