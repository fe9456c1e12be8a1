#include "binary/fit.h"

#include "base/text.h"
#include "base/units.h"

#include <stdlib.h>

/* PTX 7.x came with CUDA 11.x, 8.x with 12.x and so on, and never with an earlier minor version. */
static int driver_for(int isa)
{
    return (isa / 10 + 4) * 1000 + isa % 10 * 10;
}

gt_fit gt_image_fit(gt_image image, gt_gpu_target gpu)
{
    bool keeps_to_family = image.kind == GT_SASS || image.variant == 'f';
    if (image.arch > gpu.arch || (image.variant == 'a' && image.arch != gpu.arch) ||
        (keeps_to_family && image.arch / 10 != gpu.arch / 10))
        return GT_FIT_NONE;
    if (image.kind == GT_SASS)
        return GT_FIT_NATIVE;
    return gpu.driver_version && gpu.driver_version < driver_for(image.isa) ? GT_FIT_PTX_TOO_NEW
                                                                            : GT_FIT_COMPILED;
}

bool gt_image_parse(const char *name, gt_image *image)
{
    *image = (gt_image){.kind = gt_text_starts_with(name, "compute_") ? GT_PTX : GT_SASS};
    return gt_parse_arch(name, &image->arch, &image->variant);
}

static gt_fit container_fit(const gt_container *container, gt_gpu_target gpu, bool only_ptx)
{
    gt_fit best = container->has_unknown ? GT_FIT_UNKNOWN : GT_FIT_NONE;
    GT_EACH(const gt_image, image, container->images) {
        gt_fit fit = only_ptx && image->kind != GT_PTX ? GT_FIT_NONE : gt_image_fit(*image, gpu);
        best = fit < best ? fit : best;
    }
    return best;
}

/* The device linker writes only SASS, but the driver can link the PTX of its inputs again. */
static gt_fit relinked_fit(const gt_binary *binary, gt_gpu_target gpu)
{
    gt_fit worst = GT_FIT_NATIVE;
    GT_EACH(const gt_container, container, binary->containers) {
        gt_fit fit = container->is_relocatable ? container_fit(container, gpu, true) : worst;
        worst = fit > worst ? fit : worst;
    }
    return worst == GT_FIT_NATIVE ? GT_FIT_NONE : worst;
}

static bool may_be_device_linked(const gt_container *container)
{
    GT_EACH(const gt_image, image, container->images) {
        if (image->kind != GT_SASS)
            return false;
    }
    return !container->is_relocatable;
}

gt_binary_fit gt_binary_fit_of(const gt_binary *binary, gt_gpu_target gpu)
{
    gt_binary_fit result = {.fit = GT_FIT_NONE};
    gt_fit relinked = relinked_fit(binary, gpu);
    GT_EACH(const gt_container, container, binary->containers) {
        gt_fit fit = container_fit(container, gpu, false);
        if (fit > relinked && may_be_device_linked(container))
            fit = relinked;
        result.refused += fit > GT_FIT_UNKNOWN;
        if (!result.worst || fit > result.fit) {
            result.fit = fit;
            result.worst = container;
        }
    }
    return result;
}

static int compare_images(const void *a, const void *b)
{
    const gt_image *x = a, *y = b;
    return x->arch != y->arch ? x->arch - y->arch : x->variant - y->variant;
}

gt_strings gt_binary_archs(gt_arena *arena, const gt_binary *binary, gt_code_kind kind)
{
    static const char *const prefixes[GT_CODE_KINDS] = {"sm", "compute", "lto"};
    GT_LIST(gt_image) images = {0};
    GT_EACH(const gt_container, container, binary->containers) {
        GT_EACH(const gt_image, image, container->images) {
            if (image->kind == kind)
                GT_PUSH(arena, &images, *image);
        }
    }
    if (images.count)
        qsort(images.items, images.count, sizeof *images.items, compare_images);
    gt_strings names = {0};
    GT_EACH(const gt_image, image, images) {
        if (image == images.items || compare_images(image - 1, image))
            gt_strings_add(
                arena, &names,
                gt_format(arena, "%s_%d%.1s", prefixes[kind], image->arch, &image->variant));
    }
    return names;
}

gt_strings gt_binaries_archs(gt_arena *arena, gt_binaries binaries)
{
    gt_binary whole = {0};
    GT_EACH(const gt_binary *, binary, binaries) {
        GT_EACH(const gt_container, container, (*binary)->containers)
            GT_PUSH(arena, &whole.containers, *container);
    }
    gt_strings names = {0};
    for (gt_code_kind kind = 0; kind < GT_CODE_KINDS; kind++)
        gt_strings_add_all(arena, &names, gt_binary_archs(arena, &whole, kind));
    return names;
}

bool gt_binary_has_unknown(const gt_binary *binary)
{
    GT_EACH(const gt_container, container, binary->containers) {
        if (container->has_unknown)
            return true;
    }
    return false;
}

const char *gt_binary_describe(gt_arena *arena, const gt_binary *binary)
{
    gt_strings names = gt_binaries_archs(arena, (gt_binaries){&binary, 1, 1});
    if (gt_binary_has_unknown(binary))
        gt_strings_add(arena, &names, "code of an unknown kind");
    return gt_strings_join(arena, names, ", ");
}

/* Such as "holds only sm_80", or "holds only sm_80 for _Z1kv in k.o". */
static const char *describe_refused(gt_arena *arena, const gt_binary *binary, gt_binary_fit fit)
{
    if (fit.refused == binary->containers.count)
        return gt_format(arena, "holds only %s", gt_binary_describe(arena, binary));
    gt_container worst = *fit.worst;
    gt_binary alone = {.containers = {&worst, 1, 1}};
    return gt_format(arena, "holds only %s for %s%s%s", gt_binary_describe(arena, &alone),
                     worst.function ? worst.function : "some of its kernels",
                     worst.member ? " in " : "", worst.member ? worst.member : "");
}

gt_cause gt_binary_refuse(gt_arena *arena, const gt_binary *binary, gt_gpu_target gpu)
{
    gt_binary_fit fit = gt_binary_fit_of(binary, gpu);
    if (!fit.refused)
        return (gt_cause){0};
    gt_cause cause = {
        GT_CAUSE_ARCH_NOT_IN_BINARY,
        gt_format(arena, "%s %s, which does not run on sm_%d", binary->path,
                  describe_refused(arena, binary, fit), gpu.arch),
        .hint =
            gt_format(arena, "build it for sm_%d too (nvcc -arch=sm_%d, or 'arch' in gputest.yaml)",
                      gpu.arch, gpu.arch)};
    if (fit.refused < binary->containers.count)
        cause.hint = gt_format(arena,
                               "%s; but a library may keep those kernels for other GPUs on "
                               "purpose, and then 'gputest run' needs %s=off in 'env'",
                               cause.hint, GT_ARCH_CHECK_VARIABLE);
    if (fit.fit == GT_FIT_PTX_TOO_NEW) {
        cause.id = GT_CAUSE_PTX_TOO_NEW;
        cause.message = gt_format(
            arena, "%s has only PTX for sm_%d, from a toolkit newer than the driver's CUDA %d.%d",
            binary->path, gpu.arch, gpu.driver_version / 1000, gpu.driver_version % 1000 / 10);
    }
    return cause;
}
