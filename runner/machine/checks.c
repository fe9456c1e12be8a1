#include "machine/checks.h"

#include "base/text.h"
#include "base/version.h"
#include "machine/framework_fit.h"
#include "platform/system.h"

bool gt_check_is_for_this_os(const gt_check *check)
{
    GT_EACH(const gt_word, os, check->os) {
        if (gt_text_equal(os->text, gt_system_os()))
            return true;
    }
    return check->os.count == 0;
}

static gt_cause judge_version(gt_arena *arena, const gt_check *check, const char *subject,
                              const char *version)
{
    const char *range = check->version.text;
    if (!range || (version && gt_version_in_range(version, range)))
        return (gt_cause){0};
    return (gt_cause){
        .id = GT_CAUSE_VERSION_OUT_OF_RANGE,
        .message = gt_format(arena, "%s is version %s, but the project asks for %s", subject,
                             version ? version : "unknown", range),
        .hint = gt_format(arena,
                          check->is_framework ? "install a %s in that range"
                                              : "put a %s in that range first on PATH",
                          check->name.text),
        .file = check->version.at.file,
        .line = check->version.at.line,
    };
}

static gt_cause judge_framework(gt_arena *arena, const gt_check *check,
                                const gt_framework *framework, const gt_gpus *gpus)
{
    gt_cause cause = framework->problem;
    if (!cause.id && check->cuda.value)
        cause = gt_framework_lacks_cuda(arena, framework, gt_framework_best_cuda(gpus));
    return cause.id ? cause : judge_version(arena, check, framework->name, framework->version);
}

static const char *describe(gt_arena *arena, const char *name, const char *version,
                            const gt_framework *framework)
{
    const char *build = !framework             ? ""
                        : !framework->has_cuda ? " (CPU only)"
                        : framework->cuda      ? gt_format(arena, " (CUDA %s)", framework->cuda)
                                               : " (CUDA)";
    return gt_format(arena, "%s %s%s", name, version ? version : "found", build);
}

gt_case *gt_check_judge(gt_arena *arena, const gt_check *check, const gt_compiler *compiler,
                        const gt_framework *framework, const gt_gpus *gpus)
{
    gt_case *result = gt_arena_alloc(arena, sizeof *result);
    *result = (gt_case){GT_CHECKS_TARGET, check->name.text, GT_HOST_DEVICE, .launches = -1};
    if (!compiler && !framework) {
        result->status = GT_SKIPPED;
        result->cause.id = GT_CAUSE_NOT_RUN;
        result->cause.message =
            gt_format(arena, "%s is not checked on %s", check->name.text, gt_system_os());
        return result;
    }
    result->cause = framework ? judge_framework(arena, check, framework, gpus)
                    : compiler->problem.id
                        ? compiler->problem
                        : judge_version(arena, check, compiler->path, compiler->version);
    if (result->cause.id)
        result->status = check->optional.value ? GT_SKIPPED : GT_FAILED;
    else
        result->cause.message = describe(
            arena, check->name.text, framework ? framework->version : compiler->version, framework);
    return result;
}
