/* Functions, variables and the links between modules. */
#include "harness.h"
#include "host/modules.h"
#include "protocol/causes.h"
#include "testing/unit.h"

#define HEAD ".version 8.5\n.target sm_90\n"
#define OF_A_WORD(name) ".func (.reg .b32 r) " name "(.reg .b32 a)"

static uint32_t out[64];

static gt_sim_outcome try_with(const char *outside, const char *body)
{
    return gt_ptx_test_try(body, (gt_ptx_trial){.threads = 40, .outside = outside, .out = out});
}

static void run_with(const char *outside, const char *body)
{
    gt_ptx_test_run(body, (gt_ptx_trial){.threads = 40, .outside = outside, .out = out});
}

GT_TEST(functions_recur_to_a_different_depth_in_each_lane)
{
    run_with(OF_A_WORD("fib") "{ .local .u32 kept; .reg .b32 x, y; .reg .pred p; mov.u32 r, a;"
                              "setp.lt.u32 p, a, 2; @p ret; sub.u32 x, a, 2; st.local.u32 [kept], "
                              "x; sub.u32 x, a, 1;"
                              "call (x), fib, (x); ld.local.u32 y, [kept]; call (y), fib, (y); "
                              "add.u32 r, x, y; }",
             "rem.u32 %r0, %t, 11; call (%r0), fib, (%r0); st.u32 [%mine], %r0;");
    for (uint32_t t = 0; t < 40; t++)
        ck_assert_uint_eq(out[t], ((uint32_t[]){0, 1, 1, 2, 3, 5, 8, 13, 21, 34, 55}[t % 11]));
}

GT_TEST(endless_recursion_overflows_the_stack)
{
    gt_sim_outcome outcome = try_with(".func f() { call f; }", "call f;");
    ck_assert_str_eq(outcome.what, "stack overflow");
    ck_assert_int_eq(outcome.error, cudaErrorIllegalAddress);
}

GT_TEST(a_structure_is_passed_and_returned_by_value)
{
    run_with(
        ".func (.param .align 8 .b8 r[16]) f(.param .align 8 .b8 s[16], .param .b32 n) {"
        ".reg .b64 at, wide; .reg .b32 i; .reg .b16 c; mov.u64 at, s; ld.param.u32 i, [n];"
        "cvt.u64.u32 wide, i; add.u64 at, at, wide; ld.local.u8 c, [at]; st.param.b8 [r+3], c;"
        "ld.param.u64 wide, [s+8]; st.param.b64 [r+8], wide; }",
        ".param .align 8 .b8 given[16], got[16]; .param .b32 n; and.b32 %r0, %t, 3;"
        "st.param.b8 [given+1], 20; st.param.b16 [given+2], 0x281e; st.param.b8 [given], 10;"
        "st.param.b64 [given+8], 0x500000000; st.param.b32 [n], %r0; call (got), f, (given, n);"
        "ld.param.u8 %r1, [got+3]; ld.param.u32 %r2, [got+12]; add.u32 %r1, %r1, %r2; st.u32 "
        "[%mine], %r1;");
    for (uint32_t t = 0; t < 40; t++)
        ck_assert_uint_eq(out[t], 15 + t % 4 * 10);
}

GT_TEST(each_lane_calls_its_own_pointer_and_all_meet_again)
{
    const char *table = OF_A_WORD("twice") "{ add.u32 r, a, a; }" OF_A_WORD(
        "square") "{ mul.lo.u32 r, a, a; }"
                  ".global .u64 table[3] = {twice, square, 8};";
#define CALL_ENTRY                                                                                 \
    "mad.wide.u32 %d0, %r0, 8, table; ld.u64 %d1, [%d0]; p: .callprototype (.reg .b32 _) _ (.reg " \
    ".b32 _);"                                                                                     \
    "call (%r1), %d1, (%t), p;"
    run_with(table, "and.b32 %r0, %t, 1;" CALL_ENTRY
                    "activemask.b32 %r2; add.u32 %r1, %r1, %r2; st.u32 [%mine], %r1;");
    for (uint32_t t = 0; t < 32; t++)
        ck_assert_uint_eq(out[t] + 1, t % 2 ? t * t : 2 * t);

    gt_sim_outcome outcome = try_with(table, "min.u32 %r0, %t, 2;" CALL_ENTRY);
    GT_ASSERT_CONTAINS(outcome.what, "call of 0x8, which is not the address of a device function");
    ck_assert_uint_eq(outcome.thread.x, 2);
}

GT_TEST(initialisers_hold_numbers_and_addresses)
{
    run_with(
        ".const .s16 grid[2][3] = {{1}, {4, -5}}; .global .u64 second = generic(grid) + 6;"
        ".global .f32 open[] = {0.5, 0f40000000};"
        ".global .align 8 .u8 bytes[8] = {0xFF(open), 0xFF00(open), 0xFF0000(open), "
        "0xFF000000(open),"
        "0xFF00000000(open), 0xFF0000000000(open), 0xFF000000000000(open)};",
        "ld.global.u64 %d0, [second]; ld.s16 %r0, [%d0+2]; ld.const.s16 %r1, [grid+2];"
        "ld.global.u64 %d1, [bytes]; ld.u32 %r2, [%d1+4]; st.u32 [%out], %r0; st.u32 [%out+4], %r1;"
        "st.u32 [%out+8], %r2;");
    ck_assert_int_eq((int32_t)out[0], -5);
    ck_assert_uint_eq(out[1], 0);
    ck_assert_uint_eq(out[2], 0x40000000);
}

static const gt_sim_kernel *load_kernel(const char *outside, const char *body)
{
    gt_ptx_error error;
    const gt_sim_kernel *kernel = gt_ptx_find_kernel(
        gt_ptx_load_module(gt_ptx_test_module(outside, body), &error), "k", NULL);
    kernel->engine->prepare(kernel);
    return kernel;
}

static gt_sim_outcome launch(const gt_sim_kernel *kernel)
{
    const void *pointers[] = {NULL, out};
    gt_sim_outcome outcome;
    kernel->engine->run(
        &(gt_sim_grid){kernel, pointers, sizeof pointers, {1, 1, 1}, .threads = {1, 1, 1}},
        &outcome);
    return outcome;
}

GT_TEST(a_module_that_is_loaded_later_supplies_what_another_lacks)
{
    const gt_sim_kernel *kernel = load_kernel(
        ".pragma \"gputest relocatable\"; .weak .global .u32 calls; .extern .global .u32 far;"
        ".global .u64 pointer = far; .extern " OF_A_WORD("next") ";",
        "ld.global.u64 %d0, [pointer]; call (%r0), next, (1); ld.u32 %r1, [%d0]; ld.global.u32 "
        "%r2, [calls];"
        "mad.lo.u32 %r0, %r0, %r1, %r2; st.u32 [%out], %r0;");
    gt_sim_outcome outcome = launch(kernel);
    ck_assert_int_eq(outcome.ending, GT_SIM_UNSUPPORTED);
    GT_ASSERT_CONTAINS(outcome.what,
                       "a call of 'next', which neither a module nor the simulator defines");

    gt_ptx_error error;
    ck_assert(gt_ptx_load_module(
        HEAD ".pragma \"gputest relocatable\"; .weak .global .u32 calls;"
             ".visible .global .u32 far = 50;"
             ".visible " OF_A_WORD("next") "{ red.add.u32 [calls], 3; add.u32 r, a, 1; }",
        &error));
    ck_assert_int_eq(launch(kernel).ending, GT_SIM_FINISHED);
    ck_assert_uint_eq(out[0], 103);
}

GT_TEST(a_kernels_shared_memory_counts_that_of_its_functions)
{
    const gt_sim_kernel *kernel = load_kernel(
        ".shared .align 8 .b8 unused[999]; .extern .shared .b8 dynamic[];"
        ".func f() { .shared .align 16 .b8 inner[100]; st.shared.u8 [inner], 0; }",
        ".shared .b8 own[3]; st.shared.u8 [own], 0; st.shared.u8 [dynamic], 0; call f;");
    ck_assert_uint_eq(kernel->static_shared, 116);
}

GT_TEST(more_static_shared_memory_than_ptxas_allows_is_a_fault)
{
#define WITH_SHARED(target, size)                                                                  \
    ".version 8.5\n.target " target "\n.entry k() { .shared .b8 s[" #size                          \
    "]; st.shared.u8 [s], 0; }"
    ck_assert_int_eq(gt_ptx_test_launch(WITH_SHARED("sm_90", 49152), (gt_ptx_trial){0}).ending,
                     GT_SIM_FINISHED);
    ck_assert_int_eq(gt_ptx_test_launch(WITH_SHARED("sm_90a", 49153), (gt_ptx_trial){0}).ending,
                     GT_SIM_FINISHED);
    gt_sim_outcome outcome = gt_ptx_test_launch(WITH_SHARED("sm_90", 49153), (gt_ptx_trial){0});
    ck_assert_int_eq(outcome.ending, GT_SIM_FAULTED);
    GT_ASSERT_CONTAINS(outcome.what, "49153 bytes of __shared__ variables, and nvcc allows 49152");
}

GT_TEST(an_instruction_that_is_lacking_stops_only_threads_that_reach_it)
{
    const char *files =
        ".file 1 \"mine.cu\"\n.file 2 \"theirs.h\", library\n.frame 1 \"helper\" 1 12 5 0\n";
#define LACKING(thread)                                                                            \
    "setp.eq.u32 %p0, %t, " #thread                                                                \
    ";\n.loc 2 700 1, frame 1\n@%p0 tcgen05.fence::before_thread_sync;"
    ck_assert_int_eq(try_with(files, LACKING(99)).ending, GT_SIM_FINISHED);
    gt_sim_outcome outcome = try_with(files, LACKING(35));
    ck_assert_int_eq(outcome.ending, GT_SIM_UNSUPPORTED);
    GT_ASSERT_CONTAINS(outcome.what, "'tcgen05.fence::before_thread_sync'");
    ck_assert_str_eq(outcome.file, "mine.cu");
    ck_assert_int_eq(outcome.line, 12);
    ck_assert_uint_eq(outcome.thread.x, 35);
}

GT_TEST(a_fault_in_a_library_function_is_at_the_users_call)
{
    gt_sim_outcome outcome = try_with(
        ".file 1 \"mine.cu\"\n.file 2 \"theirs.h\", library\n.func f() { .loc 2 5 1\ntrap; }",
        ".loc 1 30 1\ncall f;");
    ck_assert_str_eq(outcome.cause, GT_CAUSE_CRASH);
    ck_assert_str_eq(outcome.file, "mine.cu");
    ck_assert_int_eq(outcome.line, 30);
}
