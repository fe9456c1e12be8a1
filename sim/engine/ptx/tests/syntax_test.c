#include "harness.h"
#include "host/modules.h"
#include "syntax/names.h"
#include "testing/unit.h"

#define HEAD ".version 8.5\n.target sm_90\n"

static void expect_error(const char *text, unsigned line, unsigned column, const char *message)
{
    gt_ptx_error error = {0};
    gt_ptx_loaded *loaded = gt_ptx_load_module(text, &error);
    ck_assert_msg(!loaded || !gt_ptx_check_module(loaded, &error), "accepted: %.100s", text);
    GT_ASSERT_CONTAINS(error.message, message);
    ck_assert_msg(error.at.line == line && (!column || error.at.column == column),
                  "'%s' is at %u:%u", message, error.at.line, error.at.column);
}

GT_TEST(an_error_outside_functions_has_its_place)
{
    expect_error("", 1, 1, "expected '.version', found the end of the text");
    expect_error(HEAD ".address_size 32\n", 3, 1, "only 64-bit addresses");
    expect_error(HEAD ".global .u32 a\n.global .u32 b;", 4, 1, "expected ';', found '.global'");
    expect_error(HEAD ".global .u33 a;", 3, 9, "expected a type, found '.u33'");
    expect_error(HEAD ".global .align 3 .u8 a;", 3, 16, "a power of two");
    expect_error(HEAD ".global .u8 a[2] = {1, 2, 3};", 3, 27, "too many initialisers for 'a'");
    expect_error(HEAD ".global .u8 a;\n.const .u8 a;", 4, 12, "'a' is already defined, at line 3");
    expect_error(HEAD ".global .u64 a = 99999999999999999999;", 3, 18, "at most 64 bits");
    expect_error(HEAD ".global .u64 a = 1 / 0;", 3, 20, "division by zero");
    expect_error(HEAD "  /* a\ncomment", 3, 3, "this comment is never closed");
    expect_error(HEAD ".entry k() {\n{ ret; }\n", 3, 12, "this '{' is never closed");
    expect_error(HEAD "#define A", 3, 1, "unexpected character 0x23");
}

GT_TEST(an_error_in_a_body_has_its_place)
{
#define KERNEL(body)                                                                               \
    HEAD ".entry k(.param .u32 n) {\n.reg .b32 %r<2>; .reg .pred %p;\n  " body "\n}"
    expect_error(KERNEL("mov.u32 %r0 1;"), 5, 15, "expected ',' or ';', found '1'");
    expect_error(KERNEL("add.u32 %r0, %r2, 1;"), 5, 3,
                 "'add.u32' uses '%r2', which is not declared");
    expect_error(KERNEL("add.u32 %r0, 1;"), 5, 3, "has too few operands");
    expect_error(KERNEL("add.u32 1, 1, 1;"), 5, 3, "needs a register for its result");
    expect_error(KERNEL("add.u32 %r0, %p, 1;"), 5, 3, "mixes a predicate with a number");
    expect_error(KERNEL("bra nowhere;"), 5, 3, "needs a label, which 'nowhere' is not");
    expect_error(KERNEL("ld.param.u32 %r0, [n+4];"), 5, 3, "reaches outside the parameter 'n'");
    expect_error(KERNEL("ld.v2.u32 %r0, [0];"), 5, 3, "an operand of 1 elements, and needs 2");
    expect_error(KERNEL("a: a: ret;"), 5, 6, "'a' is already declared");
}

GT_TEST(an_instruction_that_ptx_lacks_is_malformed_and_one_that_we_lack_is_not)
{
    expect_error(KERNEL("frob.u32 %r0;"), 5, 3, "'frob.u32' is not an instruction");
    expect_error(KERNEL("ld.globl.u32 %r0, [0];"), 5, 3, "has the unknown modifier '.globl'");
    expect_error(KERNEL("mul.s32 %r0, 1, 1;"), 5, 3, "lacks a modifier");
    expect_error(KERNEL("mov %r0, 1;"), 5, 3, "lacks a modifier");
    gt_ptx_error error;
    gt_ptx_loaded *loaded =
        gt_ptx_load_module(KERNEL("tcgen05.fence::after_thread_sync; add.f32x2 %r0, %r0, %r0; "
                                  "add.f32.f16 %r0, %r0, %r0; tex.2dms.v4.s32.s32 %r0;"),
                           &error);
    ck_assert_msg(loaded && gt_ptx_check_module(loaded, &error), "%s", error.message);
}

static const char *repeated(const char *before, const char *piece, size_t count)
{
    size_t length = strlen(piece);
    char *text = gt_arena_alloc(gt_test_arena, count * length + 1);
    for (size_t i = 0; i < count; i++)
        memcpy(text + i * length, piece, length + 1);
    return gt_format(gt_test_arena, HEAD "%s%s", before, text);
}

GT_TEST(input_past_a_limit_is_refused)
{
    expect_error(repeated(".global .u32 a = ", "(", 100000), 3, 0, "nested more than 64 deep");
    expect_error(gt_format(gt_test_arena, "%s;}", repeated(".entry k() { add", ".a", 100)), 3, 0,
                 "at most 24 modifiers");
    expect_error(gt_format(gt_test_arena, "%s;}", repeated(".entry k() { add 1", ",1", 9000)), 3, 0,
                 "at most 8192 items");
    expect_error(HEAD ".global .u64 a[99999999999];", 3, 14, "larger than the limit of 64 GiB");
    expect_error(HEAD ".global .u8 a[2][999999999] = {{1}, {1}};", 3, 0, "at most 256 MiB");
    expect_error(HEAD ".entry k(.param .b8 a[40000]) {}", 3, 21, "at most 32764 bytes");
}

GT_TEST(a_module_saved_on_windows_reads_the_same)
{
    uint32_t out = 0;
    gt_sim_outcome outcome = gt_ptx_test_launch(
        "\xef\xbb\xbf// a comment\r\n.version 8.0\r\n.entry k(.param .u64 i, .param .u64 "
        "o)\r\n{\r\n"
        ".reg .b64 p;\r\nld.param.u64 p, [o];\r\nst.u32 [p], 2 + 3 * (1 << 2) - 010;\r\n}\r\n",
        (gt_ptx_trial){.out = &out});
    ck_assert_int_eq(outcome.ending, GT_SIM_FINISHED);
    ck_assert_uint_eq(out, 6);
}

GT_TEST(what_nvidias_tools_produced_is_refused)
{
    expect_error("//\n// Generated by NVIDIA NVVM Compiler\n//\n" HEAD, 1, 1,
                 "comes from nvcc, NVRTC or libNVVM, and the licence");
    expect_error("\x50\xed\x55\xba\x01", 1, 1, "a fatbin");
    expect_error("\177ELF\x02", 1, 1, "a cubin");
    ck_assert_ptr_null(gt_ptx_refusal("// Generated by LLVM NVPTX Back-End\n" HEAD));
}

GT_TEST(a_kernel_is_known_by_its_plain_name)
{
    static const char *const names[][2] = {{"_Z5saxpyifPKfPf", "saxpy"},
                                           {"_ZL4scanPi", "scan"},
                                           {"_ZN3lib4scanIfEEvPT_", "scan"},
                                           {"_ZN12_GLOBAL__N_14fillEPi", "fill"},
                                           {"_Z1k3Foo", "k"},
                                           {"_ZZN3lib4sortEvENKUliE_clEi", "sort"},
                                           {"plain", "plain"},
                                           {"_Z99short", "_Z99short"}};
    gt_ptx_pool pool = {0};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        ck_assert_str_eq(gt_ptx_plain_name(&pool, names[i][0]), names[i][1]);
    gt_ptx_pool_close(&pool);
}
