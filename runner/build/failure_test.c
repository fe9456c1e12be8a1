#include "base/buffer.h"
#include "build/failure.h"
#include "testing/unit.h"

#include <string.h>

GT_TEST(each_failed_step_has_its_own_log)
{
    gt_failed_steps steps = gt_failure_steps(
        gt_test_arena, "gputest-step a\nFAILED: [code=1] my dir/a.o \ncc -Werror: a.c\n"
                       "a.c:1: error: x\ngputest-step b\nwarning\nFAILED: b c\nld\n"
                       "ninja: build stopped: subcommand failed.\n");
    ck_assert_int_eq(steps.count, 2);
    ck_assert(gt_strings_contain(steps.items[0].outputs, "my dir/a.o"));
    ck_assert_str_eq(steps.items[0].log, "a.c:1: error: x\n");
    ck_assert_str_eq(steps.items[1].log, "cannot make b c\n");
}

GT_TEST(no_step_is_trusted_if_ninja_itself_fails)
{
    ck_assert_int_eq(
        gt_failure_steps(gt_test_arena, "FAILED: build.ninja\ncmake\nninja: error: x\n").count, 0);
}

GT_TEST(an_error_in_the_middle_of_a_long_log_is_kept)
{
    gt_buffer log = {0};
    for (int i = 0; i < 20000; i++)
        gt_buffer_puts(&log, i == 10000 ? "a.c:7: error: here\n" : "cc -c other.c\n");
    const char *excerpt = gt_failure_excerpt(gt_test_arena, gt_buffer_finish(&log, gt_test_arena));
    GT_ASSERT_CONTAINS(excerpt, "a.c:7: error: here");
    ck_assert_uint_lt(strlen(excerpt), 32 * 1024);
}

GT_TEST(makes_own_error_is_named_and_not_its_last_line)
{
    gt_target target = {.name.text = "t"};
    gt_unit unit = {&target, &target.settings, .kind = GT_CUDA};
    gt_job job = {.unit = &unit};
    gt_failure_settle(gt_test_arena, &job,
                      "Makefile:9: *** bad.  Stop.\nmake: Leaving directory\n");
    ck_assert_str_eq(job.cases.items[0]->cause.message, "Makefile:9: *** bad.  Stop.");
    job.cases.count = 0;
    gt_failure_settle(gt_test_arena, &job,
                      "sh: 1: flex: not found\nmake: *** [Makefile:3: a] Error 127\n");
    ck_assert_str_eq(job.cases.items[0]->cause.message, "sh: 1: flex: not found");
}

static const gt_case *on_sim(const char *log)
{
    static const gt_target target = {.name.text = "t"};
    gt_job job = {.unit = &(gt_unit){&target, &target.settings, .kind = GT_SIM}};
    gt_failure_settle(gt_test_arena, &job, gt_failure_excerpt(gt_test_arena, log));
    return job.cases.items[0];
}

#define REFUSED                                                                                    \
    "In file included from a.h:1,\n                 from a.cpp:2:\n"                               \
    "/sim/cufft.h:4:2: error: #error \"sim-unsupported: cuFFT\"\n"                                 \
    "a.cpp:9:1: error: 'cufftHandle' does not name a type\n"
#define BROKEN "In file included from b.c:1:\nb.h:7:3: error: expected ';'\n"

GT_TEST(an_unsupported_header_excuses_only_its_own_source_file)
{
    ck_assert_str_eq(on_sim(REFUSED "make: *** [Makefile:2: a.o] Error 1\n")->cause.id,
                     "sim-unsupported");
    ck_assert_str_eq(on_sim(REFUSED BROKEN)->cause.file, "b.h");
    ck_assert_str_eq(on_sim(BROKEN REFUSED)->cause.id, "build-failed");
}

GT_TEST(an_unsupported_header_excuses_a_source_that_includes_it_from_afar)
{
    const char *log = "nvcc a.cu\nIn file included from a.cu:1:\nIn file included from b.h:1:\n"
                      "In file included from c.h:1:\nIn file included from d.h:1:\n"
                      "/sim/npp.h:4:2: error: \"sim-unsupported: NPP\"\n"
                      "In file included from a.cu:1:\nb.h:9:1: error: unknown type name 'Npp8u'\n";
    ck_assert_str_eq(on_sim(log)->cause.id, "sim-unsupported");
}

#define OF_FIND_CUDA                                                                               \
    "CMake Error at a_generated_a.cu.o.cmake:280 (message):\n  Error generating file\n  a.o\n"

GT_TEST(the_script_that_runs_nvcc_does_not_hide_its_error)
{
    ck_assert_str_eq(on_sim(BROKEN OF_FIND_CUDA)->cause.file, "b.h");
    ck_assert_str_eq(on_sim(REFUSED OF_FIND_CUDA)->cause.id, "sim-unsupported");
}
