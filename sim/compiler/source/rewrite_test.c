#include "rewrite.h"

#include "base/text.h"
#include "sides.h"
#include "testing/unit.h"

#include <string.h>

/* Without white space, which the rewriter keeps as it pleases. */
static const char *squeezed(const char *text)
{
    return gt_text_replace(gt_test_arena, gt_text_replace(gt_test_arena, text, " ", ""), "\n", "");
}

#define ASSERT_HAS(text, part) GT_ASSERT_CONTAINS(squeezed(text), squeezed(part))
#define ASSERT_LACKS(text, part) ck_assert_ptr_null(strstr(squeezed(text), squeezed(part)))

static const char *in_file(const char *text)
{
    return gt_format(gt_test_arena, "# 1 \"a.cu\"\n%s\n", text);
}

/* The C++, or else the error after its line. */
static const char *rewritten_with(gt_rewrite_options options, const char *text)
{
    gt_buffer out = {0};
    gt_error err = {0};
    bool is_clang;
    bool ok = gt_rewrite(in_file(text), options, &out, &is_clang, &err);
    const char *result = gt_buffer_finish(&out, gt_test_arena);
    if (!ok)
        result = gt_format(gt_test_arena, "error %d: %s", err.at.line, err.message);
    gt_error_clear(&err);
    return result;
}

static const char *rewritten(const char *text)
{
    return rewritten_with((gt_rewrite_options){0}, text);
}

static const char *merged(const char *host, const char *device)
{
    gt_buffer out = {0};
    gt_error err = {0};
    ck_assert(gt_merge_sides(in_file(host), in_file(device), &out, &err));
    return gt_buffer_finish(&out, gt_test_arena);
}

static size_t count_lines(const char *text)
{
    size_t count = 0;
    for (; (text = strchr(text, '\n')); text++)
        count++;
    return count;
}

GT_TEST(plain_cxx_is_left_as_it_is)
{
    const char *text = "template <class T> A<B<C<T>>> operator<<<T>(int a);\n"
                       "auto s = R\"x(k<<<1, 1>>>( \")x\"; int n = 1'000; char c = '(';";
    ck_assert_str_eq(rewritten(text), in_file(text));
}

GT_TEST(a_launch_takes_its_whole_callee_and_its_last_chevrons)
{
    ASSERT_HAS(rewritten("void f() { if (x) a::k<B<int>><<<n<C<int>>>(), 2>>>(y >> 1); }"),
               "if (x) (::gt_sim_configure(n<C<int>>>(), 2), a::k<B<int>>(y >> 1));");
    ASSERT_HAS(rewritten("void f() { return (*p->table[i])<<<1, 1>>>(); }"),
               "return (::gt_sim_configure(1, 1), (*p->table[i])());");
}

GT_TEST(every_line_keeps_its_number)
{
    const char *text = "__global__ void\n__launch_bounds__(\n32) k(int a,\nint b)\n{\n"
                       "__shared__ int s[\n4];\nasm(\"trap;\"\n);\n}\n"
                       "void f() { k\n<<<1,\n1>>>(1,\n2); }\nint last;";
    ck_assert_uint_eq(count_lines(rewritten(text)), count_lines(in_file(text)));
}

GT_TEST(each_shared_variable_gets_its_own_storage)
{
    const char *out = rewritten("__device__ void f() { static __shared__ P<1, 2> a[4], *b;"
                                "extern __shared__ char c[]; }");
    ASSERT_HAS(out, "typedef P<1, 2> gt_sim_shared_1[4], *gt_sim_shared_2;");
    ASSERT_HAS(out, "&b = *(gt_sim_shared_2 *)::gt_sim_shared(sizeof(gt_sim_shared_2))");
    ASSERT_HAS(out, "&c = *(gt_sim_shared_3 *)::gt_sim_dynamic_shared()");
}

GT_TEST(only_definitions_of_variables_are_announced)
{
    const char *out = rewritten("__managed__ int a; extern __device__ int b;"
                                "template <class T> __constant__ T c; void f() { g(c<int>, 1); }");
    ASSERT_HAS(out, "add_variable(a, GT_SIM_MANAGED)");
    ASSERT_LACKS(out, "add_variable(b");
    ASSERT_HAS(out, "g(::gt_sim::add_variable(c<int>, 0), 1)");
}

GT_TEST(the_c_library_changes_only_in_device_code)
{
    const char *out = rewritten("void f() { free(p); auto g = [] __device__ () { free(q); }; }\n"
                                "__device__ void h() { pool.free(r); printf(\"x\"); }");
    ASSERT_HAS(out, "{ free(p);");
    ASSERT_HAS(out, "gt_sim_free(q)");
    ASSERT_HAS(out, "pool.free(r); gt_sim_printf(2, \"x\")");
}

GT_TEST(loops_let_others_run_only_where_they_may_be_waiting)
{
    ASSERT_LACKS(rewritten("__device__ void f(int *p) { while (*p) ; }"), "poll");
    ASSERT_HAS(rewritten("__device__ void f(volatile int *p) { while (*p) ; }"), "poll(), *p)");
}

GT_TEST(ptx_is_refused_where_it_stands_but_host_assembly_is_kept)
{
    const char *out =
        rewritten("void f() { asm(\"pause\"); }\n__device__ void g() { asm(\"exit;\"); }");
    ASSERT_HAS(out, "asm(\"pause\")");
    ASSERT_HAS(out, "gt_sim_unsupported(\"inline PTX\", \"a.cu\", 2)");
}

GT_TEST(mistakes_are_reported_at_their_line)
{
    GT_ASSERT_CONTAINS(rewritten("\nvoid f() { k<<<1, 1>>(); }"), "error 2: expected '>>>'");
    GT_ASSERT_CONTAINS(rewritten("void f() { <<<1, 1>>>(); }"), "error 1: expected a kernel");
    GT_ASSERT_CONTAINS(rewritten("\n\n__shared__ int a = 1;"),
                       "error 3: a __shared__ variable cannot");
    GT_ASSERT_CONTAINS(rewritten("void f() {\n(]; }"), "error 2: ']' does not match");
    GT_ASSERT_CONTAINS(rewritten("#pragma gputest unsupported \"cuFFT\""),
                       "sim-unsupported: cuFFT");
}

GT_TEST(each_side_keeps_its_own_functions)
{
    const char *out = merged("int h() { return 11; } __device__ int d() { return 12; }",
                             "int h() { return 21; } __device__ int d() { return 22; }");
    ASSERT_HAS(out, "return 11;");
    ASSERT_HAS(out, "return 22;");
    ASSERT_LACKS(out, "21");
    ASSERT_LACKS(out, "12");
}

GT_TEST(a_function_of_both_sides_gets_both_bodies)
{
    const char *out = merged("__host__ __device__ int f() { return 11; }",
                             "__host__ __device__ int f() { return 22; }");
    ck_assert(gt_text_matches("*if(::gt_sim::on_device()){*return22;}*else__host__{return11;}}",
                              squeezed(out)));
}

GT_TEST(a_constructor_that_cannot_be_merged_is_refused_on_the_device)
{
    const char *host = "struct S { __host__ __device__ S() : a(11) {} };";
    ASSERT_LACKS(merged(host, "struct S { __host__ __device__ S() : a(22) {} };"), "unsupported");
    ASSERT_HAS(merged(host, "struct S { __host__ __device__ S() : b(22) {} };"),
               "gt_sim_unsupported");
}

GT_TEST(a_member_hides_the_c_library_only_where_it_is_visible)
{
    const char *text = rewritten("struct A { __device__ int clock(); void free(void *);\n"
                                 "           __device__ int a() { return 1 + clock(); } };\n"
                                 "struct B : A { __device__ int b(); };\n"
                                 "__device__ int B::b() { return 2 + clock(); }\n"
                                 "__device__ int c(void *p) { free(p); return 3 + clock(); }\n"
                                 "__device__ int d(F clock) { return 4 + clock(); }");
    ASSERT_HAS(text, "1 + clock()");
    ASSERT_HAS(text, "2 + clock()");
    ASSERT_HAS(text, "gt_sim_free(p); return 3 + gt_sim_clock()");
    ASSERT_HAS(text, "4 + clock()");
}

GT_TEST(a_volatile_name_counts_only_where_it_is_visible)
{
    const char *text = rewritten_with((gt_rewrite_options){.checked = true},
                                      "void host() { volatile int sum; }\n"
                                      "struct S { volatile int flag; };\n"
                                      "__device__ void f(int *sum, int flag) { *sum = flag; }\n"
                                      "__device__ void g(S *s) { s->flag = 1; }");
    ASSERT_LACKS(text, "volatile_line(\"a.cu\", 3,");
    ASSERT_HAS(text, "volatile_line(\"a.cu\", 4,");
}
