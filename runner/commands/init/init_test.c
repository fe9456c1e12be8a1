#include "base/text.h"
#include "config/yaml.h"
#include "init/draft.h"
#include "init/init.h"
#include "testing/unit.h"

#include <stdio.h>
#include <string.h>

#define MAIN "int main(void) { return 0; }\n"
#define GTEST "#include <gtest/gtest.h>\nTEST(A, B) { f(); }\n"

static const char *try_draft(void)
{
    gt_init init;
    gt_error err = {0};
    ck_assert(gt_init_draft(gt_test_arena, NULL, &init, &err));
    return init.yaml;
}

/* The YAML for the files written so far, without running their build. It must be well-formed. */
static const char *draft(void)
{
    const char *yaml = try_draft();
    gt_error err = {0};
    ck_assert_ptr_nonnull(yaml);
    ck_assert_msg(gt_yaml_parse(gt_test_arena, "gputest.yaml", yaml, strlen(yaml), &err), "%s",
                  yaml);
    return yaml;
}

GT_TEST(any_text_is_read_back_as_it_was)
{
    static const char *const pieces[] = {"a",  " ",  "-", "#",      ": ", ",",      "\"",
                                         "\\", "*",  "!", "[",      "}",  "null",   "~",
                                         "&",  "<<", "$", "\u2028", "\t", "\u00e9", NULL};
    for (int i = 0; i < 2000; i++) {
        const char *text = gt_test_random_text(pieces, 4);
        const char *yaml = gt_format(gt_test_arena, "[%s]", gt_draft_scalar(gt_test_arena, text));
        gt_error err = {0};
        const gt_node *list = gt_yaml_parse(gt_test_arena, "f", yaml, strlen(yaml), &err);
        ck_assert_msg(list && list->items.count == 1, "%s", yaml);
        ck_assert_str_eq(list->items.items[0]->text, text);
    }
}

GT_TEST(build_trees_and_vendored_code_are_not_the_projects)
{
    gt_test_write("out/CMakeCache.txt", "");
    gt_test_write("out/test_compiler.c", MAIN);
    gt_test_write("third_party/lib/test.c", MAIN);
    ck_assert_ptr_null(try_draft());
}

GT_TEST(any_text_stays_inside_a_comment)
{
    static const char *const pieces[] = {"a",        " ",    "\n",   "\r", "\u2028",
                                         "\xc2\x85", "\x01", "\xff", NULL};
    for (int i = 0; i < 500; i++) {
        gt_buffer out = {0};
        gt_draft_comment(gt_test_arena, &out, "#", gt_test_random_text(pieces, 200));
        const char *yaml = gt_buffer_finish(&out, gt_test_arena);
        gt_error err = {0};
        const gt_node *node = gt_yaml_parse(gt_test_arena, "f", yaml, strlen(yaml), &err);
        ck_assert_msg(node && node->kind == GT_NODE_EMPTY, "%s", yaml);
    }
}

GT_TEST(a_build_that_was_not_asked_says_what_to_fill_in)
{
    gt_test_write("a.cu", MAIN);
    gt_test_write("CMakeLists.txt", "PROJECT(demo C)\noption(CUDA_DEBUG \"\")\nENABLE_TESTING()\n"
                                    "option(WITH_GPU \"\")\noption(BUILD_TESTS \"\")\n");
    const char *yaml = draft();
    GT_ASSERT_CONTAINS(yaml, "# TODO: init was told not to run");
    GT_ASSERT_CONTAINS(yaml, "args: -DBUILD_TESTS=ON\n      cpu: -DWITH_GPU=OFF\n"
                             "      cuda: -DWITH_GPU=ON\n");
    GT_ASSERT_CONTAINS(yaml, "require: [cpu, sim]");
}

GT_TEST(a_loose_source_with_a_device_lambda_gets_the_flag_for_it)
{
    gt_test_write("each.cuh", "void f() { each([=] __device__(int) {}); }");
    gt_test_write("test_a.cu", "#include \"each.cuh\"\n" MAIN);
    GT_ASSERT_CONTAINS(draft(), "--extended-lambda");
}

GT_TEST(a_sample_that_is_named_like_a_test_does_not_hide_the_others)
{
    gt_test_write("samples/bandwidthTest/bandwidthTest.cu", MAIN);
    gt_test_write("samples/add/main.cu", MAIN);
    GT_ASSERT_CONTAINS(draft(), "samples/add/main.cu");
    gt_test_write("samples/tests/check.c", MAIN);
    ck_assert_ptr_null(strstr(draft(), "samples/add/main.cu"));
}

GT_TEST(only_devices_that_have_targets_are_required)
{
    gt_test_write("test_a.cu", MAIN);
    GT_ASSERT_CONTAINS(draft(), "require: [sim]");
    gt_test_write("test_b.c", MAIN);
    GT_ASSERT_CONTAINS(draft(), "require: [cpu, sim]");
    remove("test_a.cu");
    GT_ASSERT_CONTAINS(draft(), "require: [cpu]");
}

GT_TEST(one_ports_main_never_gets_anothers_sources)
{
    const char *main = "int work(void), extra(void), both(void);\n"
                       "int main() { return work() + extra() + both(); }\n";
    gt_test_write("omp/main.c", main);
    gt_test_write("omp/work.c", "int work(void) { return 0; }\n");
    gt_test_write("cuda/main.cu", main);
    gt_test_write("cuda/work.cu", "int work(void) { return 0; }\n");
    gt_test_write("cuda/extra.cu", "int extra(void) { return 0; }\n");
    gt_test_write("common/both.c", "int both(void) { return 0; }\n");
    const char *yaml = draft();
    GT_ASSERT_CONTAINS(yaml,
                       "sources: [omp/main.c, omp/work.c, common/both.c]\n    devices: cpu\n");
    GT_ASSERT_CONTAINS(yaml, "sources: [cuda/main.cu, cuda/work.cu, cuda/extra.cu, common/both.c]\n"
                             "    devices: [sim, cuda]\n");
}

GT_TEST(a_program_that_needs_arguments_is_skipped_until_it_has_them)
{
    gt_test_write("tool.c", "int main(int argc, char **argv) { if (argc < 2) { puts(\"give a "
                            "size\\n\"); return 1; } }");
    GT_ASSERT_CONTAINS(draft(), "and says \"give a size\"");
    GT_ASSERT_CONTAINS(draft(), "skip: it needs arguments");
}

GT_TEST(a_cuda_program_beside_tests_is_one_too)
{
    gt_test_write("test_a.c", MAIN);
    gt_test_write("scan.cu", "void f() {\n#if A\nif (a) {\n#else\nif (b) {\n#endif\n}}\n" MAIN);
    gt_test_write("bench/speed.cu", MAIN);
    GT_ASSERT_CONTAINS(draft(), "sources: scan.cu");
    ck_assert_ptr_null(strstr(draft(), "speed"));
}

GT_TEST(loose_sources_are_linked_by_the_names_that_they_call)
{
    gt_test_write("include/lib/api.h", "int f(void);\n");
    gt_test_write("src/on_host.c", "#include <lib/api.h>\nint f(void) { return 1; }\n");
    gt_test_write("src/on_device.cu", "extern \"C\" { int f(void) { return 1; } }\n");
    gt_test_write("src/other.c", "int total(void) { return 1; }\n");
    gt_test_write("tests/a.cpp", "#include \"lib/api.h\"\n" GTEST "TEST(A, C) { int total; }");
    GT_ASSERT_CONTAINS(draft(),
                       "framework: gtest\n    sources: tests/a.cpp\n    include_dirs: include\n"
                       "    cpu: {sources: src/on_host.c}\n"
                       "    cuda: {sources: src/on_device.cu}\n");
}

GT_TEST(pytest_needs_what_its_tests_import)
{
    gt_test_write("tests/test_a.py", "import torch\ntry:\n    import jax\ndef test_a(): pass\n");
    gt_test_write("setup.py", "setup(ext_modules=[CUDAExtension('a', [])])");
    const char *yaml = draft();
    GT_ASSERT_CONTAINS(yaml, "torch: {optional: true, cuda: true}");
    GT_ASSERT_CONTAINS(yaml, "build_ext --inplace\n    command: [python3, -m, pytest, tests]");
    GT_ASSERT_CONTAINS(yaml, "needs: torch\n");
}

GT_TEST(only_kernels_that_nothing_launches_are_drafted)
{
    gt_test_write("a.cu",
                  "__global__ void used() {}\nint main() { used<<<1, 1>>>(); }\n"
                  "namespace ns { template <class T> __global__ void __launch_bounds__(256)\n"
                  "sum(const T *__restrict__ in, T *total, unsigned int n, T out[]) {\n"
                  "  atomicAdd(total, in[0]); out[n - 1] = 0; } }\n");
    const char *yaml = draft();
    ck_assert_ptr_null(strstr(yaml, "used"));
    GT_ASSERT_CONTAINS(yaml, "kernel: \"ns::sum<T>\"\n#     sweep: {n: edges, T: [float]}");
    GT_ASSERT_CONTAINS(yaml, "#       in: {type: T, count: n, fill: random}\n"
                             "#       total: {type: T, count: n, fill: zeros, expect: \"TODO\"}\n"
                             "#       n: {type: unsigned int, value: n}\n"
                             "#       out: {type: T, count: n, expect: \"TODO\"}\n");
}
