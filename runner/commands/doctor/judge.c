/* Whether the parts of a survey fit together. */
#include "base/path.h"
#include "base/text.h"
#include "base/units.h"
#include "diagnose/cases.h"
#include "doctor/parts.h"
#include "machine/framework_fit.h"
#include "platform/fs.h"
#include "platform/system.h"

#include <string.h>

typedef struct {
    gt_arena *arena;
    const gt_survey *survey;
    const gt_gpus *gpus;
    const gt_compiler *nvcc;
    int driver, toolkit; /* 12040 for CUDA 12.4; 0 if unknown */
    gt_findings findings;
} judge;

/* Several GPUs of one kind give the same finding. */
static void add(judge *j, bool is_error, gt_cause cause)
{
    GT_EACH(const gt_finding, known, j->findings) {
        if (gt_text_equal(known->cause.message, cause.message))
            return;
    }
    if (cause.id)
        GT_PUSH(j->arena, &j->findings, (gt_finding){cause, is_error, NULL});
}

static void add_finding(judge *j, bool is_error, const char *id, const char *message,
                        const char *remedy)
{
    add(j, is_error, (gt_cause){id, message, .hint = remedy});
}

static const char *quoted(gt_arena *arena, const char *word)
{
    gt_buffer out = {0};
    gt_text_quote_shell(&out, word);
    return gt_buffer_finish(&out, arena);
}

static const char *use_toolkit(const judge *j, const gt_toolkit *toolkit)
{
    const char *root = quoted(j->arena, toolkit->root);
    return gt_format(j->arena, "%sexport CUDA_HOME=%s PATH=%s/bin:$PATH",
                     gt_system_getenv("CUDACXX") ? "unset CUDACXX; " : "", root, root);
}

/* The command for a toolkit from version `least` to `most`: one that is installed, if any is. */
static const char *get_toolkit(const judge *j, int least, int most)
{
    GT_EACH(const gt_toolkit, toolkit, j->survey->toolkits) {
        int version = gt_cuda_version_number(toolkit->nvcc->version);
        if (!toolkit->is_active && version >= least && version <= most)
            return use_toolkit(j, toolkit);
    }
    return gt_format(j->arena,
                     "conda install -c conda-forge 'cuda-toolkit=%d.%d', or install that "
                     "version from developer.nvidia.com/cuda-toolkit-archive",
                     most / 1000, most % 1000 / 10);
}

static void judge_place(judge *j)
{
    const gt_place *place = &j->survey->place;
    bool is_absent = gt_text_equal(j->gpus->absence.id, GT_CAUSE_DRIVER_MISSING) && !j->driver;
    /* Many machines have no GPU, and nothing is wrong with them. */
    if (j->gpus->absence.id)
        add(j, !is_absent && !place->is_slurm_login,
            gt_place_advise(j->arena, place, j->gpus->absence));
    if (!j->gpus->list.count)
        return;
    add(j, false, j->gpus->unwatched);
    gt_strings named =
        gt_strings_split(j->arena, place->visible_devices ? place->visible_devices : "", ",");
    if (named.count <= j->gpus->list.count)
        return;
    const char *bad = named.items[j->gpus->list.count];
    named.count = j->gpus->list.count;
    add_finding(
        j, false, GT_CAUSE_INVALID_DEVICE_ORDINAL,
        gt_format(j->arena,
                  "CUDA_VISIBLE_DEVICES is '%s', but '%s' is not a GPU, and the list ends there",
                  place->visible_devices, bad),
        gt_format(j->arena, "export CUDA_VISIBLE_DEVICES=%s",
                  quoted(j->arena, gt_strings_join(j->arena, named, ","))));
}

static const char *get_host_compiler(const judge *j)
{
    /* Only a suggestion: the trial compile is what judges. */
    int gcc = j->toolkit >= 12080   ? 14
              : j->toolkit >= 12040 ? 13
              : j->toolkit >= 12000 ? 12
              : j->toolkit >= 11040 ? 11
                                    : 9;
    if (j->survey->better_host) {
        const char *path = quoted(j->arena, j->survey->better_host->path);
        return gt_format(j->arena, "export CUDAHOSTCXX=%s NVCC_CCBIN=%s", path, path);
    }
    if (gt_text_equal(j->nvcc->problem.id, GT_CAUSE_HOST_COMPILER_MISSING))
        return "sudo apt install g++";
    return gt_format(j->arena,
                     "sudo apt install g++-%d && export CUDAHOSTCXX=g++-%d NVCC_CCBIN=g++-%d", gcc,
                     gcc, gcc);
}

static gt_cause with_remedy(const judge *j, const gt_compiler *compiler)
{
    gt_cause cause = compiler->problem;
    if (cause.id && !cause.hint)
        cause.hint =
            gt_format(j->arena, "reinstall it, or take %s off PATH",
                      gt_path_dir(j->arena, compiler->path ? compiler->path : compiler->name));
    return cause;
}

static void judge_compilers(judge *j)
{
    bool any_works = false, has_cl = false;
    GT_EACH(gt_compiler *const, compiler, j->survey->compilers) {
        any_works |= !(*compiler)->problem.id;
        has_cl |= (*compiler)->kind == GT_MSVC;
        add(j, !(*compiler)->path, with_remedy(j, *compiler));
    }
    gt_visual_studios studios = j->survey->machine->studios;
    if (j->survey->machine->studio_problem.id) {
        add(j, true, j->survey->machine->studio_problem);
    } else if (studios.count && !has_cl && !j->survey->place.is_wsl) {
        gt_compiler *cl = gt_compiler_find(j->arena, GT_MSVC, "cl", NULL);
        gt_vswhere_advise(j->arena, studios, cl);
        add(j, true, cl->problem);
    } else if (!any_works && !gt_text_equal(j->nvcc->problem.id, GT_CAUSE_HOST_COMPILER_MISSING)) {
        add_finding(j, true, GT_CAUSE_HOST_COMPILER_MISSING,
                    "there is no C or C++ compiler that works",
                    gt_system_is("windows")
                        ? "install Visual Studio's Build Tools for C++, or mingw-w64's gcc"
                    : gt_system_is("macos") ? "xcode-select --install"
                                            : "sudo apt install gcc g++");
    }
}

static void judge_nvcc(judge *j)
{
    const gt_survey *survey = j->survey;
    gt_cause cause = with_remedy(j, j->nvcc);
    if (!j->nvcc->path && survey->toolkits.count)
        cause.hint = use_toolkit(j, survey->toolkits.items);
    else if (!j->nvcc->path && !gt_system_getenv("CUDACXX"))
        cause.hint = get_toolkit(j, 0, j->driver ? gt_framework_best_cuda(j->gpus) : 12080);
    else if (cause.id && gt_text_starts_with(cause.id, "host-compiler-"))
        cause.hint = get_host_compiler(j);
    add(j, j->nvcc->path || gt_system_getenv("CUDACXX"), cause);
    GT_EACH(const gt_toolkit, toolkit, survey->toolkits) {
        if (!toolkit->is_active)
            add(j, false, with_remedy(j, toolkit->nvcc));
    }
    const char *home = gt_system_getenv("CUDA_HOME");
    if (home && !gt_fs_is_program(gt_path_join(j->arena, home, "bin/nvcc")))
        add_finding(j, false, GT_CAUSE_NVCC_MISSING,
                    gt_format(j->arena, "CUDA_HOME is '%s', which has no bin/nvcc", home),
                    survey->toolkits.count ? use_toolkit(j, survey->toolkits.items)
                                           : "unset CUDA_HOME");
}

static void judge_driver_against_toolkit(judge *j)
{
    gt_cause cause = gt_gpus_refuse_toolkit(j->arena, j->gpus, j->nvcc->version);
    if (!cause.id && (!j->driver || j->toolkit <= j->driver))
        return;
    const char *remedy = gt_format(j->arena, "upgrade the driver, or: %s",
                                   get_toolkit(j, j->driver / 1000 * 1000, j->driver));
    if (cause.id)
        add_finding(j, true, cause.id, cause.message, remedy);
    else
        add_finding(
            j, false, GT_CAUSE_PTX_TOO_NEW,
            gt_format(j->arena,
                      "the driver supports CUDA %d.%d, so it runs native code from nvcc %s but not "
                      "its PTX",
                      j->driver / 1000, j->driver % 1000 / 10, j->nvcc->version),
            gt_format(j->arena, "compile with -arch=native; or %s", remedy));
}

static int arch_of(const char *name)
{
    int arch = 0;
    char variant;
    gt_parse_arch(name, &arch, &variant);
    return arch;
}

static void judge_gpus_against_toolkit(judge *j, gt_strings archs)
{
    GT_EACH(const gt_gpu, gpu, j->gpus->list) {
        if (!archs.count || gt_strings_contain(archs, gt_format(j->arena, "sm_%d", gpu->arch)))
            continue;
        bool is_too_old = gpu->arch < arch_of(archs.items[0]);
        const char *remedy =
            is_too_old ? get_toolkit(j, 0, gpu->arch < 50 ? 11080 : 12060)
                       : get_toolkit(j, j->toolkit + 10,
                                     j->driver > j->toolkit ? j->driver : j->toolkit + 1000);
        add_finding(j, is_too_old, GT_CAUSE_ARCH_UNSUPPORTED_BY_TOOLKIT,
                    gt_format(j->arena, "nvcc %s compiles for %s to %s, but %s is sm_%d%s",
                              j->nvcc->version ? j->nvcc->version : "here", archs.items[0],
                              archs.items[archs.count - 1], gpu->name, gpu->arch,
                              is_too_old ? "" : ": -arch=native fails, though older PTX runs"),
                    remedy);
    }
}

static void judge_framework_on_gpus(judge *j, const gt_framework *framework)
{
    uint32_t before = j->findings.count;
    /* One that compiles as it runs is not bound to the code that it ships. */
    gt_framework judged = *framework;
    judged.archs.count = framework->kernels ? 0 : judged.archs.count;
    GT_EACH(const gt_gpu, gpu, j->gpus->list)
        add(j, true, gt_framework_refuse_gpu(j->arena, &judged, j->gpus, gpu->arch));
    if (j->findings.count > before || !j->gpus->list.count || framework->devices != 0)
        return;
    gt_cause cause = gt_diagnose_with_installed_rules(j->arena, framework->output);
    add_finding(
        j, true, cause.id ? cause.id : GT_CAUSE_NO_DEVICE_VISIBLE,
        gt_format(j->arena, "%s finds no GPU, though the driver offers %u%s%s", framework->name,
                  j->gpus->list.count, cause.id ? ": " : "", cause.id ? cause.message : ""),
        cause.id
            ? cause.hint
            : gt_framework_install_command(j->arena, framework, gt_framework_best_cuda(j->gpus)));
}

static void judge_framework(judge *j, const gt_framework *framework)
{
    int built = gt_cuda_version_number(framework->cuda);
    if (!framework->is_installed)
        return;
    if (framework->problem.id) {
        add(j, true, framework->problem);
    } else if (!framework->has_cuda) {
        /* On a machine with no sign of CUDA, that is the right build. */
        if (j->driver || j->survey->toolkits.count || j->survey->place.is_slurm_login)
            add(j, j->gpus->list.count > 0,
                gt_framework_lacks_cuda(j->arena, framework,
                                        j->driver ? gt_framework_best_cuda(j->gpus) : j->toolkit));
    } else {
        judge_framework_on_gpus(j, framework);
        if (built && j->toolkit && built / 1000 != j->toolkit / 1000)
            add_finding(j, false, GT_CAUSE_TOOLKIT_FRAMEWORK_MISMATCH,
                        gt_format(j->arena,
                                  "%s was built for CUDA %s, but nvcc is %s, so it cannot build "
                                  "extensions for it",
                                  framework->name, framework->cuda, j->nvcc->version),
                        get_toolkit(j, built / 1000 * 1000,
                                    strchr(framework->cuda, '.') ? built : built + 90));
    }
}

static const char *rebuild_command(const judge *j, const gt_extension *extension)
{
    gt_strings archs = {0};
    GT_EACH(const gt_gpu, gpu, j->gpus->list)
        gt_strings_add_new(j->arena, &archs,
                           gt_format(j->arena, "%d.%d", gpu->arch / 10, gpu->arch % 10));
    /* Without a GPU to look at, the build must be told which ones it is for. */
    return gt_format(j->arena,
                     "FORCE_CUDA=1 TORCH_CUDA_ARCH_LIST='%s' %s -m pip install --force-reinstall "
                     "--no-cache-dir --no-build-isolation --no-deps --no-binary :all: %s",
                     archs.count ? gt_strings_join(j->arena, archs, ";") : "8.0;9.0+PTX",
                     quoted(j->arena, j->survey->python), extension->name);
}

static void judge_extensions(judge *j)
{
    const gt_framework *torch = gt_machine_framework(j->survey->machine, "torch");
    /* Under a CPU build of PyTorch, that is the cause, and no extension could do better. */
    bool is_torch_at_fault = torch && torch->is_installed && !torch->has_cuda;
    if (j->survey->failed_listing)
        add_finding(j, false,
                    j->survey->failed_listing->timed_out ? GT_CAUSE_TIMEOUT : GT_CAUSE_CRASH,
                    gt_format(j->arena, "the extensions could not be listed: %s %s",
                              j->survey->python, j->survey->failed_listing->failure),
                    "set GPUTEST_PYTHON to a Python 3 that works");
    GT_EACH(const gt_extension, extension, j->survey->extensions) {
        if (extension->arch_problem.id)
            add_finding(j, true, extension->arch_problem.id, extension->arch_problem.message,
                        rebuild_command(j, extension));
        else if (!extension->uses_gpu && !is_torch_at_fault)
            add_finding(
                j, j->gpus->list.count > 0, GT_CAUSE_EXTENSION_CPU_ONLY,
                gt_format(j->arena,
                          "%s holds no GPU code: it may have been built where there was no GPU or "
                          "toolkit",
                          extension->name),
                rebuild_command(j, extension));
    }
}

gt_findings gt_survey_judge(gt_arena *arena, const gt_survey *survey)
{
    const gt_machine *machine = survey->machine;
    judge j = {arena,
               survey,
               &machine->gpus,
               machine->nvcc,
               machine->gpus.driver_version,
               .toolkit = gt_cuda_version_number(machine->nvcc->version)};
    judge_place(&j);
    judge_compilers(&j);
    judge_nvcc(&j);
    judge_driver_against_toolkit(&j);
    if (survey->toolkits.count)
        judge_gpus_against_toolkit(&j, survey->toolkits.items[0].archs);
    /* A Python that does not run fails each probe, which is one problem. */
    for (uint32_t i = 0;
         (survey->python_version || !survey->failed_listing) && i < machine->frameworks.count; i++)
        judge_framework(&j, machine->frameworks.items[i]);
    judge_extensions(&j);
    return j.findings;
}
