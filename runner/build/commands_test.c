#include "build/commands.h"
#include "build/packages.h"
#include "config/config.h"
#include "testing/unit.h"

#include <string.h>

static gt_machine machine;

static const gt_compiler *compiler(const char *name)
{
    gt_compiler *made = gt_arena_alloc(gt_test_arena, sizeof *made);
    *made = (gt_compiler){.command = gt_strings_split(gt_test_arena, name, ""), .path = name};
    return made;
}

/* The recipe of a target's only unit. */
static gt_recipe recipe_for(const char *keys)
{
    gt_test_write("a.c", "");
    gt_test_write("gputest.yaml",
                  gt_format(gt_test_arena, "targets: {t: {sources: a.c, %s}}", keys));
    gt_error err = {0};
    gt_units units = {0};
    const gt_config *config = gt_config_load(gt_test_arena, "gputest.yaml", &err);
    ck_assert_msg(config && gt_units_expand(gt_test_arena, config, "linux", &units, &err), "%s",
                  err.message);
    machine.cc = compiler("cc");
    machine.cxx = compiler("c++");
    machine.nvcc = compiler("nvcc");
    return (gt_recipe){&machine, units.items[0], gt_linker_of("linux"), "gputest-nvcc",
                       .support_dir = "/s"};
}

static const char *compile(const char *keys, const char *source)
{
    gt_recipe recipe = recipe_for(keys);
    return gt_strings_join(gt_test_arena, gt_commands_compile(gt_test_arena, &recipe, source).argv,
                           " ");
}

GT_TEST(flags_reach_the_compiler_that_understands_them)
{
    const char *keys = "devices: cuda, flags: [-std=c11, -std=gnu++17, -DX, -Wpedantic, "
                       "'-fsanitize=a,b'], cuda_flags: -lineinfo";
    ck_assert_str_eq(compile(keys, "a.c"),
                     "cc -g -O2 -DGPUTEST_CUDA=1 -std=c11 -DX -Wpedantic -fsanitize=a,b");
    GT_ASSERT_CONTAINS(
        compile(keys, "k.cu"),
        "nvcc -g -O2 -DGPUTEST_CUDA=1 -std=c++17 -DX -Xcompiler -fsanitize=a\\,b -lineinfo");
    ck_assert_str_eq(compile("devices: cpu", "k.cu"), "c++ -g -O2 -x c++");
}

GT_TEST(the_architecture_defaults_to_the_gpus_present)
{
    GT_ASSERT_CONTAINS(compile("devices: cuda", "k.cu"), "code=sm_90");
    GT_PUSH(gt_test_arena, &machine.gpus.list, (gt_gpu){.arch = 86});
    GT_ASSERT_CONTAINS(compile("devices: cuda", "k.cu"),
                       "code=sm_86 -gencode arch=compute_86,code=compute_86");
    GT_ASSERT_CONTAINS(compile("devices: cuda, arch: [sm_100, 9.0a]", "k.cu"),
                       "code=sm_100 -gencode arch=compute_90a,code=sm_90a -gencode "
                       "arch=compute_100,code=compute_100");
    ck_assert_ptr_null(
        strstr(compile("devices: cuda, cuda_flags: -arch=native", "k.cu"), "gencode"));
    GT_ASSERT_CONTAINS(compile("devices: sim, arch: sm_75", "k.cu"), "-arch=sm_90");
}

GT_TEST(a_define_that_a_shell_would_read_goes_into_a_header)
{
    const char *keys = "devices: cuda, defines: {PLAIN: 1, ODD: '$(x), y'}";
    ck_assert_ptr_null(strstr(compile(keys, "k.cu"), "ODD"));
    ck_assert_str_eq(
        gt_commands_defines_header(gt_test_arena, recipe_for(keys).unit->inputs->defines),
        "#define ODD $(x), y\n\n");
}

GT_TEST(pkg_config_protects_spaces_with_a_backslash)
{
    ck_assert_str_eq(
        gt_strings_join(gt_test_arena, gt_package_split(gt_test_arena, " -I/a\\ b  -lm\n"), "|"),
        "-I/a b|-lm");
}
