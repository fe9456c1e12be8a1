/* On fatbins that are put together here. suites/e2e/inspect.yaml has real files of each format. */
#include "base/buffer.h"
#include "binary/fit.h"
#include "testing/unit.h"

#include <string.h>

static void put(gt_buffer *out, uint64_t value, int bytes)
{
    for (; bytes > 0; bytes--, value >>= 8)
        gt_buffer_putc(out, (char)(value & 0xff));
}

/* `archs` is such as "sm_80 compute_80". */
static void add_container(gt_buffer *out, const char *archs, bool has_kernel)
{
    enum { HEADER = 64, PAYLOAD = 32 };
    gt_strings names = gt_strings_split(gt_test_arena, archs, " ");
    put(out, 0x00100001ba55ed50, 8);
    put(out, names.count * (HEADER + PAYLOAD), 8);
    GT_EACH(const char *, name, names) {
        gt_image image;
        ck_assert(gt_image_parse(*name, &image));
        put(out, (image.kind == GT_PTX ? 1 : 2) | 0x0101 << 16, 4);
        put(out, HEADER, 4), put(out, PAYLOAD, 8), put(out, 0, 8);
        put(out, 9 << 16, 4); /* PTX 9.0 */
        put(out, (uint64_t)image.arch, 4), put(out, 0, 8);
        put(out, image.variant == 'a' ? 0x100011 : image.variant == 'f' ? 0x200011 : 0x11, 24);
        gt_buffer_printf(out, "%-*s", PAYLOAD, has_kernel ? ".text.saxpy .entry saxpy(" : "");
    }
}

static const gt_binary *parse(gt_buffer *file)
{
    const gt_binary *binary = gt_binary_parse(gt_test_arena, "app", file->data, file->length);
    gt_buffer_close(file);
    return binary;
}

GT_TEST(code_runs_where_nvidia_says_that_it_does)
{
    const struct {
        const char *code;
        int gpu;
        gt_fit fit;
    } cases[] = {
        {"sm_80", 80, GT_FIT_NATIVE},
        {"sm_80", 89, GT_FIT_NATIVE},
        {"sm_86", 80, GT_FIT_NONE},
        {"sm_80", 90, GT_FIT_NONE},
        {"sm_100", 90, GT_FIT_NONE},
        {"sm_100", 120, GT_FIT_NONE},
        {"compute_80", 90, GT_FIT_COMPILED},
        {"compute_90", 80, GT_FIT_NONE},
        {"sm_90a", 90, GT_FIT_NATIVE},
        {"compute_90a", 100, GT_FIT_NONE},
        {"sm_100a", 103, GT_FIT_NONE},
        {"sm_100f", 103, GT_FIT_NATIVE},
        {"compute_100f", 103, GT_FIT_COMPILED},
        {"compute_100f", 120, GT_FIT_NONE},
    };
    for (size_t i = 0; i < GT_COUNT(cases); i++) {
        gt_buffer file = {0};
        add_container(&file, cases[i].code, true);
        const gt_binary *binary = parse(&file);
        ck_assert_str_eq(gt_binary_describe(gt_test_arena, binary), cases[i].code);
        ck_assert_msg(gt_binary_fit_of(binary, (gt_gpu_target){cases[i].gpu, 0}).fit ==
                          cases[i].fit,
                      "%s on sm_%d", cases[i].code, cases[i].gpu);
    }
}

GT_TEST(a_container_without_kernels_does_not_count)
{
    gt_buffer file = {0};
    add_container(&file, "sm_75", false);
    add_container(&file, "sm_120 sm_90", true);
    const gt_binary *binary = parse(&file);
    ck_assert_str_eq(gt_binary_describe(gt_test_arena, binary), "sm_90, sm_120");
    ck_assert_ptr_null(gt_binary_refuse(gt_test_arena, binary, (gt_gpu_target){90, 0}).id);
    ck_assert_str_eq(gt_binary_refuse(gt_test_arena, binary, (gt_gpu_target){75, 0}).message,
                     "app holds only sm_90, sm_120, which does not run on sm_75");
}

GT_TEST(one_kernel_that_would_not_run_is_named)
{
    gt_buffer file = {0};
    add_container(&file, "sm_90", true);
    add_container(&file, "sm_80", true);
    ck_assert_str_eq(gt_binary_refuse(gt_test_arena, parse(&file), (gt_gpu_target){90, 0}).message,
                     "app holds only sm_80 for saxpy, which does not run on sm_90");
}

GT_TEST(ptx_needs_a_driver_that_can_read_it)
{
    gt_buffer file = {0};
    add_container(&file, "sm_80 compute_80", true);
    const gt_binary *binary = parse(&file);
    ck_assert_str_eq(gt_binary_refuse(gt_test_arena, binary, (gt_gpu_target){90, 12080}).id,
                     "ptx-too-new");
    ck_assert_ptr_null(gt_binary_refuse(gt_test_arena, binary, (gt_gpu_target){90, 13000}).id);
    ck_assert_ptr_null(gt_binary_refuse(gt_test_arena, binary, (gt_gpu_target){86, 12080}).id);
}

GT_TEST(a_fatbin_that_is_cut_anywhere_is_refused)
{
    gt_buffer file = {0};
    add_container(&file, "sm_80 compute_80", true);
    for (size_t size = 0; size < file.length; size++) {
        const gt_binary *binary = gt_binary_parse(gt_test_arena, "app", file.data, size);
        ck_assert_int_eq(binary->state, size < 4 ? GT_BINARY_FOREIGN : GT_BINARY_BROKEN);
        ck_assert_uint_eq(binary->containers.count, 0);
    }
    file.data[20] = 0; /* the size of the first entry's header */
    GT_ASSERT_CONTAINS(parse(&file)->problem, "is damaged");
}

GT_TEST(ptx_text_is_read)
{
    const char *ptx = "//\n.version 8.7\n.target sm_90a, debug\n.visible .entry add(\n";
    const gt_binary *binary = gt_binary_parse(gt_test_arena, "k.ptx", ptx, strlen(ptx));
    ck_assert_str_eq(gt_binary_describe(gt_test_arena, binary), "compute_90a");
    ck_assert_int_eq(binary->containers.items[0].images.items[0].isa, 87);
    ck_assert_str_eq(binary->containers.items[0].function, "add");
}

GT_TEST(an_entry_of_an_unknown_kind_is_never_refused)
{
    enum { FIRST_ENTRY = 16, ARCH_AT = 28 };
    const struct {
        const char *code; /* its first entry is made unknown */
        gt_fit fit;
    } cases[] = {
        {"sm_80", GT_FIT_UNKNOWN}, {"sm_80 sm_75", GT_FIT_UNKNOWN}, {"sm_80 sm_90", GT_FIT_NATIVE}};
    for (size_t i = 0; i < GT_COUNT(cases); i++) {
        gt_buffer file = {0};
        add_container(&file, cases[i].code, true);
        memcpy(file.data + FIRST_ENTRY, (char[]){0, 1}, 2);
        memset(file.data + FIRST_ENTRY + ARCH_AT, 0xff, 4);
        const gt_binary *binary = parse(&file);
        gt_gpu_target gpu = {90, 0};
        ck_assert_int_eq(gt_binary_fit_of(binary, gpu).fit, cases[i].fit);
        ck_assert_ptr_null(gt_binary_refuse(gt_test_arena, binary, gpu).id);
        GT_ASSERT_CONTAINS(gt_binary_describe(gt_test_arena, binary), "unknown kind");
    }
}
