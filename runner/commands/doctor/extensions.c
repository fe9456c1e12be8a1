/* Tells which of a Python's compiled packages extend PyTorch, and what GPU code they hold. */
#include "base/path.h"
#include "base/text.h"
#include "binary/fit.h"
#include "doctor/parts.h"

#include <jansson.h>
#include <string.h>

static bool needs_any(const gt_binary *binary, const char *const *prefixes)
{
    for (; *prefixes; prefixes++) {
        GT_EACH(const char *const, name, binary->needed) {
            if (gt_text_starts_with(*name, *prefixes))
                return true;
        }
    }
    return false;
}

/* Some packages build each library twice, as NAME_cpu and NAME_cuda, and load the one they need. */
static bool is_extension(const gt_binary *binary)
{
    return strstr(gt_path_name(binary->path), "_cpu.") ||
           needs_any(binary, (const char *const[]){"libtorch", "libc10", NULL});
}

static bool calls_gpu(const gt_binary *binary)
{
    return needs_any(binary, (const char *const[]){"libcuda", "libcublas", "libnvrtc",
                                                   "libc10_cuda", "libtorch_cuda", NULL});
}

/* A package may have a library for each GPU, so one that runs is enough. */
static gt_cause find_misfit(gt_arena *arena, gt_binaries binaries, const gt_gpus *gpus)
{
    GT_EACH(const gt_gpu, gpu, gpus->list) {
        gt_cause cause = {0};
        bool any_runs = false;
        GT_EACH(const gt_binary *, binary, binaries) {
            gt_gpu_target destination = {gpu->arch, gpus->driver_version};
            any_runs |=
                gt_binary_fit_of(*binary, destination).refused < (*binary)->containers.count;
            if (!cause.id)
                cause = gt_binary_refuse(arena, *binary, destination);
        }
        if (cause.id && !any_runs)
            return cause;
    }
    return (gt_cause){0};
}

static void add_package(gt_arena *arena, const char *name, json_t *files, gt_survey *survey)
{
    gt_extension extension = {.name = gt_arena_strdup(arena, name)};
    gt_binaries binaries = {0};
    size_t index;
    json_t *file;
    json_array_foreach(files, index, file) {
        if (!json_is_string(file))
            continue;
        const gt_binary *binary =
            gt_binary_read(arena, gt_arena_strdup(arena, json_string_value(file)));
        GT_PUSH(arena, &binaries, binary);
        extension.uses_gpu |= binary->containers.count || calls_gpu(binary);
        if (!extension.path && is_extension(binary))
            extension.path = gt_path_dir(arena, binary->path);
    }
    if (!extension.path)
        return;
    extension.archs = gt_binaries_archs(arena, binaries);
    extension.arch_problem = find_misfit(arena, binaries, &survey->machine->gpus);
    GT_PUSH(arena, &survey->extensions, extension);
}

void gt_extensions_read(gt_arena *arena, const char *result_file, gt_survey *survey)
{
    json_t *facts = json_load_file(result_file, 0, NULL), *files;
    const char *name;
    survey->python_version =
        gt_arena_strdup(arena, json_string_value(json_object_get(facts, "python")));
    json_object_foreach(json_object_get(facts, "packages"), name, files)
        add_package(arena, name, files, survey);
    json_decref(facts);
}
