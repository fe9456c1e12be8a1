#include "machine/driver.h"
#include "machine/machine.h"
#include "machine/mingw.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "testing/unit.h"

GT_TEST(versions_are_read_from_banners)
{
    const char *const cases[][2] = {
        {"gcc (Debian 12.2.0-14+deb12u1) 12.2.0\nCopyright (C) 2022", "12.2.0"},
        {"gcc (GCC) 8.5.0 20210514 (Red Hat 8.5.0-4)", "8.5.0"},
        {"x86_64-w64-mingw32-gcc (GCC) 12-posix\nCopyright (C) 2022", "12"},
        {"Apple clang version 15.0.0 (clang-1500.1.0.2.5)", "15.0.0"},
        {"nvcc: NVIDIA (R) Cuda\nCopyright (c) 2005-2025\nCuda compilation tools, release 13.0, "
         "V13.0.88",
         "13.0.88"},
        {"Microsoft (R) C/C++ Optimizing Compiler Version 19.38.33130 for x64", "19.38.33130"},
    };
    for (size_t i = 0; i < GT_COUNT(cases); i++)
        ck_assert_str_eq(gt_compiler_read_version(gt_test_arena, cases[i][0]), cases[i][1]);
    ck_assert_ptr_null(gt_compiler_read_version(gt_test_arena, "usage: cc file"));
}

GT_TEST(cxx_and_gcov_follow_cc)
{
    const char *tools[] = {"bin/ccache",  "bin/gcc-13", "bin/g++-13",
                           "bin/gcov-13", "bin/g++",    "bin/gcov"};
    for (size_t i = 0; i < GT_COUNT(tools); i++) {
        const char *path = gt_format(gt_test_arena, "%s%s", tools[i], gt_system_program_suffix());
        gt_test_write(path, "");
        ck_assert(gt_fs_make_program(path, &(gt_error){0}));
    }
    gt_test_clear_environment();
    gt_system_setenv("PATH", "bin");
    gt_system_setenv("CC", "ccache gcc-13");
    gt_supervisor *supervisor = gt_supervisor_open();
    const gt_machine *machine = gt_machine_probe(
        gt_test_arena, supervisor, (gt_machine_request){.host_compilers = true, .nvcc = true});
    gt_supervisor_close(supervisor);

    const char *name;
    GT_ASSERT_CONTAINS(machine->cxx->command.items[0], "/bin/ccache");
    GT_ASSERT_CONTAINS(machine->cxx->path, "/bin/g++-13");
    GT_ASSERT_CONTAINS(gt_machine_gcov(gt_test_arena, machine->cc, &name).items[0], "/bin/gcov-13");
    ck_assert_str_eq(machine->nvcc->problem.id, "nvcc-missing");
}

GT_TEST(a_driver_may_print_around_its_answer)
{
    gt_exec probe = {.output =
                         "noise\n" GT_DRIVER_ANSWER "{\"status\":0,\"version\":12040,\"gpus\":["
                         "{\"name\":\"A\",\"arch\":90},{\"name\":\"B\",\"arch\":80}]}\nmore"};
    gt_gpus gpus = gt_gpus_conclude(gt_test_arena, &probe, "5, GPU-ab,9");
    ck_assert_uint_eq(gpus.list.count, 2);
    ck_assert_str_eq(gpus.list.items[1].selector, "GPU-ab");
    ck_assert_ptr_null(gt_gpus_refuse_toolkit(gt_test_arena, &gpus, "12.9.1").id);
    ck_assert_str_eq(gt_gpus_refuse_toolkit(gt_test_arena, &gpus, "13.0").id, "driver-too-old");
}

GT_TEST(the_toolkits_include_dirs_are_read_from_both_of_nvccs_variables)
{
    gt_strings dirs = gt_compiler_read_include_dirs(
        gt_test_arena, "#$ INCLUDES=\"-I/a b/include\"  \r\n"
                       "#$ SYSTEM_INCLUDES=\"-isystem\" \"/a b/include/cccl\"  \n"
                       "#$ LIBRARIES=  \"-L/a b/lib\"\n");
    ck_assert_str_eq(gt_strings_join(gt_test_arena, dirs, "|"), "/a b/include|/a b/include/cccl");
}

static const char *path_for_gcc(const char *path)
{
    gt_strings dirs = gt_strings_split(gt_test_arena, path, ";");
    return gt_strings_join(gt_test_arena, gt_mingw_prefer_runtime(gt_test_arena, dirs, "gcc"), ";");
}

GT_TEST(gccs_own_dlls_come_before_those_of_git_bash)
{
    gt_test_write("gcc/libstdc++-6.dll", "");
    gt_test_write("git/libstdc++-6.dll", "");
    ck_assert_str_eq(path_for_gcc("python;git;gcc"), "python;gcc;git;gcc");
    ck_assert_str_eq(path_for_gcc("python;gcc;git"), "");
    ck_assert_str_eq(path_for_gcc("python"), "");
}
