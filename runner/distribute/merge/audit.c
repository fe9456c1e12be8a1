#include "base/text.h"
#include "merge/parts.h"

#include <string.h>

#define NAME_THE_PLATFORMS                                                                         \
    "if they are from different kinds of machine, give each its own name in GPUTEST_PLATFORM"

bool gt_origins_go_together(const gt_origin *a, const gt_origin *b)
{
    return a == b ||
           (a->shard.count && a->shard.count == b->shard.count &&
            strcmp(a->platform, b->platform) == 0 && strcmp(a->shard.split, b->shard.split) == 0);
}

static bool check_commits(gt_reports reports, gt_error *err)
{
    const gt_report *first = NULL;
    GT_EACH(gt_report *const, each, reports) {
        const gt_git_state *git = (*each)->results.git;
        if (!git || !git->commit)
            continue;
        first = first ? first : *each;
        if (strcmp(git->commit, first->results.git->commit) != 0)
            return GT_FAIL(err, GT_NOWHERE,
                           "the reports are of different commits: '%s' is of %s, and '%s' of %s",
                           first->dir, first->results.git->commit, (*each)->dir, git->commit);
    }
    return true;
}

typedef struct {
    const gt_origin *origin;
    const char *dir;
} found_shard;
typedef GT_LIST(found_shard) found_shards;

static bool is_complete(found_shards all, const gt_origin *member)
{
    int count = 0;
    GT_EACH(const found_shard, each, all)
        count += gt_origins_go_together(each->origin, member);
    return count >= member->shard.count;
}

/* One platform may have two splits, each of its own selection, as long as both are whole. */
static bool check_pair(found_shards all, const found_shard *a, const found_shard *b, gt_error *err)
{
    gt_shard x = a->origin->shard, y = b->origin->shard;
    if (gt_origins_go_together(a->origin, b->origin)) {
        if (x.index != y.index)
            return true;
        gt_error_set(err, GT_NOWHERE, "shard %d/%d of %s is a duplicate: it is in '%s' and in '%s'",
                     x.index, x.count, a->origin->platform, a->dir, b->dir);
        return GT_HINT(err, NAME_THE_PLATFORMS);
    }
    if (strcmp(a->origin->platform, b->origin->platform) != 0 ||
        (is_complete(all, a->origin) && is_complete(all, b->origin)))
        return true;
    gt_error_set(err, GT_NOWHERE,
                 "shard %d/%d in '%s' and shard %d/%d in '%s' were split differently", x.index,
                 x.count, a->dir, y.index, y.count, b->dir);
    return GT_HINT(err,
                   "give every shard the same gputest.yaml, selection, count and --timings file");
}

static bool check_shards(gt_arena *arena, gt_reports reports, gt_error *err)
{
    found_shards all = {0};
    GT_EACH(gt_report *const, report, reports) {
        GT_EACH(const gt_origin, origin, (*report)->results.origins) {
            if (origin->shard.count)
                GT_PUSH(arena, &all, (found_shard){origin, (*report)->dir});
        }
    }
    for (uint32_t i = 0; i < all.count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            if (!check_pair(all, &all.items[j], &all.items[i], err))
                return false;
        }
    }
    return true;
}

static bool check_cases(gt_arena *arena, gt_reports reports, gt_error *err)
{
    gt_map holders = {0};
    GT_EACH(gt_report *const, report, reports) {
        GT_EACH(gt_case *const, each, (*report)->results.cases) {
            const gt_case *c = *each;
            const char *key =
                gt_format(arena, "%s\n%s\n%s\n%s", c->platform, c->device, c->target, c->name);
            const gt_report *first = gt_map_get(&holders, key);
            if (first && first != *report && !gt_case_is_check(c)) {
                gt_error_set(err, GT_NOWHERE,
                             "'%s/%s' on %s of %s is a duplicate: it is in '%s' and in '%s'",
                             c->target, c->name, c->device, c->platform, first->dir,
                             (*report)->dir);
                return GT_HINT(err, NAME_THE_PLATFORMS);
            }
            gt_map_put(arena, &holders, key, *report);
        }
    }
    return true;
}

bool gt_audit_reports(gt_arena *arena, gt_reports reports, gt_error *err)
{
    gt_arena *scratch = gt_arena_open();
    bool ok = check_commits(reports, err) && check_shards(arena, reports, err) &&
              check_cases(scratch, reports, err);
    gt_arena_close(scratch);
    return ok;
}

static void add_gap(gt_arena *arena, gt_cases *gaps, const char *platform, const char *name,
                    const char *id, const char *what)
{
    gt_case *gap = gt_arena_alloc(arena, sizeof *gap);
    *gap = (gt_case){
        GT_CHECKS_TARGET,    name,
        GT_HOST_DEVICE,      {id, .message = gt_format(arena, "%s of %s %s", name, platform, what)},
        .launches = -1,      .status = GT_ERROR,
        .platform = platform};
    GT_PUSH(arena, gaps, gap);
}

static const char *name_of(gt_arena *arena, int index, int count)
{
    return count ? gt_format(arena, "shard %d/%d", index, count) : "the run";
}

static void add_missing_shards(gt_arena *arena, gt_origins all, const gt_origin *first,
                               gt_cases *gaps)
{
    bool is_there[GT_MAX_SHARDS + 1] = {false};
    GT_EACH(const gt_origin, each, all) {
        if (!gt_origins_go_together(each, first))
            continue;
        if (each < first)
            return;
        is_there[each->shard.index] = true;
    }
    for (int index = 1; index <= first->shard.count; index++) {
        if (!is_there[index])
            add_gap(arena, gaps, first->platform, name_of(arena, index, first->shard.count),
                    GT_CAUSE_REPORT_MISSING, "is missing");
    }
}

gt_cases gt_audit_gaps(gt_arena *arena, const gt_results *merged)
{
    gt_cases gaps = {0};
    gt_strings platforms = {0};
    GT_EACH(const gt_origin, origin, merged->origins) {
        gt_strings_add_new(arena, &platforms, origin->platform);
        add_missing_shards(arena, merged->origins, origin, &gaps);
        if (origin->interrupted || origin->aborted)
            add_gap(arena, &gaps, origin->platform,
                    name_of(arena, origin->shard.index, origin->shard.count),
                    GT_CAUSE_REPORT_UNFINISHED,
                    origin->interrupted ? "was interrupted"
                                        : "was stopped by an error of gputest's own");
    }
    GT_EACH(const char *const, platform, merged->expected) {
        if (gt_strings_contain(platforms, *platform))
            continue;
        add_gap(arena, &gaps, *platform, "the report", GT_CAUSE_REPORT_MISSING, "is missing");
        gaps.items[gaps.count - 1]->cause.hint =
            gt_format(arena, "the reports are of %s", gt_strings_join(arena, platforms, ", "));
    }
    return gaps;
}
