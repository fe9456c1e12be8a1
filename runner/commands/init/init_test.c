#include "base/text.h"
#include "config/yaml.h"
#include "init/draft.h"
#include "init/init.h"
#include "testing/unit.h"

#include <string.h>

#define MAIN "int main(void) { return 0; }\n"
#define GTEST "#include <gtest/gtest.h>\nTEST(A, B) { f(); }\n"

/* The YAML for the files written so far. It must be well-formed. */
static const char *draft(void)
{
    const char *yaml = gt_init_draft(gt_test_arena).yaml;
    gt_error err = {0};
    ck_assert_ptr_nonnull(yaml);
    ck_assert_msg(gt_yaml_parse(gt_test_arena, "gputest.yaml", yaml, strlen(yaml), &err), "%s",
                  yaml);
    return yaml;
}

static const char *draft_cmake(const char *commands)
{
    gt_test_write("CMakeLists.txt", gt_format(gt_test_arena, "PROJECT(demo C)\n%s", commands));
    return draft();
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
    ck_assert_ptr_null(gt_init_draft(gt_test_arena).yaml);
}

GT_TEST(cmake_gets_the_option_that_turns_cuda_on)
{
    const char *yaml = draft_cmake("# option(USE_CUDA \"\" ON)\noption(CUDA_DEBUG \"\" OFF)\n"
                                   "option(${PROJECT_NAME}_WITH_GPU \"a ) b\" OFF)\n"
                                   "option(BUILD_TESTS \"\")\nadd_test(a a --flag)");
    GT_ASSERT_CONTAINS(yaml, "args: -DBUILD_TESTS=ON\n      cpu: -Ddemo_WITH_GPU=OFF\n"
                             "      cuda: -Ddemo_WITH_GPU=ON\n");
    GT_ASSERT_CONTAINS(draft_cmake("option(CPU_ONLY \"\")\nadd_test(a a)"), "cpu: -DCPU_ONLY=ON");
    GT_ASSERT_CONTAINS(draft_cmake("set(BACKEND cuda CACHE STRING \"\")\n"
                                   "if(BACKEND STREQUAL \"serial\")\nendif()\nadd_test(a a)"),
                       "cpu: -DBACKEND=serial");
    GT_ASSERT_CONTAINS(draft_cmake("enable_language(CUDA)\nadd_test(a a)"), "devices: [sim, cuda]");
    GT_ASSERT_CONTAINS(draft_cmake("add_test(a a)"), "devices: cpu");
}

GT_TEST(googletests_that_ctest_sees_as_one_become_a_program)
{
    gt_test_write("all.cpp", GTEST);
    const char *program = "set(FILES all.cpp)\nadd_executable(all ${FILES})\n";
    const char *yaml =
        draft_cmake(gt_format(gt_test_arena, "%sadd_test(NAME t COMMAND all)", program));
    GT_ASSERT_CONTAINS(yaml, "framework: gtest");
    GT_ASSERT_CONTAINS(yaml, "programs: all");
    yaml = draft_cmake(gt_format(gt_test_arena, "%sgtest_discover_tests(all)", program));
    ck_assert_ptr_null(strstr(yaml, "programs:"));
}

GT_TEST(a_program_that_only_the_cuda_build_has_stays_off_cpu)
{
    const char *yaml = draft_cmake("option(USE_CUDA \"\")\nadd_executable(test_host a.c)\n"
                                   "if(USE_CUDA)\nadd_executable(test_gpu b.cu)\nendif()");
    GT_ASSERT_CONTAINS(yaml, "programs: test_host\n      cpu:");
    GT_ASSERT_CONTAINS(yaml,
                       "programs: test_gpu\n      cuda: -DUSE_CUDA=ON\n    devices: [sim, cuda]");
}

GT_TEST(make_gets_its_switch_and_the_nvcc_on_path)
{
    gt_test_write("t.c", MAIN);
    gt_test_write("Makefile",
                  "NVCC := /opt/cuda/bin/nvcc\nBIN = self\\\n\nifeq ($(GPU),yes)\nX = 1\nendif\n"
                  "$(BIN): t.c\n\t$(CC) $< -o $@\ncheck: $(BIN)\n\t@./$< --all\n");
    const char *yaml = draft();
    GT_ASSERT_CONTAINS(yaml, "command: [./self, --all]");
    GT_ASSERT_CONTAINS(yaml, "build: make self GPU=no\n");
    GT_ASSERT_CONTAINS(yaml, "build: make self GPU=yes NVCC=nvcc\n");
}

GT_TEST(a_build_never_runs_the_tests)
{
    gt_test_write("t.c", MAIN);
    gt_test_write("Makefile", "all: test\ntest:\n\tcc t.c && ./a.out\n");
    GT_ASSERT_CONTAINS(draft(), "build: \"true\"");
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
