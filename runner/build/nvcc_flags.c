#include "build/nvcc_flags.h"

#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

bool gt_nvcc_is_plain(const char *text)
{
    while (isalnum((unsigned char)*text) || (*text && strchr("_=+-./:", *text)))
        text++;
    return !*text;
}

const char *gt_nvcc_escape(gt_arena *arena, const char *text, const char *special)
{
    gt_buffer escaped = {0};
    for (; *text; text++)
        gt_buffer_printf(&escaped, "%s%c", strchr(special, *text) ? "\\" : "", *text);
    return gt_buffer_finish(&escaped, arena);
}

/* nvcc hands it to a shell after splitting it at commas. */
const char *gt_nvcc_for_host(gt_arena *arena, const char *flag)
{
    gt_buffer quoted = {0};
    gt_text_quote_shell(&quoted, flag);
    return gt_nvcc_escape(arena, gt_buffer_finish(&quoted, arena), "\\,\"");
}

/* CUDA's own headers name template parameters T and N, and are read before the defines' header. */
bool gt_nvcc_suits_command_line(const char *define)
{
    return gt_nvcc_is_plain(define) && strcspn(define, "=") > 1;
}

const char *gt_nvcc_defines_header(gt_arena *arena, gt_strings defines)
{
    gt_buffer text = {0};
    GT_EACH(const char *const, define, defines) {
        const char *equals = strchr(*define, '=');
        if (!gt_nvcc_suits_command_line(*define))
            gt_buffer_printf(&text, "#define %.*s %s\n\n", (int)strcspn(*define, "="), *define,
                             equals ? equals + 1 : "1");
    }
    return text.length ? gt_buffer_finish(&text, arena) : NULL;
}

static bool chooses_arch(gt_words cuda_flags)
{
    GT_EACH(const gt_word, flag, cuda_flags) {
        const char *name = flag->text + strspn(flag->text, "-");
        if (gt_text_starts_with(name, "arch") || gt_text_starts_with(name, "gencode") ||
            gt_text_starts_with(name, "gpu-arch") || gt_text_starts_with(name, "generate-code"))
            return true;
    }
    return false;
}

/* nvcc warns if it is given both. */
static bool chooses_device_debug(gt_words cuda_flags)
{
    GT_EACH(const gt_word, flag, cuda_flags) {
        if (strcmp(flag->text, "-G") == 0 || strcmp(flag->text, "--device-debug") == 0)
            return true;
    }
    return false;
}

/* Machine code runs on later GPUs of its major version. Any that are newer still need PTX. */
static const char *arch_for_gpu(gt_arena *arena, int buildable, int gpu)
{
    return gt_format(arena, buildable / 10 == gpu / 10 ? "%d" : "compute_%d", buildable);
}

gt_strings gt_nvcc_archs(gt_arena *arena, const gt_machine *machine, const gt_unit *unit)
{
    enum { WITHOUT_A_GPU = 90 };
    int least = unit->settings->min_arch.value;
    gt_strings archs = {0};
    GT_EACH(const gt_word, arch, unit->settings->arch)
        gt_strings_add_new(arena, &archs, arch->text);
    if (archs.count)
        return archs;
    GT_EACH(const gt_gpu, gpu, machine->gpus.list) {
        int buildable = gt_compiler_nearest_arch(machine->nvcc, gpu->arch);
        if (buildable && buildable >= least)
            gt_strings_add_new(arena, &archs, arch_for_gpu(arena, buildable, gpu->arch));
    }
    if (archs.count)
        return archs;
    int usual = gt_compiler_nearest_arch(machine->nvcc, WITHOUT_A_GPU);
    usual = usual ? usual : WITHOUT_A_GPU;
    gt_strings_add(arena, &archs, gt_format(arena, "%d", least > usual ? least : usual));
    return archs;
}

gt_strings gt_nvcc_gencode(gt_arena *arena, gt_strings archs)
{
    gt_strings flags = {0};
    const char *newest = NULL;
    GT_EACH(const char *, arch, archs) {
        if (gt_text_starts_with(*arch, "compute_")) {
            GT_STRINGS_ADD(arena, &flags, "-gencode",
                           gt_format(arena, "arch=%s,code=%s", *arch, *arch));
            continue;
        }
        GT_STRINGS_ADD(arena, &flags, "-gencode",
                       gt_format(arena, "arch=compute_%s,code=sm_%s", *arch, *arch));
        if (!newest || strtol(*arch, NULL, 10) > strtol(newest, NULL, 10))
            newest = *arch;
    }
    if (newest && !gt_strings_contain(archs, gt_format(arena, "compute_%s", newest)))
        GT_STRINGS_ADD(arena, &flags, "-gencode",
                       gt_format(arena, "arch=compute_%s,code=compute_%s", newest, newest));
    return flags;
}

gt_strings gt_nvcc_cuda_flags(gt_arena *arena, const gt_machine *machine, const gt_unit *unit,
                              bool compiles)
{
    gt_words own = unit->settings->cuda_flags;
    gt_strings flags = {0};
    GT_EACH(const gt_word, flag, own)
        gt_strings_add(arena, &flags, flag->text);
    if (unit->kind == GT_SIM) {
        if (unit->settings->sim_arch.given || !chooses_arch(own))
            gt_strings_add(arena, &flags, gt_format(arena, "-arch=sm_%d", gt_unit_sim_arch(unit)));
        return flags;
    }
    if (unit->settings->arch.count || !chooses_arch(own))
        gt_strings_add_all(arena, &flags,
                           gt_nvcc_gencode(arena, gt_nvcc_archs(arena, machine, unit)));
    /* It changes no code, and lets compute-sanitizer name lines. */
    if (compiles && !chooses_device_debug(own))
        gt_strings_add(arena, &flags, "-lineinfo");
    return flags;
}
