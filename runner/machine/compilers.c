#include "machine/compilers.h"

#include "base/path.h"
#include "base/text.h"
#include "base/units.h"
#include "platform/fs.h"
#include "platform/system.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *nvcc_hint(gt_arena *arena)
{
    const char *homes[] = {gt_system_getenv("CUDA_HOME"), gt_system_getenv("CUDA_PATH"),
                           "/usr/local/cuda", "/opt/cuda"};
    for (size_t i = 0; i < GT_COUNT(homes); i++) {
        if (homes[i] &&
            gt_system_find_program(arena, gt_format(arena, "%s/bin/nvcc", homes[i]), NULL))
            return gt_format(arena, "a toolkit is installed: add %s/bin to PATH", homes[i]);
    }
    return "install the CUDA toolkit, or set CUDACXX to its nvcc";
}

static gt_cause not_found(gt_arena *arena, const gt_compiler *compiler, const char *variable)
{
    gt_cause cause = {.id = compiler->kind == GT_NVCC ? GT_CAUSE_NVCC_MISSING
                                                      : GT_CAUSE_HOST_COMPILER_MISSING};
    if (variable) {
        cause.message =
            gt_format(arena, "%s is '%s', which was not found", variable, compiler->name);
        cause.hint = gt_format(arena, "correct %s, or unset it", variable);
        return cause;
    }
    cause.message = gt_format(arena, "%s is not on PATH", compiler->name);
    cause.hint = compiler->kind == GT_NVCC ? nvcc_hint(arena)
                 : compiler->kind == GT_MSVC
                     ? "on Windows, install Visual Studio's Build Tools for C++"
                     : gt_format(arena, "install %s", compiler->name);
    return cause;
}

static const char *file_identity(gt_arena *arena, const char *path)
{
    gt_fs_info info = gt_fs_stat(path);
    return gt_format(arena, "%s:%" PRId64 ":%" PRId64, path, info.size, info.modified_ns);
}

/* As in make, the value may be several words: "ccache gcc", "gcc -m32". */
static gt_strings words_of(gt_arena *arena, const char *name)
{
    bool is_one = gt_fs_is_file(name) ||
                  gt_fs_is_file(gt_format(arena, "%s%s", name, gt_system_program_suffix()));
    return gt_strings_split(arena, name, is_one ? "" : " \t");
}

bool gt_compiler_is_cl(gt_arena *arena, const char *name)
{
    gt_strings words = words_of(arena, name);
    GT_EACH(const char *, word, words) {
        if (strcmp(gt_system_program_name(arena, *word), "cl") == 0)
            return true;
    }
    return false;
}

gt_compiler *gt_compiler_find(gt_arena *arena, gt_compiler_kind kind, const char *name,
                              const char *variable)
{
    gt_compiler *compiler = gt_arena_alloc(arena, sizeof *compiler);
    *compiler = (gt_compiler){.kind = kind, .name = name, .identity = ""};
    gt_strings words = words_of(arena, name);
    for (uint32_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        const char *program = *word == '-' ? NULL : gt_system_find_program(arena, word, NULL);
        if (!program && i == 0)
            break;
        if (program)
            compiler->path = program;
        gt_strings_add(arena, &compiler->command, program ? program : word);
        compiler->identity = gt_format(arena, "%s %s", compiler->identity,
                                       program ? file_identity(arena, program) : word);
    }
    if (!compiler->command.count)
        compiler->problem = not_found(arena, compiler, variable);
    return compiler;
}

void gt_compiler_set_host(gt_arena *arena, gt_compiler *nvcc, const gt_compiler *host, bool pass)
{
    if (nvcc->problem.id)
        return;
    nvcc->identity =
        gt_format(arena, "%s%s%s", nvcc->identity, pass ? " -ccbin" : "", host->identity);
    if (pass)
        GT_STRINGS_ADD(arena, &nvcc->command, "-ccbin", host->path ? host->path : host->name);
}

static const char *dotted_number(gt_arena *arena, const char *text)
{
    size_t length = isdigit((unsigned char)*text) ? strspn(text, "0123456789.") : 0;
    while (length && text[length - 1] == '.')
        length--;
    return memchr(text, '.', length) ? gt_arena_strndup(arena, text, length) : NULL;
}

const char *gt_compiler_read_version(gt_arena *arena, const char *banner)
{
    /* What stands before the number: nvcc (twice), clang and cl, gcc, anything else. */
    static const char *const leads[] = {", V", "release ", "ersion ", ") ", " "};
    for (size_t i = 0; i < GT_COUNT(leads); i++) {
        for (const char *at = banner; (at = strstr(at, leads[i])); at++) {
            const char *version = dotted_number(arena, at + strlen(leads[i]));
            if (version)
                return version;
        }
    }
    /* Debian's mingw-w64 says "(GCC) 12-posix". */
    const char *gcc = strstr(banner, "(GCC) "), *major = gcc ? gcc + strlen("(GCC) ") : "";
    if (isdigit((unsigned char)*major))
        return gt_arena_strndup(arena, major, strspn(major, "0123456789"));
    return dotted_number(arena, banner);
}

/* The lines are such as `#$ INCLUDES="-I/dir"` and `#$ SYSTEM_INCLUDES="-isystem" "/dir/cccl"`. */
gt_strings gt_compiler_read_include_dirs(gt_arena *arena, const char *log)
{
    gt_strings lines = gt_strings_split(arena, log, "\r\n"), dirs = {0};
    GT_EACH(const char *, line, lines) {
        if (!gt_text_starts_with(*line, "#$ INCLUDES=") &&
            !gt_text_starts_with(*line, "#$ SYSTEM_INCLUDES="))
            continue;
        gt_strings words = gt_strings_split(arena, strchr(*line, '=') + 1, "\"");
        GT_EACH(const char *, word, words) {
            const char *dir = gt_text_trim(arena, *word);
            if (gt_text_starts_with(dir, "-I"))
                dir += strlen("-I");
            if (*dir && *dir != '-')
                gt_strings_add_new(arena, &dirs, dir);
        }
    }
    return dirs;
}

/* 0 unless `name` is such as "sm_90". */
static int arch_number(const char *name)
{
    int arch;
    char variant = 0;
    return gt_text_starts_with(name, "sm_") && gt_parse_arch(name, &arch, &variant) && !variant
               ? arch
               : 0;
}

static int compare_archs(const void *a, const void *b)
{
    return arch_number(*(const char *const *)a) - arch_number(*(const char *const *)b);
}

gt_strings gt_compiler_read_archs(gt_arena *arena, const char *listing)
{
    gt_strings words = gt_strings_split(arena, listing, " \r\n"), archs = {0};
    GT_EACH(const char *, word, words) {
        if (arch_number(*word))
            gt_strings_add_new(arena, &archs, *word);
    }
    if (archs.count)
        qsort(archs.items, archs.count, sizeof *archs.items, compare_archs);
    return archs;
}

int gt_compiler_nearest_arch(const gt_compiler *nvcc, int gpu_arch)
{
    int nearest = nvcc->archs.count ? 0 : gpu_arch;
    GT_EACH(const char *const, name, nvcc->archs) {
        if (arch_number(*name) <= gpu_arch)
            nearest = arch_number(*name);
    }
    return nearest;
}
