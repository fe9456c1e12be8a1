#include "debug/debugger.h"
#include "debug/suspect.h"
#include "process/environment.h"
#include "testing/unit.h"

static const gt_site site = {"k", .other_file = "k.cu", .other_line = 4};
static gt_finding race = {{"global-race", .file = "k.cu", .line = 9}, true, &site};

GT_TEST(a_finding_is_chosen_before_a_failure_and_two_passes_are_no_choice)
{
    gt_case passed = {0}, failed = {.status = GT_FAILED}, broken = {.status = GT_ERROR};
    gt_case racy = {.status = GT_FAILED, .findings = {&race, 1, 1}};
    gt_case *cases[] = {&broken, &passed, &passed, &failed, &racy};
    ck_assert_ptr_null(gt_suspect_choose((gt_cases){cases, 1, 1}).tested);
    ck_assert_ptr_eq(gt_suspect_choose((gt_cases){cases, 2, 2}).tested, &passed);
    ck_assert_ptr_null(gt_suspect_choose((gt_cases){cases, 3, 3}).tested);
    ck_assert_ptr_eq(gt_suspect_choose((gt_cases){cases, 4, 4}).tested, &failed);
    ck_assert_ptr_eq(gt_suspect_choose((gt_cases){cases, 5, 5}).finding, &race);

    gt_finding swapped = {{"global-race", .file = "k.cu", .line = 4}, true, &site};
    ck_assert_ptr_eq(gt_suspect_find_again((gt_cases){cases, 5, 5}, &swapped), &race);
    swapped.cause.line = 5;
    ck_assert_ptr_null(gt_suspect_find_again((gt_cases){cases, 5, 5}, &swapped));
}

GT_TEST(the_debugger_gets_the_program_but_not_its_loaders_variables)
{
    gt_arena *arena = gt_test_arena;
    static const gt_target target;
    gt_unit unit = {&target, &target.settings, .kind = GT_CUDA};
    gt_debugger debugger = {gt_debugger_name(GT_CUDA), "script", .kind = GT_CUDA};
    gt_child_options process = {0};
    gt_error err = {0};
    GT_STRINGS_ADD(arena, &process.argv, "./program", "-x");
    GT_STRINGS_ADD(arena, &process.env, "LD_PRELOAD=a.so", "SIZE=3");
    ck_assert(gt_debugger_wrap(arena, &debugger, &unit, &process, &err));
    ck_assert_str_eq(
        gt_strings_join(arena, process.argv, " "),
        "cuda-gdb -q -ex set environment LD_PRELOAD=a.so -x script --args ./program -x");
    ck_assert_str_eq(gt_strings_join(arena, process.env, " "), "SIZE=3");
    GT_ASSERT_CONTAINS(gt_test_read("script"), "set cuda api_failures stop\nrun\n");
}
