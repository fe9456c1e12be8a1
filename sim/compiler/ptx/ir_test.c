/* The edits of IR and PTX, on text in the form that clang prints. */
#include "base/text.h"
#include "counters.h"
#include "device.h"
#include "flow.h"
#include "host.h"
#include "module.h"
#include "testing/unit.h"

#include <string.h>

#define PLACES                                                                                     \
    "!0 = !DIFile(filename: \"a.cu\", directory: \"/p\")\n"                                        \
    "!1 = distinct !DISubprogram(name: \"k\", scope: !0, file: !0, line: 1, scopeLine: 1)\n"       \
    "!2 = !DILocation(line: 2, column: 3, scope: !1)\n"                                            \
    "!3 = !DILocation(line: 3, column: 5, scope: !1)\n"                                            \
    "!4 = !DIFile(filename: \"/lib/x \\22y\\22.h\", directory: \"\")\n"                            \
    "!5 = distinct !DISubprogram(name: \"f, line: 9\", scope: !4, file: !4, line: 7)\n"            \
    "!6 = !DILocation(line: 8, column: 1, scope: !5, inlinedAt: !3)\n"

static gt_sources sources;

static gt_ir *kernel(const char *body)
{
    sources = (gt_sources){gt_test_arena, .main_path = "/p/a.cu"};
    gt_strings_add(gt_test_arena, &sources.library_dirs, "/lib");
    return gt_ir_read(
        gt_test_arena,
        gt_format(gt_test_arena,
                  "define ptx_kernel void @k(ptr %%x, i32 %%a, i32 %%b) #0 !dbg !1 {\n"
                  "%s}\n" PLACES,
                  body));
}

static const char *text_of(const gt_ir *ir)
{
    gt_buffer out = {0};
    gt_ir_write(ir, &out);
    return gt_buffer_finish(&out, gt_test_arena);
}

static const char *checked(const char *body)
{
    gt_ir *ir = kernel(body);
    gt_device_add_checks(ir, &sources);
    const char *text = text_of(ir);
    return gt_arena_strndup(gt_test_arena, text, (size_t)(strstr(text, "\n}\n") - text));
}

GT_TEST(strings_hide_what_looks_like_syntax)
{
    gt_ir *ir = kernel("  ret void\n");
    gt_ir_place place = gt_ir_place_of(ir, 5);
    ck_assert_str_eq(place.path, "/lib/x \"y\".h");
    ck_assert_uint_eq(place.line, 7);
    gt_strings operands =
        gt_ir_operands(gt_test_arena, "{ i8, i8 } %\"a,)\", <2 x i8> <i8 1, i8 2>) x");
    ck_assert_str_eq(gt_strings_join(gt_test_arena, operands, "|"),
                     "{ i8, i8 } %\"a,)\"|<2 x i8> <i8 1, i8 2>");
}

enum { BLOCKS = 9 };

static bool reaches(unsigned (*next)[2], unsigned from, unsigned to, unsigned without,
                    unsigned *seen)
{
    if (from == without || *seen >> from & 1)
        return false;
    *seen |= 1U << from;
    return from == to || reaches(next, next[from][0], to, without, seen) ||
           reaches(next, next[from][1], to, without, seen);
}

GT_TEST(a_block_dominates_what_cannot_be_reached_without_it)
{
    for (int round = 0; round < 200; round++) {
        unsigned next[BLOCKS][2];
        gt_buffer body = {0};
        for (unsigned i = 0; i < BLOCKS; i++) {
            next[i][0] = 1 + gt_test_random(BLOCKS - 1);
            next[i][1] = 1 + gt_test_random(BLOCKS - 1);
            gt_buffer_printf(&body, "%u:\n  br i1 %%c, label %%%u, label %%%u\n", i, next[i][0],
                             next[i][1]);
        }
        const gt_ir_function *function =
            kernel(gt_buffer_finish(&body, gt_test_arena))->functions.items;
        gt_blocks blocks = gt_flow_blocks(gt_test_arena, function);
        GT_EACH(gt_block *, a, blocks) {
            GT_EACH(gt_block *, b, blocks) {
                unsigned first = (unsigned)((*a)->first - function->header) / 2 - 1;
                unsigned second = (unsigned)((*b)->first - function->header) / 2 - 1;
                ck_assert(gt_flow_dominates(*a, *b) ==
                          !reaches(next, 0, second, first, &(unsigned){0}));
            }
        }
    }
}

GT_TEST(a_branch_within_one_line_needs_no_counter)
{
    gt_ir *ir = kernel("  br i1 %c, label %1, label %2, !dbg !2\n"
                       "1:\n  br label %2, !dbg !2\n"
                       "2:\n  switch i32 %a, label %3 [\n    i32 1, label %4\n  ], !dbg !2\n"
                       "3:\n  ret void, !dbg !3\n"
                       "4:\n  ret void, !dbg !3\n");
    gt_counters counters = gt_counters_add_to_device(ir, &sources);
    const gt_counted_line *lines = counters.functions.items->lines.items;
    ck_assert_uint_eq(counters.counters.count, 3);
    ck_assert_uint_eq(lines[0].counters.items[0], lines[1].counters.items[0]);
    ck_assert_uint_eq(lines[2].number, 3);
    ck_assert_uint_eq(lines[2].counters.count, 2);
}

GT_TEST(the_marks_of_a_block_become_one)
{
#define COUNT(n) "  tail call void asm sideeffect \"gt.count " #n ";\", \"\"() #1\n"
    gt_count_sum sums[2] = {0};
    gt_counters counters = {.counters = {sums, 2, 2}};
    gt_ir *ir = kernel(COUNT(1) COUNT(0) COUNT(1) "  br label %1\n1:\n" COUNT(1) "  ret void\n");
    gt_counters_merge(ir, &counters);
    ck_assert_uint_eq(counters.kept, 2);
    ck_assert_uint_eq(sums[0].count, 1);
    ck_assert_uint_eq(sums[1].count, 2);
    ck_assert_uint_eq(sums[1].items[0].factor, 2);
    ck_assert_uint_eq(sums[1].items[1].counter, 1);
}

GT_TEST(only_accesses_beyond_locals_are_held)
{
    ck_assert_ptr_null(strstr(checked("  %l = alloca i32, align 4\n"
                                      "  %v = load i32, ptr %l, align 4\n"),
                              "asm"));
    GT_ASSERT_CONTAINS(checked("  %v = load float, ptr %x, align 4\n"),
                       "\"f,~{memory}\"(float %v)");
}

GT_TEST(indices_are_tested_for_overflow_and_hashes_are_not)
{
#define INDEX "  %w = sext i32 %i to i64\n  %p = getelementptr inbounds i8, ptr %x, i64 %w\n"
    GT_ASSERT_CONTAINS(checked("  %i = mul nsw i32 %a, %b\n" INDEX),
                       "@gt.smul.i32(i32 %a, i32 %b)");
    GT_ASSERT_CONTAINS(checked("  %i = shl i32 %a, 20\n" INDEX),
                       "@gt.mul.i32(i32 %a, i32 1048576)");
    GT_ASSERT_CONTAINS(checked("  %i = lshr i64 %c, %d\n"), "@gt.lshr.i64(i64 %c, i64 %d)");
    const char *const silent[] = {
        "  %i = mul i32 %a, -1640531535\n" INDEX,
        "  %h = mul i32 %a, %b\n  %i = urem i32 %h, 7\n" INDEX,
        "  %i = mul i32 %a, %b\n  %h = xor i32 %i, %a\n" INDEX,
        "  %i = add nsw i32 %a, 1\n" INDEX,
        "  %w = add nsw i64 %c, %d\n  %p = getelementptr inbounds i8, ptr %x, i64 %w\n",
    };
    for (size_t i = 0; i < GT_COUNT(silent); i++)
        ck_assert_ptr_null(strstr(checked(silent[i]), "@gt."));
}

GT_TEST(kernels_have_nvccs_names_on_the_host)
{
    gt_ir *ir = gt_ir_read(gt_test_arena, "declare void @_ZN3ns116__device_stub__kEv()\n"
                                          "declare void @__device_stub__plain()\n"
                                          "@s = constant [15 x i8] c\"__device_stub__\"\n");
    gt_host_rename_stubs(ir);
    ck_assert_str_eq(text_of(ir), "declare void @_ZN3ns11kEv()\ndeclare void @plain()\n"
                                  "@s = constant [15 x i8] c\"__device_stub__\"\n");
}

GT_TEST(a_module_has_the_calls_that_were_inlined)
{
    gt_ir *ir = kernel("  ret void\n");
    gt_module_facts facts = {"sm_90a", .frames = gt_frames_number(ir, &sources)};
    gt_strings_add(gt_test_arena, &facts.pragmas, "checked");
    gt_strings_add(gt_test_arena, &facts.annotations.managed, "m");
    GT_ASSERT_CONTAINS(text_of(ir), "!6 = !DILocation(line: 7,");
    ck_assert_str_eq(gt_module_finish(gt_test_arena,
                                      ".target sm_90, debug\n.address_size 64\n"
                                      ".global .u32 m = 1;\n.global .u32 mm;\n"
                                      "\t.loc\t2 7 1\n\t.loc\t1 0 0\n\tret;\n\t.file\t1 \"x\"\n",
                                      &facts),
                     ".target sm_90a\n.address_size 64\n.pragma \"gputest checked\";\n"
                     ".global .attribute(.managed) .u32 m = 1;\n.global .u32 mm;\n"
                     "\t.loc 2 8 1, frame 1\n\tret;\n"
                     ".file 1 \"/p/a.cu\"\n.frame 1 \"f, line: 9\" 1 3 5 0\n"
                     ".file 2 \"/lib/x \\\"y\\\".h\", library\n");
}

GT_TEST(a_cluster_size_goes_before_its_kernels_body)
{
    gt_ir *ir = gt_ir_read(
        gt_test_arena,
        "@.str = private constant [16 x i8] c\"gputest.cluster\\00\"\n"
        "@.args = private constant { i32, i64 } { i32 4, i64 2 }, section \"llvm.metadata\"\n"
        "@llvm.global.annotations = appending global [1 x { ptr }] "
        "[{ ptr } { ptr @k, ptr @.str, ptr @.file, i32 2, ptr @.args }]\n");
    gt_module_facts facts = {.annotations = gt_module_take_annotations(ir),
                             .frames = gt_frames_number(ir, &sources)};
    ck_assert_str_eq(
        gt_module_finish(gt_test_arena, ".entry j()\n{\n}\n.entry k(\n)\n{\n}\n", &facts),
        ".entry j()\n{\n}\n.entry k(\n)\n.explicitcluster\n.reqnctapercluster 4, 2\n{\n}\n");
}
