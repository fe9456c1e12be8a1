#include "base/text.h"
#include "merge/merge.h"
#include "plan/selection.h"

#include <string.h>

static bool is_of(const gt_case *result, const char *platform)
{
    return !result->platform || strcmp(result->platform, platform) == 0;
}

/* A machine without a GPU has skipped it, but another of its platform had one. */
static bool ran_on_a_gpu(gt_arena *arena, const gt_results *merged, const gt_case *skip)
{
    if (skip->status != GT_SKIPPED || strcmp(skip->device, "cuda") != 0)
        return false;
    const char *prefix = gt_format(arena, "%s/", skip->name);
    GT_EACH(gt_case *const, each, merged->cases) {
        const gt_case *c = *each;
        if (gt_text_starts_with(c->device, "cuda:") && strcmp(c->target, skip->target) == 0 &&
            gt_text_equal(c->platform, skip->platform) &&
            (strcmp(skip->name, skip->target) == 0 || strcmp(c->name, skip->name) == 0 ||
             gt_text_starts_with(c->name, prefix)))
            return true;
    }
    return false;
}

/* The results that one run of all the platform's shards would have had, but for coverage. */
static gt_results view_of(gt_arena *arena, const gt_results *merged, const char *platform)
{
    gt_results view = {platform, .unaffected = "", .requirements.only_checks = true};
    GT_EACH(const gt_origin, origin, merged->origins) {
        if (strcmp(origin->platform, platform) != 0)
            continue;
        view.unaffected = origin->unaffected ? view.unaffected : NULL;
        view.requirements.only_checks &= origin->requirements.only_checks;
        GT_EACH(const char *const, device, origin->requirements.devices)
            gt_strings_add_new(arena, &view.requirements.devices, *device);
        GT_EACH(const char *const, name, origin->names)
            gt_strings_add_new(arena, &view.names, *name);
    }
    GT_EACH(gt_case *const, each, merged->cases) {
        if (is_of(*each, platform) && !ran_on_a_gpu(arena, merged, *each))
            GT_PUSH(arena, &view.cases, *each);
    }
    return view;
}

typedef GT_LIST(gt_results) views;

static gt_verdict judge_view(gt_arena *arena, views all, const gt_results *view,
                             gt_requirements requirements)
{
    gt_verdict verdict = gt_verdict_judge(arena, view, requirements);
    if (verdict.reason && all.count > 1)
        verdict.reason = gt_format(arena, "on %s, %s", view->platform, verdict.reason);
    return verdict;
}

static gt_verdict judge_required(gt_arena *arena, views all, const char *device)
{
    gt_verdict verdict = {GT_EXIT_OK, NULL};
    GT_EACH(const gt_results, view, all) {
        if (view->unaffected)
            continue;
        verdict = judge_view(arena, all, view, (gt_requirements){.devices = {&device, 1, 1}});
        if (verdict.code == GT_EXIT_OK)
            break;
    }
    return verdict;
}

gt_verdict gt_merge_judge(gt_arena *arena, const gt_results *merged, gt_strings required,
                          gt_error *err)
{
    gt_strings platforms = {0};
    GT_EACH(const gt_origin, origin, merged->origins)
        gt_strings_add_new(arena, &platforms, origin->platform);
    views all = {0};
    bool only_checks = true, has_gap = merged->interrupted;
    GT_EACH(gt_case *const, each, merged->cases)
        has_gap |= gt_case_is_gap(*each);
    GT_EACH(const char *, platform, platforms) {
        gt_results view = view_of(arena, merged, *platform);
        if (!has_gap &&
            !gt_selection_confirm(arena, &(gt_selection){.names = view.names}, view.cases, err))
            return (gt_verdict){GT_EXIT_USAGE, NULL};
        only_checks &= view.requirements.only_checks;
        GT_PUSH(arena, &all, view);
    }

    gt_verdict verdict =
        gt_verdict_judge(arena, merged, (gt_requirements){.only_checks = only_checks});
    for (uint32_t i = 0; i < all.count && verdict.code == GT_EXIT_OK; i++)
        verdict = judge_view(arena, all, &all.items[i], all.items[i].requirements);
    for (uint32_t i = 0; i < required.count && verdict.code == GT_EXIT_OK; i++)
        verdict = judge_required(arena, all, required.items[i]);
    return verdict;
}
