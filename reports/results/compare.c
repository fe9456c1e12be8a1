#include "results/compare.h"

#include "base/text.h"
#include "results/cost.h"

#include <string.h>

/* The cases of one run by name. "cuda" stands for any GPU, since a machine that loses its GPUs has
 * that column in place of "cuda:0", and --spread moves cases between GPUs. */
typedef struct {
    gt_arena *arena;
    const gt_results *results;
    const char *platform; /* replaces the cases' own, if not NULL */
    gt_strings platforms;
    gt_map on_device; /* of gt_case */
    gt_map on_kind;   /* the same for each kind of device */
    gt_map wholes;    /* for a target, or one of its sweep's values, its most telling case */
} case_index;

static bool was_forced_to_skip(const gt_case *tested)
{
    return tested->status == GT_SKIPPED &&
           !gt_text_equal(tested->cause.id, GT_CAUSE_SKIPPED_BY_TEST);
}

bool gt_case_is_lost(const gt_case *tested)
{
    return tested->change == GT_NEWLY_SKIPPED && was_forced_to_skip(tested);
}

/* A failure says more about a target than a pass does, and a pass more than a skip. */
static int weight_of(const gt_case *tested)
{
    return gt_case_is_bad(tested)        ? 3
           : tested->status == GT_PASSED ? 2
                                         : !was_forced_to_skip(tested);
}

static const char *platform_of(const case_index *index, const gt_case *tested)
{
    return index->platform    ? index->platform
           : tested->platform ? tested->platform
                              : index->results->platform;
}

static const char *kind_of(const gt_case *tested)
{
    return gt_device_is_named(tested->device, "cuda") ? "cuda" : tested->device;
}

static const char *key_of(const case_index *index, const gt_case *tested, const char *device,
                          const char *name)
{
    return gt_format(index->arena, "%s\n%s\n%s\n%s", platform_of(index, tested), device,
                     tested->target, name);
}

static gt_strings whole_keys(const case_index *index, const gt_case *tested)
{
    gt_strings keys = gt_case_whole_names(index->arena, tested);
    GT_EACH(const char *, name, keys)
        *name = key_of(index, tested, kind_of(tested), *name);
    return keys;
}

static void keep_most_telling(gt_arena *arena, gt_map *map, const char *key, const gt_case *tested)
{
    const gt_case *known = gt_map_get(map, key);
    if (!known || weight_of(tested) > weight_of(known))
        gt_map_put(arena, map, key, tested);
}

static case_index index_cases(gt_arena *arena, const gt_results *results, const char *platform)
{
    case_index index = {arena, results, .platform = platform};
    GT_EACH(gt_case *const, each, results->cases) {
        const gt_case *c = *each;
        gt_strings_add_new(arena, &index.platforms, platform_of(&index, c));
        keep_most_telling(arena, &index.on_device, key_of(&index, c, c->device, c->name), c);
        keep_most_telling(arena, &index.on_kind, key_of(&index, c, kind_of(c), c->name), c);
        gt_strings keys = whole_keys(&index, c);
        GT_EACH(const char *, key, keys)
            keep_most_telling(arena, &index.wholes, *key, c);
    }
    return index;
}

static const gt_case *find_same(const case_index *own, const gt_case *tested,
                                const case_index *other)
{
    const gt_case *same =
        gt_map_get(&other->on_device, key_of(own, tested, tested->device, tested->name));
    return same ? same
                : gt_map_get(&other->on_kind, key_of(own, tested, kind_of(tested), tested->name));
}

/* A program that did not start has one case, which stands for all those that it would have had. */
static const gt_case *find_counterpart(const case_index *own, const gt_case *tested,
                                       const case_index *other)
{
    const gt_case *found = find_same(own, tested, other);
    if (!found && tested->is_whole_target)
        found = gt_map_get(&other->wholes, key_of(own, tested, kind_of(tested), tested->name));
    if (found)
        return found;
    gt_strings keys = whole_keys(own, tested);
    GT_EACH(const char *, key, keys) {
        const gt_case *whole = gt_map_get(&other->on_kind, *key);
        if (whole && whole->is_whole_target && whole->status != GT_PASSED)
            return whole;
    }
    return NULL;
}

static gt_case_change change_between(const gt_case *before, const gt_case *now)
{
    if (gt_case_is_bad(now)) {
        /* A program that no longer builds is news, even if one of its cases was failing. */
        bool is_old =
            before && gt_case_is_bad(before) && (!now->is_whole_target || before->is_whole_target);
        return is_old ? GT_UNCHANGED : GT_NEWLY_FAILED;
    }
    if (!before)
        return GT_NEW;
    if (now->status == GT_PASSED)
        return before->status != GT_PASSED && gt_case_was_reached(before) ? GT_FIXED : GT_UNCHANGED;
    /* A test's own skip was hidden while its program did not build. */
    if (!was_forced_to_skip(now) && before->is_whole_target && !now->is_whole_target)
        return GT_UNCHANGED;
    return weight_of(now) < weight_of(before) ? GT_NEWLY_SKIPPED : GT_UNCHANGED;
}

static const char *describe_before(gt_arena *arena, const gt_case *before, const gt_case *now)
{
    if (!before)
        return now->change == GT_NEW ? NULL : "not in the earlier run";
    if (now->is_whole_target && !before->is_whole_target)
        return "its cases ran before";
    if (before->status == GT_PASSED)
        return "passed before";
    bool is_accepted = false;
    GT_EACH(const gt_finding, finding, now->accepted)
        is_accepted |= gt_text_equal(finding->cause.id, before->cause.id);
    return gt_format(arena, "%s before (%s%s)", gt_case_is_bad(before) ? "failed" : "skipped",
                     before->cause.id, is_accepted ? ", which is now accepted" : "");
}

static bool is_plain_pass(const gt_case *tested)
{
    return tested->status == GT_PASSED && !tested->flaky && !gt_case_is_check(tested);
}

/* Times of different platforms are not compared; counted work is. */
static void find_slower(gt_arena *arena, const case_index *now, const case_index *earlier,
                        const char *platform)
{
    bool is_same_machine =
        !now->platform || gt_text_equal(now->results->platform, earlier->results->platform);
    gt_cases passed = {0};
    gt_cost_pairs pairs = {0};
    GT_EACH(gt_case *const, each, now->results->cases) {
        gt_case *c = *each;
        bool is_on_sim = gt_text_equal(c->device, "sim");
        if (!is_plain_pass(c) || !(is_on_sim || is_same_machine) ||
            strcmp(platform_of(now, c), platform) != 0)
            continue;
        const gt_case *before = find_same(now, c, earlier);
        if (!before || !is_plain_pass(before))
            continue;
        GT_PUSH(now->arena, &passed, c);
        GT_PUSH(now->arena, &pairs,
                (gt_cost_pair){gt_cost_of(earlier->results, before), gt_cost_of(now->results, c),
                               is_on_sim});
    }
    double factor = gt_cost_machine_factor(pairs);
    for (uint32_t i = 0; i < pairs.count; i++) {
        gt_case *c = passed.items[i];
        c->change_detail = gt_cost_slowdown(arena, pairs.items[i], factor);
        c->change = c->change_detail ? GT_SLOWER : GT_UNCHANGED;
    }
}

static gt_strings find_gone(gt_arena *arena, const case_index *now, const case_index *earlier)
{
    gt_strings gone = {0};
    GT_EACH(gt_case *const, each, earlier->results->cases) {
        const gt_case *c = *each;
        if (c->status != GT_SKIPPED && !gt_case_is_check(c) &&
            gt_strings_contain(now->platforms, platform_of(earlier, c)) &&
            !find_counterpart(earlier, c, now))
            gt_strings_add(arena, &gone,
                           gt_format(arena, "%s on %s", gt_case_full_name(arena, c),
                                     gt_column_label(arena, c->platform, c->device)));
    }
    return gone;
}

static bool has_one_platform(const gt_results *results)
{
    return !results->cases.count || !results->cases.items[0]->platform;
}

void gt_compare(gt_arena *arena, gt_results *results, const gt_results *earlier, const char *dir)
{
    gt_arena *scratch = gt_arena_open();
    /* Two runs of one platform each are compared whatever their platforms are called. */
    const char *platform = has_one_platform(results) && has_one_platform(earlier) ? "" : NULL;
    case_index now = index_cases(scratch, results, platform);
    case_index then = index_cases(scratch, earlier, platform);
    GT_EACH(gt_case *const, each, results->cases) {
        gt_case *tested = *each;
        const gt_case *before = find_counterpart(&now, tested, &then);
        tested->change = change_between(before, tested);
        tested->change_detail = tested->change ? describe_before(arena, before, tested) : NULL;
    }
    GT_EACH(const char *, each, now.platforms)
        find_slower(arena, &now, &then, *each);
    results->baseline = (gt_baseline){dir, .commit = earlier->git ? earlier->git->commit : NULL,
                                      .is_partial = !gt_results_have_every_case(earlier)};
    if (gt_results_have_every_case(results))
        results->baseline.gone = find_gone(arena, &now, &then);
    gt_arena_close(scratch);
}
