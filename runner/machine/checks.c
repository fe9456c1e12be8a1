#include "machine/checks.h"

#include "base/text.h"
#include "base/version.h"
#include "platform/system.h"

bool gt_check_is_for_this_os(const gt_check *check)
{
    GT_EACH(const gt_word, os, check->os) {
        if (gt_text_equal(os->text, gt_system_os()))
            return true;
    }
    return check->os.count == 0;
}

static gt_cause judge_version(gt_arena *arena, const gt_check *check, const gt_compiler *compiler)
{
    const char *version = compiler->version, *range = check->version.text;
    if (!range || (version && gt_version_in_range(version, range)))
        return (gt_cause){0};
    return (gt_cause){
        .id = "version-out-of-range",
        .message = gt_format(arena, "%s is version %s, but the project asks for %s", compiler->path,
                             version ? version : "unknown", range),
        .hint = gt_format(arena, "put a %s in that range first on PATH", check->name.text),
        .file = check->version.at.file,
        .line = check->version.at.line,
    };
}

gt_case *gt_check_judge(gt_arena *arena, const gt_check *check, const gt_compiler *compiler)
{
    gt_case *result = gt_arena_alloc(arena, sizeof *result);
    *result = (gt_case){GT_CHECKS_TARGET, check->name.text, GT_HOST_DEVICE, .launches = -1};
    if (!compiler) {
        result->status = GT_SKIPPED;
        result->cause.id = "not-run";
        result->cause.message =
            gt_format(arena, "%s is not checked on %s", check->name.text, gt_system_os());
        return result;
    }
    result->cause =
        compiler->problem.id ? compiler->problem : judge_version(arena, check, compiler);
    if (result->cause.id)
        result->status = check->optional.value ? GT_SKIPPED : GT_FAILED;
    else
        result->cause.message = gt_format(arena, "%s %s", check->name.text,
                                          compiler->version ? compiler->version : "found");
    return result;
}
