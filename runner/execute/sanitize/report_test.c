#include "sanitize/report.h"
#include "testing/unit.h"

#include <string.h>

/* In pieces, as a pipe gives it. */
static gt_sanitizer_report read_text(const char *text)
{
    gt_strings dirs = {0};
    gt_strings_add(gt_test_arena, &dirs, "src");
    gt_sanitizer_reader *reader = gt_sanitizer_open(gt_test_arena, dirs);
    for (size_t left = strlen(text), piece; left; text += piece, left -= piece) {
        piece = 1 + gt_test_random(left < 50 ? (uint32_t)left : 50);
        gt_sanitizer_add(reader, text, piece);
    }
    return gt_sanitizer_close(reader);
}

static gt_sanitizer_report read_recording(const char *name)
{
    return read_text(
        gt_test_read(gt_format(gt_test_arena, GT_SOURCE_DIR "/fixtures/sanitizer/%s.txt", name)));
}

GT_TEST(each_recording_from_a_gpu_gives_its_cause_and_line)
{
    static const struct {
        const char *name, *id;
        int line;
    } expected[] = {
        {"block_maxima.memcheck", "global-oob", 24},
        {"box_filter_halo.memcheck", "shared-oob", 23},
        {"column_totals.initcheck", "uninit-read", 21},
        {"dense_layer_forward.memcheck", "host-pointer", 21},
        {"first_occurrence_search.memcheck", "leak", 0},
        {"gather_with_workspace.memcheck", "misaligned", 15},
        {"gemm_square_tiles.racecheck", "shared-race", 25},
        {"growable_array_sum.memcheck", "global-oob", 32}, /* the tool forgets what was freed */
        {"outer_product_table.memcheck", "unchecked-launch", 0},
        {"row_mean_variance.racecheck", "shared-race", 16},
        {"row_sums_vectorized.memcheck", "misaligned", 23},
        {"score_distribution.memcheck", "shared-oob", 13},
        {"sorted_order_check.memcheck", "host-pointer", 18},
        {"stereo_mid_side.synccheck", "barrier-divergence", 15},
        {"trapezoid_areas.memcheck", "global-oob", 19},
    };
    for (size_t i = 0; i < GT_COUNT(expected); i++) {
        gt_sanitizer_report report = read_recording(expected[i].name);
        ck_assert_msg(!report.tool_error && report.findings.count, "%s", expected[i].name);
        const gt_finding *first = report.findings.items;
        ck_assert_str_eq(first->cause.id, expected[i].id);
        ck_assert_int_eq(first->cause.line, expected[i].line);
        ck_assert(first->is_error == (strcmp(expected[i].id, "leak") != 0));
    }
}

GT_TEST(a_clean_run_has_no_finding)
{
    gt_sanitizer_report report = read_recording("clean.memcheck");
    ck_assert_uint_eq(report.findings.count, 0);
    ck_assert_ptr_null(report.tool_error);
}

GT_TEST(repeats_are_counted_at_the_users_file)
{
    gt_test_write("src/score_distribution.cu", "");
    gt_sanitizer_report report = read_recording("score_distribution.memcheck");
    ck_assert_uint_eq(report.findings.count, 1);
    ck_assert_str_eq(report.findings.items->cause.file, "src/score_distribution.cu");
    GT_ASSERT_CONTAINS(report.findings.items->cause.message, "by thread (27,0,0) in block (2,0,0)");
    GT_ASSERT_CONTAINS(report.findings.items->cause.message, "and 2 more like it");
}

GT_TEST(a_launch_whose_error_is_read_is_no_finding)
{
    gt_sanitizer_report report = read_text(
        "no newline========= Program hit X (error 1) on CUDA API call to cudaLaunchKernel.\n"
        "========= Program hit X (error 1) on CUDA API call to cudaGetLastError.\n"
        "========= ERROR SUMMARY: 2 errors\n");
    ck_assert_uint_eq(report.findings.count, 0);
    ck_assert_ptr_null(report.tool_error);
}

GT_TEST(a_tool_that_did_not_do_its_work_is_a_tool_error)
{
    GT_ASSERT_CONTAINS(read_text("========= COMPUTE-SANITIZER\n").tool_error, "no summary");
    GT_ASSERT_CONTAINS(
        read_text("========= Error: Device not supported.\n========= ERROR SUMMARY: 1 error\n")
            .tool_error,
        "Device not supported");
}

#define HANDLED_CALL "========= Program hit X (error 2) on CUDA API call to cudaMalloc.\n"

GT_TEST(errors_that_were_not_read_are_a_tool_error)
{
    static const char *const outputs[] = {
        HANDLED_CALL "========= ERROR SUMMARY: 2 errors\n"
                     "========= ERROR SUMMARY: 1 errors were not printed. Use --print-limit\n",
        "========= Leaked 4 bytes at 0x10\n========= ERROR SUMMARY: 1 error\n"
        "========= 7 errors were skipped (error buffer overflow).\n",
        HANDLED_CALL "========= A new kind of fault\n========= ERROR SUMMARY: 2 errors\n",
        "========= RACECHECK SUMMARY: 1 hazard displayed (1 error, 0 warnings)\n",
        "========= Error: couldn't find exit code.\n========= ERROR SUMMARY: 0 errors\n",
    };
    for (size_t i = 0; i < GT_COUNT(outputs); i++)
        ck_assert_msg(read_text(outputs[i]).tool_error, "%s", outputs[i]);
    ck_assert_ptr_null(read_text(HANDLED_CALL "========= ERROR SUMMARY: 1 error\n").tool_error);
}

GT_TEST(a_process_that_never_starts_cuda_is_no_tool_error)
{
    gt_sanitizer_report report =
        read_text("========= COMPUTE-SANITIZER\n"
                  "========= Target application terminated before first instrumented API call\n"
                  "========= Error: couldn't find exit code.\n");
    ck_assert_ptr_null(report.tool_error);
    ck_assert(!report.saw_cuda);
}

GT_TEST(a_copy_of_uninitialised_memory_only_warns)
{
    gt_sanitizer_report report =
        read_text("========= Host API memory access error at host access to 0x10 of size 8 bytes\n"
                  "=========     Uninitialized access at 0x14 on access by cudaMemcpy source\n"
                  "========= ERROR SUMMARY: 1 error\n");
    ck_assert(!report.tool_error && !report.has_error && report.findings.count == 1);
    ck_assert_str_eq(report.findings.items->cause.id, "uninit-read");
}

GT_TEST(a_programs_own_banner_is_no_entry)
{
    gt_sanitizer_report report =
        read_text("========= Invalid inputs =========\n========= ERROR SUMMARY: 0 errors\n");
    ck_assert(!report.tool_error && !report.findings.count);
}
