#include "build/msvc.h"

#include "base/path.h"
#include "base/text.h"
#include "build/line.h"
#include "config/glob.h"
#include "platform/fs.h"

#include <string.h>

static bool is_for(const char *standard, gt_language language)
{
    return language != GT_NOT_SOURCE && (language == GT_C) != (strstr(standard, "++") != NULL);
}

/* cl has nothing before C11 and C++14. */
static const char *standard(const char *name, gt_language language)
{
    static const char *const standards[][2] = {
        {"*++98", "/std:c++14"},
        {"*++03", "/std:c++14"},
        {"*++11", "/std:c++14"},
        {"*++14", "/std:c++14"},
        {"*++17", "/std:c++17"},
        {"*++20", "/std:c++20"},
        {"*++2*", "/std:c++latest"},
        {"*++*", NULL},
        {"*89", ""},
        {"*90", ""},
        {"*99", "/std:c11"},
        {"*11", "/std:c11"},
        {"*17", "/std:c17"},
        {"*18", "/std:c17"},
        {"*2*", "/std:clatest"},
    };
    if (!is_for(name, language))
        return "";
    for (size_t i = 0; i < GT_COUNT(standards); i++) {
        if (gt_text_matches(standards[i][0], name))
            return standards[i][1];
    }
    return NULL;
}

const char *gt_msvc_flag(gt_arena *arena, const char *flag, gt_language language)
{
    /* The first that matches counts. Warnings, debugging and threads change no result. */
    static const char *const counterparts[][2] = {
        {"-Wl,*", NULL},
        {"-Wa,*", NULL},
        {"-Wp,*", NULL},
        {"-W*", ""},
        {"-w", ""},
        {"-pedantic*", ""},
        {"-g", ""},
        {"-pthread", ""},
        {"-fPIC", ""},
        {"-O0", "/Od"},
        {"-Og", "/Od"},
        {"-O1", "/O2"},
        {"-O2", "/O2"},
        {"-O3", "/O2"},
        {"-Os", "/O1"},
        {"-fopenmp", "/openmp"},
        {"-ffast-math", "/fp:fast"},
    };
    if (gt_text_starts_with(flag, "/std:"))
        return is_for(flag, language) ? flag : "";
    if (*flag == '/')
        return flag;
    if (gt_text_starts_with(flag, "-std="))
        return standard(flag, language);
    if (flag[0] == '-' && flag[1] && strchr("DUI", flag[1]) && flag[2])
        return gt_format(arena, "/%s", flag + 1);
    if (flag[0] == '-' && flag[1] && strchr("lL", flag[1]) && flag[2])
        return "";
    for (size_t i = 0; i < GT_COUNT(counterparts); i++) {
        if (gt_text_matches(counterparts[i][0], flag))
            return counterparts[i][1];
    }
    return NULL;
}

gt_cause gt_msvc_refuse(gt_arena *arena, gt_word flag)
{
    return (gt_cause){
        GT_CAUSE_BUILD_FAILED,
        gt_format(arena, "this device is built with cl, which has no '%s'", flag.text),
        "move it to the 'linux' block; in the 'windows' block, cl's own flags start "
        "with '/'",
        flag.at.file, flag.at.line};
}

/* nvcc splits the value at commas, and puts the pieces in cl's command line as they are. */
const char *gt_msvc_through_nvcc(gt_arena *arena, const char *flag)
{
    const char *escaped = gt_text_replace(arena, flag, ",", "\\,");
    return strpbrk(flag, " &|<>^") ? gt_format(arena, "\\\"%s\\\"", escaped) : escaped;
}

static void add_for_cl(line *l, const char *flag)
{
    if (l->is_nvcc)
        ADD(l, "-Xcompiler", gt_msvc_through_nvcc(l->arena, flag));
    else
        ADD(l, flag);
}

/* nvcc needs these for device code too, and hands them on itself. */
static void add_flag(line *l, gt_word flag, gt_language language)
{
    const char *own = gt_msvc_flag(l->arena, flag.text, language);
    if (!own)
        l->call.problem = gt_msvc_refuse(l->arena, flag);
    else if (l->is_nvcc && gt_text_matches("/std:c++*", own) && !strstr(own, "latest"))
        ADD(l, gt_format(l->arena, "-std=%s", own + strlen("/std:")));
    else if (l->is_nvcc && own[0] && own[1] && strchr("DUI", own[1]) && own[2])
        ADD(l, gt_format(l->arena, "-%s", own + 1));
    else if (*own)
        add_for_cl(l, own);
}

static void add_flags(line *l, gt_language language)
{
    GT_EACH(const gt_word, flag, l->recipe->unit->settings->flags)
        add_flag(l, *flag, language);
}

static void add_option(line *l, char letter, const char *value)
{
    ADD(l, gt_format(l->arena, "%c%c%s", l->is_nvcc ? '-' : '/', letter, value));
}

/* /MD is the C library that vcpkg's and CMake's libraries expect. */
static line begin(gt_arena *arena, const gt_recipe *recipe, bool is_cuda)
{
    line l = {arena, recipe, is_cuda && recipe->unit->kind != GT_CPU, {.identity = NULL}};
    const gt_compiler *compiler = l.is_nvcc ? recipe->machine->nvcc : recipe->machine->cl;
    l.call.identity = compiler->identity;
    gt_strings_add_all(arena, &l.call.argv, compiler->command);
    if (!l.is_nvcc)
        ADD(&l, "/nologo");
    add_for_cl(&l, "/MD");
    return l;
}

static void add_preprocessor_options(line *l)
{
    const gt_recipe *recipe = l->recipe;
    if (recipe->unit->kind != GT_CPU)
        add_option(l, 'D', "GPUTEST_CUDA=1");
    GT_EACH(const char *const, define, recipe->unit->inputs->defines) {
        if (gt_nvcc_suits_command_line(*define))
            add_option(l, 'D', *define);
    }
    /* cl looks for this one as for an #include, from the source's folder. */
    if (recipe->defines_header && l->is_nvcc)
        ADD(l, "-include", recipe->defines_header);
    else if (recipe->defines_header)
        ADD(l, "/FI", gt_fs_real_path(l->arena, recipe->defines_header));
    GT_EACH(const gt_word, dir, recipe->unit->inputs->include_dirs)
        add_option(l, 'I', dir->text);
}

gt_tool_call gt_msvc_compile(gt_arena *arena, const gt_recipe *recipe, const char *source)
{
    gt_language language = gt_config_language(source);
    line l = begin(arena, recipe, language == GT_CUDA_CXX);
    /* /Z7 keeps debugging data in the object, so that parallel compiles share no file. */
    static const char *const always[] = {"/O2", "/Z7", "/utf-8"};
    for (size_t i = 0; i < GT_COUNT(always); i++)
        add_for_cl(&l, always[i]);
    if (language != GT_C)
        add_for_cl(&l, "/EHsc");
    add_preprocessor_options(&l);
    GT_EACH(const char *const, flag, recipe->cflags)
        add_flag(&l, (gt_word){.text = *flag}, language);
    add_flags(&l, language);
    if (l.is_nvcc)
        gt_strings_add_all(arena, &l.call.argv,
                           gt_nvcc_cuda_flags(arena, recipe->machine, recipe->unit, true));
    else if (recipe->unit->kind != GT_CPU)
        GT_EACH(const char *const, dir, recipe->machine->nvcc->include_dirs)
            add_option(&l, 'I', *dir);
    l.call.headers = l.is_nvcc ? GT_HEADERS_IN_DEPFILE : GT_HEADERS_PRINTED;
    return l.call;
}

/* With /Tc and /Tp the language does not hang on the extension, and no name reads as an option. */
void gt_msvc_name_files(gt_arena *arena, gt_tool_call *call, const char *source, const char *object)
{
    GT_STRINGS_ADD(
        arena, &call->argv, "/showIncludes", "/c",
        gt_format(arena, "/T%c%s", gt_config_language(source) == GT_C ? 'c' : 'p', source),
        gt_format(arena, "/Fo%s", object));
}

static void add_named_library(line *l, const char *name)
{
    static const char *const in_c_library[] = {"m", "pthread", "dl", "rt", "stdc++"};
    for (size_t i = 0; i < GT_COUNT(in_c_library); i++) {
        if (strcmp(name, in_c_library[i]) == 0)
            return;
    }
    ADD(l, gt_format(l->arena, l->is_nvcc ? "-l%s" : "%s.lib", name));
}

/* Returns false unless `flag` is -lNAME or -LFOLDER. */
static bool add_library_flag(line *l, const char *flag)
{
    if (gt_text_starts_with(flag, "-l") && flag[2])
        add_named_library(l, flag + 2);
    else if (gt_text_starts_with(flag, "-L") && flag[2])
        ADD(l, l->is_nvcc ? flag : gt_format(l->arena, "/LIBPATH:%s", flag + 2));
    else
        return false;
    return true;
}

/* An entry of `libs` is a flag of gcc's or of the linker's, a file, or a library's name. */
static void add_library(line *l, gt_word library, const char *file)
{
    const char *text = library.text;
    bool is_lib = gt_text_equal_nocase(gt_path_extension(text), ".lib");
    if (*text == '-') {
        if (!add_library_flag(l, text) && !gt_msvc_flag(l->arena, text, GT_NOT_SOURCE))
            l->call.problem = gt_msvc_refuse(l->arena, library);
    } else if (gt_fs_is_file(file)) {
        ADD(l, file);
        gt_strings_add(l->arena, &l->call.inputs, file);
    } else if (*text == '/' && l->is_nvcc) {
        ADD(l, "-Xlinker", gt_msvc_through_nvcc(l->arena, text));
    } else if (*text == '/' || gt_path_has_dir(text)) {
        ADD(l, *text == '/' ? text : file);
    } else {
        add_named_library(l, is_lib ? gt_path_stem(l->arena, text) : text);
    }
}

gt_tool_call gt_msvc_link(gt_arena *arena, const gt_recipe *recipe, gt_strings objects,
                          const char *output)
{
    const gt_settings *settings = recipe->unit->settings;
    line l = begin(arena, recipe, true);
    if (l.is_nvcc)
        gt_strings_add_all(arena, &l.call.argv,
                           gt_nvcc_cuda_flags(arena, recipe->machine, recipe->unit, false));
    add_flags(&l, GT_NOT_SOURCE);
    gt_strings_add_all(arena, &l.call.argv, objects);
    if (l.is_nvcc)
        ADD(&l, "-o", output);
    else
        ADD(&l, gt_format(arena, "/Fe%s", output), "/link", "/DEBUG", "/INCREMENTAL:NO");
    GT_EACH(const gt_word, flag, settings->flags)
        add_library_flag(&l, flag->text);
    GT_EACH(const gt_word, library, settings->libs)
        add_library(&l, *library, gt_glob_from_root(arena, *library));
    GT_EACH(const char *const, library, recipe->libs)
        add_library(&l, (gt_word){.text = *library}, *library);
    return l.call;
}
