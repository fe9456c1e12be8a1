#include "build/commands.h"

#include "base/path.h"
#include "base/text.h"
#include "base/version.h"
#include "build/line.h"
#include "build/msvc.h"
#include "config/config.h"
#include "config/glob.h"
#include "platform/fs.h"

#include <stdlib.h>
#include <string.h>

static void add_host_flag(line *l, const char *flag)
{
    if (l->is_nvcc)
        ADD(l, "-Xcompiler", gt_nvcc_for_host(l->arena, flag));
    else
        ADD(l, flag);
}

static void add_include_dir(line *l, const char *dir)
{
    if (!l->is_nvcc || gt_nvcc_is_plain(dir))
        ADD(l, gt_format(l->arena, "-I%s", dir));
    else if (!strpbrk(dir, ",\"`\\"))
        ADD(l, "-I", dir);
    else
        add_host_flag(l, gt_format(l->arena, "-I%s", dir));
}

/* One of `flags`, or a package's. They serve C, C++ and CUDA files alike, so a language standard
 * goes only to its language, and nvcc gets what concerns device code itself. */
static void add_flag(line *l, const char *flag, gt_language language)
{
    if (gt_text_starts_with(flag, "-std=")) {
        if (language != GT_NOT_SOURCE && (language == GT_C) != (strstr(flag, "++") != NULL))
            ADD(l, l->is_nvcc ? gt_text_replace(l->arena, flag, "gnu", "c") : flag);
    } else if (gt_text_starts_with(flag, "-I") && flag[2]) {
        add_include_dir(l, flag + 2);
    } else if (gt_nvcc_is_plain(flag) && flag[0] == '-' && flag[1] && strchr("DUlL", flag[1]) &&
               flag[2]) {
        ADD(l, flag);
    } else if (!l->is_nvcc || !strstr(flag, "pedantic")) { /* nvcc's own output is not ISO C++ */
        add_host_flag(l, flag);
    }
}

/* On Windows, one target's flags may have to serve both compilers. */
static bool is_for_cl(const line *l, const char *flag)
{
    return *flag == '/' && strcmp(l->recipe->linker->os, "windows") == 0;
}

static void add_flags(line *l, gt_language language)
{
    GT_EACH(const gt_word, flag, l->recipe->unit->settings->flags) {
        if (!is_for_cl(l, flag->text))
            add_flag(l, flag->text, language);
    }
}

bool gt_commands_use_cl(const gt_machine *machine, const gt_unit *unit)
{
    return machine->cl && gt_machine_host(machine, unit->kind, true) == machine->cl;
}

static line begin(gt_arena *arena, const gt_recipe *recipe, gt_language language)
{
    const gt_machine *machine = recipe->machine;
    gt_device_kind kind = recipe->unit->kind;
    line l = {arena, recipe, language == GT_CUDA_CXX && kind != GT_CPU, {.identity = NULL}};
    const gt_compiler *compiler = language == GT_C              ? machine->cc
                                  : l.is_nvcc && kind != GT_SIM ? machine->nvcc
                                                                : machine->cxx;
    l.call.identity = compiler->identity;
    if (l.is_nvcc && kind == GT_SIM) {
        ADD(&l, recipe->sim_compiler, "-ccbin", compiler->path);
        gt_strings_add(arena, &l.call.inputs, recipe->sim_compiler);
        if (machine->front_end.reason)
            l.call.identity = gt_format(arena, "%s %s", l.call.identity, machine->front_end.reason);
    } else {
        gt_strings_add_all(arena, &l.call.argv, compiler->command);
    }
    return l;
}

static void add_defines(line *l)
{
    if (l->recipe->unit->kind != GT_CPU)
        ADD(l, "-DGPUTEST_CUDA=1");
    GT_EACH(const char *const, define, l->recipe->unit->inputs->defines) {
        if (!l->is_nvcc || gt_nvcc_suits_command_line(*define))
            ADD(l, gt_format(l->arena, "-D%s", *define));
    }
    if (l->is_nvcc && l->recipe->defines_header)
        ADD(l, "-include", l->recipe->defines_header);
}

/* C and C++ files of the CUDA configuration may call the runtime too. */
static void add_runtime_headers(line *l)
{
    const gt_recipe *recipe = l->recipe;
    gt_device_kind kind = recipe->unit->kind;
    if (kind == GT_SIM) {
        ADD(l, "-isystem", gt_format(l->arena, "%s/sim/include", recipe->support_dir));
    } else if (kind != GT_CPU) {
        GT_EACH(const char *const, dir, recipe->machine->nvcc->include_dirs)
            ADD(l, "-isystem", *dir);
    }
    if (recipe->thrust_dir)
        ADD(l, "-idirafter", recipe->thrust_dir);
}

gt_tool_call gt_commands_compile(gt_arena *arena, const gt_recipe *recipe, const char *source)
{
    if (gt_commands_use_cl(recipe->machine, recipe->unit))
        return gt_msvc_compile(arena, recipe, source);
    gt_language language = gt_config_language(source);
    line l = begin(arena, recipe, language);
    /* Optimised code has wrong line counts, and so have threads without atomic counters. */
    ADD(&l, "-g", recipe->coverage ? "-O0" : "-O2");
    if (recipe->coverage) {
        add_host_flag(&l, "--coverage");
        add_host_flag(&l, "-fprofile-update=atomic");
        const char *uncounted = gt_commands_uncounted_headers(recipe->machine);
        if (uncounted)
            add_host_flag(&l, uncounted);
    }
    add_defines(&l);
    if (recipe->first_include_dir)
        add_include_dir(&l, recipe->first_include_dir);
    GT_EACH(const gt_word, dir, recipe->unit->inputs->include_dirs)
        add_include_dir(&l, dir->text);
    GT_EACH(const char *const, flag, recipe->cflags)
        add_flag(&l, *flag, language);
    add_flags(&l, language);
    if (l.is_nvcc && recipe->unit->kind == GT_SIM &&
        gt_settings_sim_is_checked(recipe->unit->settings))
        ADD(&l, "--sim-checks");
    if (l.is_nvcc && recipe->unit->kind == GT_SIM)
        ADD(&l, gt_format(arena, "--sim-engine=%s", gt_unit_sim_engine(recipe->unit)));
    if (l.is_nvcc)
        gt_strings_add_all(arena, &l.call.argv,
                           gt_nvcc_cuda_flags(arena, recipe->machine, recipe->unit, true));
    else
        add_runtime_headers(&l);
    l.call.headers = GT_HEADERS_IN_DEPFILE;
    if (language == GT_CUDA_CXX && !l.is_nvcc)
        ADD(&l, "-x", "c++");
    return l.call;
}

void gt_commands_name_files(gt_arena *arena, const gt_recipe *recipe, gt_tool_call *call,
                            const char *source, const char *object)
{
    if (call->headers == GT_HEADERS_PRINTED) {
        gt_msvc_name_files(arena, call, source, object);
        return;
    }
    gt_device_kind kind = recipe->unit->kind;
    if (*source == '-' || *source == '@')
        source = gt_format(arena, "./%s", source);
    /* nvcc puts the name between a shell's double quotes as it is. */
    bool real_nvcc = gt_config_language(source) == GT_CUDA_CXX && kind != GT_CPU && kind != GT_SIM;
    if (real_nvcc && !gt_commands_use_cl(recipe->machine, recipe->unit))
        source = gt_nvcc_escape(arena, source, "$`\\");
    GT_STRINGS_ADD(arena, &call->argv, "-c", source, "-o", object, "-MD", "-MF",
                   gt_format(arena, "%s.d", object));
}

static void add_library_file(line *l, const char *path)
{
    const char *dir = gt_path_dir(l->arena, path), *real_dir = gt_fs_real_path(l->arena, dir);
    bool is_archive = gt_text_ends_with(path, ".a");
    /* nvcc takes an input file only if it knows its extension, and hands its name to a shell. */
    if (l->is_nvcc && !l->recipe->linker->is_gnu) {
        add_host_flag(l, path);
    } else if (l->is_nvcc && (!is_archive || strpbrk(path, "$`\"\\"))) {
        add_host_flag(l, gt_format(l->arena, "-L%s", dir));
        ADD(l, gt_format(l->arena, "-l:%s", gt_path_name(path)));
    } else {
        ADD(l, path);
    }
    if (!is_archive && l->recipe->linker->has_rpath && real_dir && !strpbrk(real_dir, ",:"))
        add_host_flag(l, gt_format(l->arena, "-Wl,-rpath,%s", real_dir));
    if (gt_fs_is_file(path))
        gt_strings_add(l->arena, &l->call.inputs, path);
}

/* An entry of `libs` is a flag, a file or a library's name. */
static void add_library(line *l, gt_word library)
{
    const char *text = library.text;
    if (is_for_cl(l, text))
        return;
    if (*text == '-')
        add_flag(l, text, GT_NOT_SOURCE);
    else if (gt_path_has_dir(text) || gt_text_ends_with(text, ".a") || strstr(text, ".so") ||
             gt_text_ends_with(text, ".dylib") || gt_text_ends_with(text, ".dll"))
        add_library_file(l, gt_glob_from_root(l->arena, library));
    else
        ADD(l, gt_format(l->arena, "-l%s", text));
}

static gt_language link_language(const gt_unit *unit)
{
    if (unit->kind != GT_CPU)
        return GT_CUDA_CXX;
    GT_EACH(const gt_word, source, unit->inputs->sources) {
        if (gt_config_language(source->text) != GT_C)
            return GT_CXX;
    }
    return GT_C;
}

gt_tool_call gt_commands_link(gt_arena *arena, const gt_recipe *recipe, gt_strings objects,
                              const char *output)
{
    if (gt_commands_use_cl(recipe->machine, recipe->unit))
        return gt_msvc_link(arena, recipe, objects, output);
    line l = begin(arena, recipe, link_language(recipe->unit));
    if (l.is_nvcc)
        gt_strings_add_all(arena, &l.call.argv,
                           gt_nvcc_cuda_flags(arena, recipe->machine, recipe->unit, false));
    add_flags(&l, GT_NOT_SOURCE);
    gt_strings_add_all(arena, &l.call.argv, objects);
    GT_EACH(const gt_word, library, recipe->unit->settings->libs)
        add_library(&l, *library);
    GT_EACH(const char *const, library, recipe->libs) {
        if (**library == '-')
            add_flag(&l, *library, GT_NOT_SOURCE);
        else
            add_library_file(&l, *library);
    }
    if (recipe->coverage) {
        add_host_flag(&l, gt_linker_require(arena, recipe->linker, "gt_coverage_flush"));
        add_library_file(&l, gt_format(arena, "%s/libgputest_coverage.a", recipe->support_dir));
        add_host_flag(&l, "--coverage");
    }
    gt_strings_add_array(arena, &l.call.argv, recipe->linker->libraries);
    ADD(&l, "-o", output);
    return l.call;
}

const char *gt_commands_uncounted_headers(const gt_machine *machine)
{
    const gt_compiler *both[] = {machine->cc, machine->cxx};
    for (size_t i = 0; i < GT_COUNT(both); i++) {
        if (both[i] && both[i]->version && !gt_version_in_range(both[i]->version, ">=9"))
            return NULL;
    }
    return "-fprofile-exclude-files=^/usr/include/";
}
