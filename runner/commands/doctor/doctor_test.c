#include "base/path.h"
#include "doctor/parts.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "testing/unit.h"

static void write_program(const char *path)
{
    gt_test_write(path, "");
    ck_assert(gt_fs_make_program(path, &(gt_error){0}));
}

static const char *remedy_here(const char *id)
{
    gt_place place = gt_place_find(gt_test_arena, ".");
    return gt_place_advise(gt_test_arena, &place, (gt_cause){id, "no GPU", .hint = "general"}).hint;
}

GT_TEST(the_remedy_for_a_missing_gpu_suits_the_place)
{
    gt_test_clear_environment();
    gt_system_setenv("PATH", "bin");
    GT_ASSERT_CONTAINS(remedy_here("driver-missing"),
                       gt_system_is("macos") ? "run on sim" : "ubuntu-drivers install");
    gt_test_write("proc/sys/kernel/osrelease", "5.15.167.4-microsoft-standard-WSL2\n");
    GT_ASSERT_CONTAINS(remedy_here("driver-missing"), "driver in Windows");
    gt_test_write(".dockerenv", "");
    GT_ASSERT_CONTAINS(remedy_here("driver-missing"), "docker run --gpus all");
    gt_system_setenv("KUBERNETES_SERVICE_HOST", "192.0.2.1");
    GT_ASSERT_CONTAINS(remedy_here("no-device-visible"), "nvidia.com/gpu: 1");
    gt_system_setenv("CUDA_VISIBLE_DEVICES", "");
    ck_assert_str_eq(remedy_here("no-device-visible"), "unset CUDA_VISIBLE_DEVICES");
    write_program("bin/srun");
    GT_ASSERT_CONTAINS(remedy_here("driver-missing"), "srun --gres=gpu:1 --pty");
    gt_system_setenv("SLURM_JOB_ID", "7");
    GT_ASSERT_CONTAINS(remedy_here("no-device-visible"), "#SBATCH --gres=gpu:1");
    ck_assert_str_eq(remedy_here("device-busy"), "general");
}

GT_TEST(every_compiler_on_path_is_found_once)
{
    const char *const programs[] = {"a/gcc-13", "a/gcc-ar-13", "a/clang-format", "a/clear",
                                    "a/g++-12", "b/clang-17",  "b/cl.exe",       "b/nvcc"};
    for (size_t i = 0; i < GT_COUNT(programs); i++)
        write_program(programs[i]);
    gt_test_write("b/gcc-9", "not a program");
    ck_assert(gt_fs_link("gcc-13", "a/gcc", &(gt_error){0}));
    gt_test_clear_environment();
    gt_system_setenv("PATH", "a:b:a");
    gt_compilers found = gt_discover_compilers(gt_test_arena);
    gt_strings names = {0};
    GT_EACH(gt_compiler *, compiler, found)
        gt_strings_add(gt_test_arena, &names, gt_path_name((*compiler)->path));
    ck_assert_str_eq(gt_strings_join(gt_test_arena, names, " "), "g++-12 gcc cl.exe clang-17 nvcc");
}
