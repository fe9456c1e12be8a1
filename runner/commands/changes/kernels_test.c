#include "base/buffer.h"
#include "changes/kernels.h"
#include "testing/unit.h"

static const char *found_in(const char *text)
{
    gt_source_text headers[] = {{"a.h", "#define TEST(name) KERNEL void test_##name()\n"},
                                {"b.h", "#define KERNEL static __global__\n#define KERNEL\n"}};
    gt_macros shared = {.arena = gt_test_arena};
    gt_macros_read(&shared, (gt_source_texts){headers, 2, 2});
    gt_kernel_texts kernels =
        gt_kernels_find(gt_test_arena, &shared, (gt_source_text){"a.cu", text});
    gt_buffer out = {0};
    GT_EACH(const gt_kernel_text, kernel, kernels)
        gt_buffer_printf(&out, "%s %u-%u:%u ", kernel->name, kernel->first, kernel->last,
                         kernel->code_lines.count);
    return gt_buffer_finish(&out, gt_test_arena);
}

GT_TEST(definitions_are_found_with_their_lines)
{
    ck_assert_str_eq(found_in("__global__ void declared(int);\n"
                              "template <int N>\n"
                              "__global__ __launch_bounds__(N > 2 ? 64 : 32)\n"
                              "std::enable_if_t<(N > 1)> a(S s = {})\n"
                              "{\n"
                              "    if (s) { f(\"}\"); // }\n"
                              "    }\n"
                              "}\n"
                              "template <> __global__ void ns::b<float>() {}\n"),
                     "a 3-8:3 b 9-9:1 ");
}

GT_TEST(text_that_only_looks_like_a_kernel_is_none)
{
    ck_assert_str_eq(found_in("// __global__ void a() {}\n#define K __global__ void b() {}\n"
                              "const char *s = \"__global__ void c() {}\"; __global__"),
                     "");
    ck_assert_str_eq(
        found_in("__global__ void a() {\n#if A\nif (x) {\n#else\nif (y) {\n#endif\n}}\n"
                 "__global__ void b() {}"),
        "a 1-7:3 b 8-8:1 ");
}

GT_TEST(a_kernel_that_a_macro_defines_is_where_the_macro_is_used)
{
    ck_assert_str_eq(found_in("KERNEL void a() {}\nTEST(b)\n{\n    f();\n}\n"),
                     "a 1-1:1 test_b 2-5:2 ");
    ck_assert_str_eq(
        found_in("#define OP(name, ...) \\\r\n"
                 "    __global__ void name ## _kernel() { __VA_ARGS__; }\n"
                 "#define BOTH(T) OP(add_##T, +) OP(sub_##T, -)\n"
                 "OP(one, f(1, 2),\n g())\n"
                 "BOTH(int) OP(cut, "),
        "one_kernel 4-5:2 add_int_kernel 6-6:1 sub_int_kernel 6-6:1 cut_kernel 6-6:1 ");
    ck_assert_str_eq(found_in("#define A __global__ A A A A A A A A A A A A A A A A\nA"), "");
}

GT_TEST(in_any_text_a_kernel_has_its_lines_in_order)
{
    static const char *const pieces[] = {"\n#define A", "\n#define B(x, y) ",
                                         "\n",          " A ",
                                         " B(",         "x",
                                         "y",           " __global__ void ",
                                         "f(",          ")",
                                         ",",           "##",
                                         "{",           "}",
                                         "\\\n",        NULL};
    for (int round = 0; round < 500; round++) {
        gt_source_text file = {"a.cu", gt_test_random_text(pieces, 60)};
        gt_kernel_texts kernels = gt_kernels_find(gt_test_arena, NULL, file);
        GT_EACH(const gt_kernel_text, kernel, kernels)
            ck_assert_msg(kernel->first == kernel->code_lines.items[0] &&
                              kernel->first <= kernel->last,
                          "%s", file.text);
    }
}
