#include "base/text.h"
#include "merge/parts.h"
#include "results/accepted.h"

#include <stdlib.h>
#include <string.h>

static int compare_origins(const gt_origin *a, const gt_origin *b)
{
    int order = strcmp(a->platform, b->platform);
    return order ? order : a->shard.index - b->shard.index;
}

static int compare_reports(const void *a, const void *b)
{
    const gt_report *x = *(gt_report *const *)a, *y = *(gt_report *const *)b;
    int order = compare_origins(x->results.origins.items, y->results.origins.items);
    return order ? order : strcmp(x->dir, y->dir);
}

static void add_terms(gt_arena *arena, const gt_results *more, gt_results *merged)
{
    GT_EACH(const gt_origin, origin, more->origins) {
        if (origin->seconds > merged->seconds)
            merged->seconds = origin->seconds;
        if (!origin->unaffected)
            merged->unaffected = NULL;
        GT_PUSH(arena, &merged->origins, *origin);
    }
    GT_EACH(const char *const, platform, more->expected)
        gt_strings_add_new(arena, &merged->expected, *platform);
    if (more->baseline.dir) {
        merged->baseline.dir = more->baseline.dir;
        merged->baseline.commit = more->baseline.commit;
        gt_strings_add_all(arena, &merged->baseline.gone, more->baseline.gone);
    }
    if (!more->git)
        return;
    gt_git_state *git = gt_arena_alloc(arena, sizeof *git);
    *git = merged->git && merged->git->commit ? *merged->git : *more->git;
    git->dirty = more->git->dirty || (merged->git && merged->git->dirty);
    merged->git = git;
}

static void add_fact(gt_arena *arena, gt_results *merged, const gt_machine_info *fact)
{
    GT_EACH(const gt_machine_info, known, merged->machine) {
        if (strcmp(known->platform, fact->platform) == 0 && strcmp(known->name, fact->name) == 0 &&
            strcmp(known->value, fact->value) == 0)
            return;
    }
    GT_PUSH(arena, &merged->machine, *fact);
}

/* Shards may have had different GPUs in one column. */
static void add_device(gt_arena *arena, gt_results *merged, const gt_device *device)
{
    GT_EACH(gt_device, known, merged->devices) {
        if (strcmp(known->platform, device->platform) != 0 || strcmp(known->id, device->id) != 0)
            continue;
        if (known->absence.id && !device->absence.id) {
            *known = *device;
        } else if (known->name && device->name &&
                   !strstr(gt_format(arena, " or %s or ", known->name),
                           gt_format(arena, " or %s or ", device->name))) {
            known->name = gt_format(arena, "%s or %s", known->name, device->name);
            known->arch = known->arch == device->arch ? known->arch : 0;
        }
        return;
    }
    GT_PUSH(arena, &merged->devices, *device);
}

static int severity_of(const gt_case *check)
{
    return gt_case_is_bad(check) ? 2 : check->status == GT_SKIPPED;
}

/* Every shard makes the checks. The worst result stands for its platform. */
static void add_check(gt_arena *arena, gt_cases *checks, gt_case *check)
{
    GT_EACH(gt_case *, known, *checks) {
        if (strcmp((*known)->platform, check->platform) == 0 &&
            strcmp((*known)->name, check->name) == 0) {
            *known = severity_of(check) > severity_of(*known) ? check : *known;
            return;
        }
    }
    GT_PUSH(arena, checks, check);
}

static int compare_columns(const void *a, const void *b)
{
    const gt_device *x = a, *y = b;
    int order = strcmp(x->platform, y->platform);
    return order ? order : gt_device_compare(x->id, y->id);
}

typedef struct {
    gt_case *result;
    uint32_t arrival;
} arrived_case;

static int compare_cases(const void *a, const void *b)
{
    const arrived_case *first = a, *second = b;
    const gt_case *x = first->result, *y = second->result;
    int order = gt_case_is_check(y) - gt_case_is_check(x);
    order = order ? order : strcmp(x->target, y->target);
    order = order ? order : strcmp(x->platform, y->platform);
    order = order ? order : gt_device_compare(x->device, y->device);
    return order ? order : first->arrival < second->arrival ? -1 : 1;
}

static void sort_cases(gt_arena *arena, gt_cases cases)
{
    arrived_case *all = gt_arena_alloc(arena, (cases.count + 1) * sizeof *all);
    for (uint32_t i = 0; i < cases.count; i++)
        all[i] = (arrived_case){cases.items[i], i};
    qsort(all, cases.count, sizeof *all, compare_cases);
    for (uint32_t i = 0; i < cases.count; i++)
        cases.items[i] = all[i].result;
}

static void add_cases(gt_arena *arena, gt_reports reports, gt_results *merged)
{
    gt_cases checks = {0};
    merged->cases = gt_audit_gaps(arena, merged);
    merged->unaffected = merged->cases.count ? NULL : merged->unaffected;
    GT_EACH(gt_report *const, report, reports) {
        GT_EACH(gt_case *const, each, (*report)->results.cases) {
            if (gt_case_is_check(*each)) {
                add_check(arena, &checks, *each);
                continue;
            }
            /* No case is left without a column, whatever its report listed. */
            add_device(arena, merged,
                       &(gt_device){(*each)->device, .absence.id = "unknown",
                                    .platform = (*each)->platform});
            GT_PUSH(arena, &merged->cases, *each);
        }
    }
    GT_EACH(gt_case *, check, checks)
        GT_PUSH(arena, &merged->cases, *check);
    sort_cases(arena, merged->cases);
    if (merged->devices.count)
        qsort(merged->devices.items, merged->devices.count, sizeof(gt_device), compare_columns);
}

static void add_acceptances(gt_arena *arena, gt_reports reports, gt_results *merged)
{
    gt_map by_id = {0};
    GT_EACH(gt_report *const, report, reports) {
        GT_EACH(gt_acceptance *const, each, (*report)->results.acceptances) {
            const char *id = gt_acceptance_id(arena, *each);
            gt_acceptance *known = gt_map_get(&by_id, id);
            if (known) {
                known->was_seen |= (*each)->was_seen;
                known->tried = known->tried > (*each)->tried ? known->tried : (*each)->tried;
            } else {
                gt_map_put(arena, &by_id, id, *each);
                GT_PUSH(arena, &merged->acceptances, *each);
            }
        }
    }
    gt_acceptances_review(merged);
}

static void name_platforms(gt_arena *arena, gt_results *merged)
{
    gt_strings platforms = {0};
    GT_EACH(const gt_origin, origin, merged->origins)
        gt_strings_add_new(arena, &platforms, origin->platform);
    merged->platform = gt_strings_join(arena, platforms, ", ");
    bool is_one = platforms.count == 1;
    GT_EACH(gt_case *, each, merged->cases)
        is_one &= strcmp((*each)->platform, merged->platform) == 0;
    if (!is_one)
        return;
    GT_EACH(gt_case *, each, merged->cases)
        (*each)->platform = NULL;
    GT_EACH(gt_device, device, merged->devices)
        device->platform = NULL;
    GT_EACH(gt_machine_info, fact, merged->machine)
        fact->platform = NULL;
}

bool gt_merge(gt_arena *arena, gt_reports reports, gt_strings expected, gt_results *merged,
              gt_error *err)
{
    qsort(reports.items, reports.count, sizeof *reports.items, compare_reports);
    if (!gt_audit_reports(arena, reports, err))
        return false;
    const gt_results *first = &reports.items[0]->results;
    *merged = (gt_results){.seed = first->origins.items[0].seed,
                           .unaffected = first->origins.items[0].unaffected,
                           .rerun = first->rerun,
                           .rerun_is_one_target = first->rerun_is_one_target};
    GT_EACH(const char *, platform, expected)
        gt_strings_add_new(arena, &merged->expected, *platform);
    GT_EACH(gt_report *const, report, reports) {
        add_terms(arena, &(*report)->results, merged);
        GT_EACH(const gt_machine_info, fact, (*report)->results.machine)
            add_fact(arena, merged, fact);
        GT_EACH(const gt_device, device, (*report)->results.devices)
            add_device(arena, merged, device);
    }
    add_cases(arena, reports, merged);
    gt_merge_coverage(arena, reports, merged);
    add_acceptances(arena, reports, merged);
    name_platforms(arena, merged);
    gt_verdict_judge_gate(merged);
    return true;
}
