#include "diagnose/compiler_log.h"
#include "testing/unit.h"

static const char *shown(gt_cause cause)
{
    return gt_format(gt_test_arena, "%s|%d|%s", cause.file ? cause.file : "", cause.line,
                     cause.message);
}

GT_TEST(the_first_error_is_found_in_each_compilers_form)
{
    const char *const cases[][2] = {
        {"a.c: In function 'f':\na.c:2:1: warning: w\n  2 | error: x\nb: c.c:3:9: error: no\n",
         "b: c.c|3|error: no"},
        {"k (2).cu(12): error: identifier \"x\" is undefined\n",
         "k (2).cu|12|error: identifier \"x\" is undefined"},
        {"/usr/bin/ld: x.o: in function `main':\nm.c:4: undefined reference to `f'\n",
         "m.c|4|undefined reference to `f'"},
        {"nvcc fatal   : Unknown option '-z'\n", "|0|nvcc fatal   : Unknown option '-z'"},
        {"something odd\nKilled\n", "|0|Killed"},
    };
    for (size_t i = 0; i < GT_COUNT(cases); i++)
        ck_assert_str_eq(shown(gt_diagnose_first_error(gt_test_arena, cases[i][0])), cases[i][1]);
}

GT_TEST(an_unsupported_feature_is_told_from_a_quoted_source_line)
{
    ck_assert_str_eq(shown(gt_diagnose_unsupported(gt_test_arena,
                                                   "k.cu:7: error: sim-unsupported: inline PTX\n")),
                     "k.cu|7|inline PTX");
    ck_assert_ptr_null(gt_diagnose_unsupported(
                           gt_test_arena, "k.cu:1:1: error: x\n 1 | error: sim-unsupported: y\n")
                           .id);
}

GT_TEST(an_unsupported_header_is_named_where_it_is_included)
{
    const char *log = "In file included from fft.h:3,\n                 from a.c:1:\n"
                      "/x/cufft.h:4:2: error: #error \"sim-unsupported: cuFFT\"\n";
    ck_assert_str_eq(shown(gt_diagnose_unsupported(gt_test_arena, log)), "fft.h|3|cuFFT");
}

GT_TEST(only_the_toolchains_faults_are_blamed_on_it)
{
    ck_assert_str_eq(
        gt_diagnose_toolchain("nvcc fatal   : Unsupported gpu architecture 'compute_70'").id,
        "arch-unsupported-by-toolkit");
    ck_assert_ptr_null(gt_diagnose_toolchain("a.c:1:1: error: expected ';'").id);
}
