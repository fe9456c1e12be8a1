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
    machine.cl = NULL;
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

GT_TEST(the_default_architecture_is_one_that_nvcc_builds)
{
    static const struct {
        const char *keys;
        int gpus[2];
        const char *archs;
    } cases[] = {
        {"devices: cuda", {61, 86}, "86"},
        {"devices: cuda", {89}, "86"},
        {"devices: cuda", {80, 120}, "80 compute_86"},
        {"devices: cuda", {61}, "86"},
        {"devices: cuda", {0}, "86"},
        {"devices: cuda, min_arch: sm_80", {75, 120}, "compute_86"},
        {"devices: cuda, min_arch: sm_100", {120}, "100"}, /* for nvcc to refuse */
    };
    for (size_t i = 0; i < GT_COUNT(cases); i++) {
        gt_recipe recipe = recipe_for(cases[i].keys);
        machine.nvcc =
            &(gt_compiler){.archs = gt_compiler_read_archs(gt_test_arena, "sm_75\nsm_86\nsm_80\n")};
        machine.gpus = (gt_gpus){0};
        for (int gpu = 0; gpu < 2 && cases[i].gpus[gpu]; gpu++)
            GT_PUSH(gt_test_arena, &machine.gpus.list, (gt_gpu){.arch = cases[i].gpus[gpu]});
        gt_strings archs = gt_nvcc_archs(gt_test_arena, &machine, recipe.unit);
        ck_assert_str_eq(gt_strings_join(gt_test_arena, archs, " "), cases[i].archs);
    }
    machine = (gt_machine){0};
}

GT_TEST(a_define_that_a_shell_would_read_goes_into_a_header)
{
    const char *keys = "devices: cuda, defines: {PLAIN: 1, ODD: '$(x), y'}";
    ck_assert_ptr_null(strstr(compile(keys, "k.cu"), "ODD"));
    ck_assert_str_eq(gt_nvcc_defines_header(gt_test_arena, recipe_for(keys).unit->inputs->defines),
                     "#define ODD $(x), y\n\n");
}

GT_TEST(pkg_config_protects_spaces_with_a_backslash)
{
    ck_assert_str_eq(
        gt_strings_join(gt_test_arena, gt_package_split(gt_test_arena, " -I/a\\ b  -lm\n"), "|"),
        "-I/a b|-lm");
}

static gt_recipe recipe_with_cl(const char *keys)
{
    gt_recipe recipe = recipe_for(keys);
    recipe.linker = gt_linker_of("windows");
    machine.cl = compiler("cl");
    machine.cpu_uses_cl = true;
    return recipe;
}

static const char *cl_compile(const char *keys, const char *source)
{
    gt_recipe recipe = recipe_with_cl(keys);
    gt_tool_call call = gt_commands_compile(gt_test_arena, &recipe, source);
    gt_commands_name_files(gt_test_arena, &recipe, &call, source, "o.obj");
    return call.problem.id ? call.problem.message : gt_strings_join(gt_test_arena, call.argv, " ");
}

static const char *link_line(gt_recipe recipe)
{
    gt_strings objects = gt_strings_split(gt_test_arena, "o", "");
    gt_tool_call call = gt_commands_link(gt_test_arena, &recipe, objects, "p");
    return call.problem.id ? call.problem.message : gt_strings_join(gt_test_arena, call.argv, " ");
}

GT_TEST(cl_gets_the_counterparts_of_gccs_flags)
{
    const char *keys = "devices: cpu, defines: {ON: 1}, include_dirs: ., "
                       "flags: [-std=c99, -std=gnu++17, -O0, -Wall, -pthread, -UX, /W4]";
    ck_assert_str_eq(cl_compile(keys, "a.c"), "cl /nologo /MD /O2 /Z7 /utf-8 /DON=1 /I. /std:c11 "
                                              "/Od /UX /W4 /showIncludes /c /Tca.c /Foo.obj");
    ck_assert_str_eq(cl_compile(keys, "-k.cu"),
                     "cl /nologo /MD /O2 /Z7 /utf-8 /EHsc /DON=1 /I. /std:c++17 "
                     "/Od /UX /W4 /showIncludes /c /Tp-k.cu /Foo.obj");
    GT_ASSERT_CONTAINS(cl_compile("devices: cpu, flags: -march=native", "a.c"),
                       "cl, which has no '-march=native'");
}

GT_TEST(nvcc_hands_cls_flags_on_and_sim_never_sees_them)
{
    ck_assert_str_eq(
        cl_compile("devices: cuda, cuda_flags: -arch=sm_80, flags: [-std=c++17, /DX, /W4]", "k.cu"),
        "nvcc -Xcompiler /MD -Xcompiler /O2 -Xcompiler /Z7 -Xcompiler /utf-8 -Xcompiler /EHsc "
        "-DGPUTEST_CUDA=1 -std=c++17 -DX -Xcompiler /W4 -arch=sm_80 -lineinfo "
        "-c k.cu -o o.obj -MD -MF o.obj.d");
    ck_assert_str_eq(cl_compile("devices: sim, flags: [/W4, -Wall]", "a.c"),
                     "cc -g -O2 -DGPUTEST_CUDA=1 -Wall -isystem /s/sim/include "
                     "-c a.c -o o.obj -MD -MF o.obj.d");
}

GT_TEST(libraries_are_named_as_each_linker_wants)
{
    const char *libs = "libs: [m, z, -lws2_32, -Ldir, user32.lib, /STACK:9]";
    ck_assert_str_eq(link_line(recipe_with_cl(gt_format(gt_test_arena, "devices: cpu, %s", libs))),
                     "cl /nologo /MD o /Fep /link /DEBUG /INCREMENTAL:NO "
                     "z.lib ws2_32.lib /LIBPATH:dir user32.lib /STACK:9");
    GT_ASSERT_CONTAINS(
        link_line(recipe_with_cl(gt_format(gt_test_arena, "devices: cuda, %s", libs))),
        " o -o p -lz -lws2_32 -Ldir -luser32 -Xlinker /STACK:9");
    GT_ASSERT_CONTAINS(link_line(recipe_with_cl("devices: cpu, libs: '-Wl,-z,now'")),
                       "has no '-Wl,-z,now'");

    gt_recipe for_macos = recipe_for("devices: cpu");
    for_macos.linker = gt_linker_of("macos");
    for_macos.coverage = true;
    ck_assert_str_eq(link_line(for_macos), "cc o -Wl,-u,_gt_coverage_flush "
                                           "/s/libgputest_coverage.a --coverage -o p");
}
