#include "machine/framework_fit.h"

#include "base/text.h"
#include "binary/fit.h"

#include <stdlib.h>
#include <string.h>

enum { USUAL_CUDA = 12080 };

int gt_cuda_version_number(const char *version)
{
    if (!version)
        return 0;
    char *rest;
    unsigned long major = strtoul(version, &rest, 10);
    unsigned long minor = *rest == '.' ? strtoul(rest + 1, NULL, 10) : 0;
    return major < 100 && minor < 100 ? (int)(major * 1000 + minor * 10) : 0;
}

int gt_framework_best_cuda(const gt_gpus *gpus)
{
    /* CUDA 13 dropped the GPUs before sm_75, and PyTorch's builds for 12.8 most of them. */
    enum { OLDEST_IN_13 = 75, LAST_FOR_OLDER = 12060 };
    int best = gpus->driver_version;
    GT_EACH(const gt_gpu, gpu, gpus->list) {
        if (gpu->arch < OLDEST_IN_13 && best > LAST_FOR_OLDER)
            best = LAST_FOR_OLDER;
    }
    return best;
}

static const char *pip_arguments(gt_arena *arena, const char *name, int cuda)
{
    int major = cuda / 1000;
    if (strcmp(name, "torch") == 0)
        return gt_format(
            arena, "--force-reinstall torch --index-url https://download.pytorch.org/whl/cu%s",
            major >= 13     ? "130"
            : cuda >= 12080 ? "128"
            : major == 12   ? "126"
                            : "118");
    if (strcmp(name, "jax") == 0)
        return gt_format(arena, "--upgrade 'jax[cuda%d]'", major >= 13 ? 13 : 12);
    if (strcmp(name, "cupy") == 0)
        return gt_format(arena, "cupy-cuda%dx", major > 13 ? 13 : major);
    if (strcmp(name, "numba") == 0)
        return gt_format(arena, "'numba-cuda[cu%d]'", major >= 13 ? 13 : 12);
    if (strcmp(name, "triton") == 0)
        return "--upgrade triton";
    return "--upgrade 'tensorflow[and-cuda]'";
}

const char *gt_framework_install_command(gt_arena *arena, const gt_framework *framework, int cuda)
{
    cuda = cuda ? cuda : USUAL_CUDA;
    bool is_torch = strcmp(framework->name, "torch") == 0;
    if (framework->is_from_conda && is_torch)
        return gt_format(arena, "conda install -c conda-forge pytorch-gpu 'cuda-version=%d'",
                         cuda / 1000);
    gt_buffer command = {0};
    gt_text_quote_shell(&command, framework->python);
    gt_buffer_printf(&command, " -m pip install %s", pip_arguments(arena, framework->name, cuda));
    return gt_buffer_finish(&command, arena);
}

static const char *title_of(gt_arena *arena, const gt_framework *framework)
{
    return framework->version ? gt_format(arena, "%s %s", framework->name, framework->version)
                              : framework->name;
}

gt_cause gt_framework_lacks_cuda(gt_arena *arena, const gt_framework *framework, int cuda)
{
    if (framework->has_cuda)
        return (gt_cause){0};
    const char *lack = strcmp(framework->name, "numba") == 0
                           ? "finds no CUDA compiler library (NVVM)"
                           : "is a build without CUDA, which no installed toolkit can change";
    return (gt_cause){GT_CAUSE_FRAMEWORK_CPU_ONLY,
                      gt_format(arena, "%s %s", title_of(arena, framework), lack),
                      .hint = gt_framework_install_command(arena, framework, cuda)};
}

static bool has_code_for(const gt_framework *framework, int arch)
{
    GT_EACH(const char *const, name, framework->archs) {
        gt_image image;
        if (!gt_image_parse(*name, &image) ||
            gt_image_fit(image, (gt_gpu_target){arch, 0}) != GT_FIT_NONE)
            return true;
    }
    return !framework->archs.count;
}

gt_cause gt_framework_refuse_gpu(gt_arena *arena, const gt_framework *framework,
                                 const gt_gpus *gpus, int arch)
{
    int driver = gpus->driver_version;
    const char *title = title_of(arena, framework);
    gt_cause cause = {0};
    if (driver && gt_cuda_version_number(framework->cuda) / 1000 > driver / 1000)
        cause =
            (gt_cause){GT_CAUSE_DRIVER_TOO_OLD,
                       .message = gt_format(
                           arena, "%s was built for CUDA %s, but the driver supports CUDA %d.%d",
                           title, framework->cuda, driver / 1000, driver % 1000 / 10)};
    else if (!has_code_for(framework, arch))
        cause = (gt_cause){
            GT_CAUSE_ARCH_NOT_IN_BINARY,
            .message = gt_format(arena, "%s holds only %s, which does not run on sm_%d", title,
                                 gt_strings_join(arena, framework->archs, ", "), arch)};
    if (cause.id)
        cause.hint = gt_framework_install_command(arena, framework, gt_framework_best_cuda(gpus));
    return cause;
}
