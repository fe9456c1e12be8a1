/* The messages are clang 19's. */
#include "dialect.h"

#include "base/text.h"
#include "host_flags.h"
#include "spaces.h"
#include "testing/unit.h"

static const gt_spaces_rules device_side = {"/toolkit", .is_device_side = true};
static const gt_spaces_rules host_side = {"/toolkit", .is_device_side = false};
static gt_crossings crossings;

static const char *mended(const char *text, gt_spaces_rules rules, const char *said)
{
    gt_drafts drafts = {.arena = gt_test_arena};
    gt_diagnostics errors = gt_diagnostics_read(gt_test_arena, said);
    gt_test_write("a.cu", text);
    crossings = gt_spaces_crossings(&drafts, errors, rules);
    gt_dialect_mend(&drafts, errors);
    gt_spaces_mend(&drafts, errors, rules);
    return gt_drafts_commit(&drafts) ? drafts.all.items[0]->text : text;
}

GT_TEST(errors_keep_their_notes_and_not_a_warnings)
{
    const char *said = "In file included from a.cu:1:\n"
                       "c:d.h:3:4: error: no: note: here\n"
                       "    3 | x; // a.cu:1:1: error: quoted\n"
                       "d.h:5:6: note: declared here\n"
                       "d.h:7:8: warning: unused\nd.h:9:1: note: of the warning\n"
                       "fatal error: too many errors emitted\n";
    gt_diagnostics errors = gt_diagnostics_read(gt_test_arena, said);
    ck_assert_uint_eq(errors.count, 2);
    ck_assert_uint_eq(errors.items[0].remarks.count, 2);
    ck_assert(errors.items[1].is_fatal);
    ck_assert_str_eq(gt_diagnostics_summary(gt_test_arena, said), "c:d.h:3: no: note: here");
}

GT_TEST(a_keyword_goes_into_the_macro_once)
{
#define MISSING "error: missing 'template' keyword prior to dependent template name 'get'\n"
#define IN_MACRO "a.cu:1:18: note: expanded from macro 'GET'\n"
    ck_assert_str_eq(mended("#define GET(o) o.get<1>()\r\nGET(a), GET(b);\r\n", device_side,
                            "a.cu:2:1: " MISSING IN_MACRO "a.cu:2:9: " MISSING IN_MACRO),
                     "#define GET(o) o.template get<1>()\r\nGET(a), GET(b);\r\n");
}

GT_TEST(a_place_that_is_not_in_the_file_changes_nothing)
{
    ck_assert_str_eq(mended("x\n", device_side,
                            "a.cu:9:1: " MISSING "a.cu:1:80: " MISSING "gone.cu:1:1: " MISSING),
                     "x\n");
}

GT_TEST(assembly_keeps_its_operands_and_escapes)
{
    ck_assert_str_eq(mended("asm(\"%0 %%a\" \"%laneid\" : \"=r\"(x));", device_side,
                            "a.cu:1:16: error: invalid % escape in inline assembly string\n"),
                     "asm(\"%0 %%a\" \"%%laneid\" : \"=r\"(x));");
}

#define CALLS_HOST(file)                                                                           \
    "a.cu:2:23: error: no matching function for call to 'h'\n" file                                \
    ":1:5: note: candidate function not viable: call to __host__ function from __global__ "        \
    "function\n"

GT_TEST(a_call_across_spaces_counts_only_where_code_is_generated)
{
    const char *text = "int h();\n__global__ void k() { h(); }\n";
    ck_assert_str_eq(mended(text, device_side, CALLS_HOST("a.cu")), text);
    ck_assert(crossings.on_this_side);
    ck_assert_str_eq(mended(text, host_side, CALLS_HOST("a.cu")),
                     "int h();\n__global__ void k() {" GT_SPACES_DISCARD "( h(); )}\n");
    ck_assert(!crossings.on_this_side);
    mended(text, device_side, CALLS_HOST("/toolkit/cuda.h"));
    ck_assert(!crossings.on_this_side);
    mended("int h();\n__device__ k(){sizeof(h());}\n", device_side, CALLS_HOST("a.cu"));
    ck_assert(!crossings.on_this_side);
}

GT_TEST(flags_that_clang_does_not_know_are_dropped)
{
    gt_strings flags = gt_host_flags_for_clang(
        gt_test_arena,
        gt_strings_split(gt_test_arena, "-fPIC -flto -Werror=all -fgcc -fsanitize=gcc -D X", " "));
    ck_assert(gt_host_flags_drop_refused(
        gt_test_arena, &flags,
        "clang: error: unknown argument: '-fgcc'\n"
        "clang: error: unsupported argument 'gcc' to option '-fsanitize='\n"));
    ck_assert(
        !gt_host_flags_drop_refused(gt_test_arena, &flags, "a.cu:1:1: error: unknown '-fPIC'\n"));
    ck_assert_str_eq(gt_strings_join(gt_test_arena, flags, " "), "-fPIC -D X");
    ck_assert_str_eq(
        gt_strings_join(gt_test_arena, gt_host_flags_for_device(gt_test_arena, flags), " "),
        "-D X");
}
