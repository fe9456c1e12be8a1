#include "config/config.h"
#include "init/init.h"
#include "init/python_imports.h"
#include "init/python_project.h"
#include "testing/unit.h"

#include <string.h>

#define KERNEL "import torch, triton\n@triton.jit\ndef k(x): pass\n"
#define TEST "def test_a(): pass\n"

static const char *draft(void)
{
    gt_init init;
    ck_assert(gt_init_draft(gt_test_arena, NULL, &init, &(gt_error){0}));
    const char *yaml = init.yaml;
    ck_assert_ptr_nonnull(yaml);
    gt_test_write("gputest.yaml", yaml);
    gt_error err = {0};
    ck_assert_msg(gt_config_load(gt_test_arena, "gputest.yaml", &err), "%s", err.message);
    return yaml;
}

GT_TEST(imports_are_found_in_each_form)
{
    gt_python_imports imports = gt_python_imports_read(
        gt_test_arena, "\"\"\"it's\nimport no\n\"\"\"\r\nimport os, torch.nn as nn  # import no\r\n"
                       "x = 'a\\'('; import a;from b import c\nimport d, \\\r\n  e\n"
                       "from numba import (jit,  # no\n  cuda,)\nfrom . import no\nimportant = 1\n"
                       "try:\n\timport jax\nimport");
    ck_assert_str_eq(gt_strings_join(gt_test_arena, imports.required, " "),
                     "os torch.nn a b.c d e numba.jit numba.cuda");
    ck_assert(gt_python_imports_have(imports.all, "jax"));
    ck_assert(gt_python_imports_have(imports.all, "torch"));
    ck_assert(!gt_python_imports_have(imports.all, "tor"));
}

GT_TEST(any_text_can_be_read_for_imports)
{
    static const char *const pieces[] = {"import ", "from ", "a", ".", ",", ";",  "(", ")",
                                         "\\",      "\n",    " ", "'", "#", "''", NULL};
    for (int i = 0; i < 2000; i++) {
        gt_python_imports imports =
            gt_python_imports_read(gt_test_arena, gt_test_random_text(pieces, 12));
        GT_EACH(const char *, name, imports.all)
            ck_assert(**name && !strpbrk(*name, " \n#'"));
    }
}

GT_TEST(an_extension_with_both_branches_runs_everywhere)
{
    gt_test_write("tests/test_a.py", "import pytest, mine\n" TEST);
    gt_test_write("a.cu", "");
    gt_test_write("setup.py", "\xef\xbb\xbfimport os, torch\n"
                              "setup(ext_modules=[CUDAExtension() if cuda else CppExtension()])");
    GT_ASSERT_CONTAINS(draft(), "devices: [cpu, sim, cuda]\n    needs: torch\n");
}

GT_TEST(a_setup_that_asks_for_a_gpu_is_built_for_cuda_only_with_one)
{
    gt_test_write("tests/test_a.py", TEST);
    gt_test_write("a.cu", "");
    gt_test_write("setup.py", "setup(ext_modules=[A() if torch.cuda.is_available() else B()])");
    GT_ASSERT_CONTAINS(draft(), "    build_needs_gpu: true");
}

GT_TEST(tests_that_count_gpus_get_two_on_sim)
{
    gt_test_write("test_a.py", "import torch\nmany = torch.cuda.device_count() > 1\n" TEST);
    GT_ASSERT_CONTAINS(draft(), "    sim: {gpus: 2}");
}

GT_TEST(scikit_build_is_installed)
{
    gt_test_write("tests/test_a.py", TEST);
    gt_test_write("src/mine/__init__.py", "");
    gt_test_write("src/a.cu", "");
    gt_test_write("pyproject.toml", "build-backend = \"scikit_build_core.build\"\n");
    GT_ASSERT_CONTAINS(draft(), "--no-deps .\n    command: [pytest, tests]\n"
                                "    devices: [cpu, sim, cuda]\n");
    gt_test_write("CMakeLists.txt", "project(mine LANGUAGES CXX CUDA)\n");
    GT_ASSERT_CONTAINS(draft(), "    devices: [sim, cuda]\n");
}

GT_TEST(triton_tests_run_on_cpu_only_if_they_can_skip)
{
    gt_test_write("mine.py", KERNEL);
    gt_test_write("test_a.py", "import mine, torch\n" TEST);
    GT_ASSERT_CONTAINS(draft(), "devices: [sim, cuda]\n    needs: [torch, triton]\n");
    gt_test_write("conftest.py", "if not torch.cuda.is_available(): pytest.skip()\n");
    GT_ASSERT_CONTAINS(draft(), "devices: [cpu, sim, cuda]\n    needs: torch\n");
}

GT_TEST(triton_scripts_are_targets_if_there_is_no_test)
{
    gt_test_write("01-add.py", KERNEL "import helpers\n");
    gt_test_write("helpers.py", KERNEL);
    gt_test_write("package/__init__.py", "");
    gt_test_write("package/kernels.py", KERNEL);
    const char *yaml = draft();
    GT_ASSERT_CONTAINS(yaml, "command: [python3, 01-add.py]\n");
    GT_ASSERT_CONTAINS(yaml, "gpu_use: required\n");
    ck_assert(!strstr(yaml, "helpers") && !strstr(yaml, "package"));
}

#define SETUP "import torch\nsetup(ext_modules=[CUDAExtension('a', ['a.cu'])])\n"

GT_TEST(a_file_that_pytest_would_not_find_is_named)
{
    gt_test_write("tests/test.py", "import unittest\nclass A(TestCase):\n  def test_a(self): pass");
    gt_test_write("test.py", "def test(model): pass\n");
    GT_ASSERT_CONTAINS(draft(), "command: [python3, -m, pytest, tests/test.py]\n");
}

GT_TEST(a_package_is_found_wherever_the_tests_import_it_from)
{
    gt_test_write("setup.py", SETUP);
    gt_test_write("python/mine/__init__.py", "");
    gt_test_write("docs/theme/__init__.py", "");
    gt_test_write("test_a.py", "from mine.ops import add\n" TEST);
    GT_ASSERT_CONTAINS(draft(), "env: {PYTHONPATH: python}\n");
}

GT_TEST(an_extension_in_a_folder_is_built_for_the_script_that_checks_it)
{
    gt_test_write("my ops/setup.py", SETUP);
    gt_test_write("my ops/unit_test.py", "import torch\ndef test_a(n): a.cuda()\ntest_a(3)\n");
    gt_test_write("train.py", "import torch\nmodel.cuda()\n");
    const char *yaml = draft();
    GT_ASSERT_CONTAINS(yaml, "(cd './my ops' && python3 setup.py build_ext --inplace)");
    GT_ASSERT_CONTAINS(yaml, "my ops/unit_test.py");
    GT_ASSERT_CONTAINS(yaml, ".:my ops");
    ck_assert(!strstr(yaml, "train") && !strstr(yaml, "pytest"));
}

GT_TEST(an_extension_without_a_test_says_so)
{
    gt_test_write("setup.py", SETUP);
    gt_test_write("a.cu", "__global__ void k(float *x) {}");
    GT_ASSERT_CONTAINS(draft(), "skip: it has no test");
}

GT_TEST(arguments_that_argparse_insists_on_are_seen)
{
    ck_assert(gt_python_needs_arguments(
        gt_test_arena, "add_argument('-a', nargs=2)\nadd_argument(\n  'way', nargs='+')"));
    ck_assert(gt_python_needs_arguments(gt_test_arena, "add_argument('--way', required=True)"));
    ck_assert(!gt_python_needs_arguments(gt_test_arena,
                                         "add_argument('way', nargs='?')\nadd_argument('-a')"));
}

GT_TEST(numba_is_offered_its_own_simulator_only_for_cuda)
{
    gt_test_write("test_a.py", "from numba import njit\n" TEST);
    ck_assert_ptr_null(strstr(draft(), "CUDASIM"));
    gt_test_write("test_a.py", "from numba import njit, cuda\n" TEST);
    const char *yaml = draft();
    GT_ASSERT_CONTAINS(yaml, "none of gputest's checks");
    GT_ASSERT_CONTAINS(yaml, "env: {NUMBA_ENABLE_CUDASIM: 1}\n    devices: cpu\n");
}
