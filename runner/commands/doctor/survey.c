#include "base/path.h"
#include "base/text.h"
#include "binary/fit.h"
#include "doctor/parts.h"
#include "machine/limit.h"
#include "machine/vcvars.h"
#include "platform/fs.h"

enum { QUERY_SECONDS = 15, TRIAL_SECONDS = 30 };

typedef struct {
    gt_compiler *nvcc;
    const gt_exec *banner;
} spare;
typedef GT_LIST(spare) spares;

static const gt_exec *ask(gt_arena *arena, gt_execs *batch, const gt_compiler *nvcc,
                          const char *flag)
{
    gt_strings argv = {0};
    GT_STRINGS_ADD(arena, &argv, nvcc->path, flag);
    return gt_exec_add(arena, batch, argv, gt_probe_time_limit(QUERY_SECONDS));
}

static bool is_listed(gt_arena *arena, const gt_survey *survey, const char *nvcc)
{
    GT_EACH(const gt_toolkit, toolkit, survey->toolkits) {
        if (gt_text_equal(gt_fs_real_path(arena, toolkit->nvcc->path),
                          gt_fs_real_path(arena, nvcc)))
            return true;
    }
    return false;
}

static bool add_toolkit(gt_arena *arena, gt_survey *survey, const gt_compiler *nvcc)
{
    const char *real = nvcc->path ? gt_fs_real_path(arena, nvcc->path) : NULL;
    if (!real || is_listed(arena, survey, nvcc->path))
        return false;
    GT_PUSH(arena, &survey->toolkits,
            (gt_toolkit){gt_path_join(arena, real, "../.."), .nvcc = nvcc});
    return true;
}

/* The active nvcc comes first, then the others on PATH, which are tried too, then the rest. */
static spares find_compilers(gt_arena *arena, gt_survey *survey, gt_machine_request *request)
{
    gt_compiler *active = gt_machine_find_nvcc(arena, NULL);
    if (add_toolkit(arena, survey, active))
        survey->toolkits.items[0].is_active = true;
    gt_compilers found = gt_discover_compilers(arena);
    GT_EACH(gt_compiler *, each, found) {
        gt_compiler *compiler = *each;
        if (compiler->kind != GT_NVCC) {
            GT_PUSH(arena, &survey->compilers, compiler);
            GT_PUSH(arena, &request->others, compiler);
            continue;
        }
        compiler = gt_machine_find_nvcc(arena, compiler->path);
        if (add_toolkit(arena, survey, compiler))
            GT_PUSH(arena, &request->others, compiler);
    }
    spares untried = {0};
    gt_strings paths = gt_discover_toolkits(arena);
    GT_EACH(const char *, path, paths) {
        gt_compiler *nvcc = gt_compiler_find(arena, GT_NVCC, *path, NULL);
        if (add_toolkit(arena, survey, nvcc))
            GT_PUSH(arena, &untried,
                    (spare){nvcc, ask(arena, &request->alongside, nvcc, "--version")});
    }
    return untried;
}

/* Tries the active nvcc with each other host compiler. */
static const gt_compiler *find_better_host(gt_arena *arena, gt_supervisor *supervisor,
                                           const gt_survey *survey, gt_machine_request first)
{
    const gt_compiler *nvcc = survey->machine->nvcc;
    if (!nvcc->path || !nvcc->problem.id ||
        !gt_text_starts_with(nvcc->problem.id, "host-compiler-"))
        return NULL;
    gt_machine_request request = {.cache_dir = first.cache_dir,
                                  .scratch_dir = first.scratch_dir,
                                  .trial_seconds = first.trial_seconds};
    gt_compilers hosts = {0};
    GT_EACH(gt_compiler *const, host, survey->compilers) {
        if ((*host)->problem.id || ((*host)->kind != GT_CXX_COMPILER && !(*host)->is_clang))
            continue;
        const char *name = gt_path_name((*host)->path);
        gt_compiler *cxx = *host, *with = gt_compiler_find(arena, GT_NVCC, nvcc->path, NULL);
        if ((*host)->kind != GT_CXX_COMPILER)
            cxx = gt_compiler_find(arena, GT_CXX_COMPILER,
                                   gt_format(arena, "%s/%s", gt_path_dir(arena, (*host)->path),
                                             gt_text_replace(arena, name, "clang", "clang++")),
                                   NULL);
        if (!cxx->path)
            continue;
        gt_compiler_set_host(arena, with, cxx, true);
        GT_PUSH(arena, &hosts, cxx);
        GT_PUSH(arena, &request.others, with);
    }
    gt_machine_probe(arena, supervisor, request);
    for (uint32_t i = 0; i < hosts.count; i++) {
        if (!request.others.items[i]->problem.id)
            return hosts.items[i];
    }
    return NULL;
}

/* For a framework that does not name its architectures, they are read from its libraries. */
static void read_kernels(gt_arena *arena, gt_framework *framework)
{
    gt_binaries found = {0};
    gt_binary_read_folder(arena, framework->kernels, &found);
    GT_EACH(const gt_binary *, binary, found) {
        if (gt_binary_has_unknown(*binary))
            return;
    }
    framework->archs = gt_binaries_archs(arena, found);
}

const gt_survey *gt_survey_take(gt_arena *arena, gt_supervisor *supervisor, const char *scratch_dir)
{
    gt_survey *survey = gt_arena_alloc(arena, sizeof *survey);
    *survey = (gt_survey){gt_place_find(arena, ""), .python = gt_python_find(arena)};
    gt_machine_request request = {.nvcc = true,
                                  .gpus = true,
                                  .front_end = true,
                                  .is_thorough = true,
                                  .cache_dir = scratch_dir,
                                  .scratch_dir = scratch_dir,
                                  .trial_seconds = gt_probe_time_limit(TRIAL_SECONDS)};
    gt_vcvars_enter(arena, supervisor, scratch_dir); /* the probe reports its failure */
    spares untried = find_compilers(arena, survey, &request);
    gt_toolkit *active =
        survey->toolkits.count && survey->toolkits.items->is_active ? survey->toolkits.items : NULL;
    const char *packages_file = NULL;
    const gt_exec *packages =
        survey->python ? gt_python_prepare(arena, survey->python, "extensions", scratch_dir,
                                           &request.alongside, &packages_file)
                       : NULL;
    survey->machine = gt_machine_probe(arena, supervisor, request);

    if (active) {
        active->nvcc = survey->machine->nvcc;
        active->archs = active->nvcc->archs;
    }
    GT_EACH(const spare, each, untried)
        each->nvcc->version = gt_compiler_read_version(arena, each->banner->output);
    GT_EACH(gt_framework *const, framework, survey->machine->frameworks) {
        if ((*framework)->kernels && !(*framework)->archs.count)
            read_kernels(arena, *framework);
    }
    if (packages) {
        gt_extensions_read(arena, packages_file, survey);
        survey->failed_listing = packages->ok ? NULL : packages;
    }
    if (!gt_supervisor_interrupted(supervisor))
        survey->better_host = find_better_host(arena, supervisor, survey, request);
    return survey;
}
