#include "coverage/nvcc_stubs.h"
#include "testing/unit.h"

#define SOURCE "-:0:Source:t.cu\n"
#define HELPER "function _ZL37__nv_save_fatbinhandle_for_managed_rtPPv called 2 returned 100%\n"

static const char *strip(const char *listings)
{
    gt_buffer out = {0};
    gt_nvcc_stubs_strip(listings, &out);
    return gt_buffer_finish(&out, gt_test_arena);
}

GT_TEST(a_helper_does_not_make_line_1_code)
{
    ck_assert_str_eq(strip(SOURCE "-:0:Runs:2\n" HELPER "    2:    1:// comment\n"),
                     SOURCE "-:1:// comment\n");
}

GT_TEST(a_function_on_line_1_keeps_its_own_count)
{
    ck_assert_str_eq(strip(SOURCE "2*:1:int f() {}\n------\n_Z1fv:\nfunction _Z1fv called 0\n"
                                  "#####:1:int f() {}\n------\n" HELPER "2:1:int f() {}\n"),
                     SOURCE "#####:1:int f() {}\n");
    ck_assert_str_eq(strip(SOURCE HELPER "function _Z1f13__nv_bfloat16 called 3\n5:1:f\n"),
                     SOURCE "3:1:f\n");
}

GT_TEST(stubs_of_kernels_and_device_functions_are_not_code)
{
    ck_assert_str_eq(strip(SOURCE "-:1:__global__ void\nfunction k called 1\n1:2:k()\n1:3:{\n"
                                  "call 0 returned 100%\n-:4:g();\n1:5:}\n#####:6:inlined();\n"
                                  "function g called 0\n#####:7:__device__ void g() {}\n"),
                     SOURCE "-:1:__global__ void\n-:2:k()\n-:3:{\n-:4:g();\n-:5:}\n"
                            "#####:6:inlined();\n-:7:__device__ void g() {}\n");
}

GT_TEST(host_functions_beside_a_qualifier_stay)
{
    static const char *const before[] = {"__device__ int x;", "// as the __device__ one",
                                         " * __global__", "__host__ __device__",
                                         "#define D __device__"};
    for (size_t i = 0; i < GT_COUNT(before); i++)
        GT_ASSERT_CONTAINS(
            strip(gt_format(gt_test_arena, SOURCE "-:1:%s\nfunction f called 0\n#####:2:void f()\n",
                            before[i])),
            "#####:2:");
}
