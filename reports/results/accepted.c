#include "results/accepted.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    gt_acceptance *entry;
    const char *place; /* NULL until it is claimed */
    int line;
} claim;
typedef GT_LIST(claim) claims;

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static const char *in_order(gt_arena *arena, const char *a, const char *b)
{
    return strcmp(a, b) < 0 ? gt_format(arena, "%s\n%s", a, b) : gt_format(arena, "%s\n%s", b, a);
}

static const char *code_in(gt_arena *arena, const char *file, const char *code)
{
    return gt_format(arena, "%s\n%s", or_empty(file),
                     gt_text_replace(arena, or_empty(code), " ", ""));
}

/* Which access of a race is found first depends on the schedule. */
static const char *key_of(gt_arena *arena, const gt_finding *finding, const char *device)
{
    const gt_cause *cause = &finding->cause;
    const gt_site *site = finding->site;
    return gt_format(arena, "%s\n%s\n%s\n%s", cause->id, gt_acceptance_device(device),
                     or_empty(site->kernel),
                     in_order(arena, code_in(arena, cause->file, site->code),
                              code_in(arena, site->other_file, site->other_code)));
}

static const char *place_of(gt_arena *arena, const gt_finding *finding)
{
    const gt_cause *cause = &finding->cause;
    const gt_site *site = finding->site;
    return in_order(arena, gt_format(arena, "%s:%d", cause->file, cause->line),
                    gt_format(arena, "%s:%d", or_empty(site->other_file), site->other_line));
}

const char *gt_acceptance_device(const char *column)
{
    return gt_device_is_named(column, "cuda") ? "cuda" : "sim";
}

const char *gt_acceptance_id(gt_arena *arena, const gt_acceptance *entry)
{
    return gt_format(arena, "%s\n%d %d", key_of(arena, &entry->finding, entry->device),
                     entry->finding.cause.line, entry->finding.is_error);
}

const char *gt_finding_why_unacceptable(const gt_finding *finding)
{
    const gt_site *site = finding->site;
    if (!site)
        return "it is not the finding of a kernel check";
    if (site->stops_device)
        return "it stops the device, so nothing after it is checked";
    return finding->cause.file && site->code ? NULL : "its line of source is not known";
}

void gt_ledger_add(gt_ledger *ledger, gt_acceptance *entry)
{
    const char *key = key_of(ledger->arena, &entry->finding, entry->device);
    claims *same = gt_map_get(&ledger->by_key, key);
    if (!same) {
        same = gt_arena_alloc(ledger->arena, sizeof *same);
        gt_map_put(ledger->arena, &ledger->by_key, key, same);
    }
    GT_PUSH(ledger->arena, same, (claim){.entry = entry});
}

static claims claims_like(const gt_ledger *ledger, gt_arena *scratch, const gt_finding *finding,
                          const char *device)
{
    const claims *same = gt_finding_why_unacceptable(finding)
                             ? NULL
                             : gt_map_get(&ledger->by_key, key_of(scratch, finding, device));
    return same ? *same : (claims){0};
}

/* Lower for a better match. */
static int64_t distance(const claim *candidate, const gt_finding *finding)
{
    const gt_finding *accepted = &candidate->entry->finding;
    if (candidate->place)
        return -1;
    return llabs((int64_t)accepted->cause.line - finding->cause.line) +
           (accepted->is_error == finding->is_error ? 0 : INT32_MAX);
}

gt_acceptance *gt_ledger_claim(gt_ledger *ledger, const gt_finding *finding, const char *device)
{
    gt_arena *scratch = gt_arena_open();
    claims same = claims_like(ledger, scratch, finding, device);
    const char *place = same.count ? place_of(scratch, finding) : NULL;
    claim *best = NULL;
    GT_EACH(claim, each, same) {
        bool fits = (!each->place || gt_text_equal(each->place, place)) &&
                    (each->entry->finding.is_error || !finding->is_error);
        if (fits && (!best || distance(each, finding) < distance(best, finding)))
            best = each;
    }
    if (best && !best->place) {
        *best = (claim){best->entry, gt_arena_strdup(ledger->arena, place), finding->cause.line};
        best->entry->was_seen = true;
    }
    gt_arena_close(scratch);
    return best ? best->entry : NULL;
}

int gt_ledger_twin_line(gt_ledger *ledger, const gt_finding *finding, const char *device)
{
    gt_arena *scratch = gt_arena_open();
    claims same = claims_like(ledger, scratch, finding, device);
    gt_arena_close(scratch);
    GT_EACH(const claim, each, same) {
        if (each->place && each->line != finding->cause.line)
            return each->line;
    }
    return 0;
}

typedef struct {
    gt_arena *arena;
    gt_map by_name; /* gt_cases, by device and full name */
    gt_cases unfinished;
    bool has_all_cases;
} review;

/* Whether nothing but findings went wrong, and the checks went on after them. */
static bool ran_to_its_end(const gt_case *tested)
{
    if (tested->status != GT_FAILED)
        return tested->status == GT_PASSED;
    bool is_cause_among_them = false;
    GT_EACH(const gt_finding, finding, tested->findings) {
        const gt_site *site = finding->site;
        if (site ? site->stops_device
                 : finding->is_error || gt_cause_class_of(finding->cause.id) == GT_CLASS_NO_RESULT)
            return false;
        is_cause_among_them |= site && gt_text_equal(finding->cause.id, tested->cause.id);
    }
    return is_cause_among_them;
}

static const char *name_on(gt_arena *arena, const char *name, const char *device)
{
    return gt_format(arena, "%s %s", device, name);
}

static void add_case(review *r, gt_case *tested)
{
    r->has_all_cases &= !gt_case_is_gap(tested);
    if (strcmp(tested->device, "sim") != 0 && !gt_device_is_named(tested->device, "cuda"))
        return;
    const char *key = name_on(r->arena, gt_case_full_name(r->arena, tested),
                              gt_acceptance_device(tested->device));
    gt_cases *same = gt_map_get(&r->by_name, key);
    if (!same) {
        same = gt_arena_alloc(r->arena, sizeof *same);
        gt_map_put(r->arena, &r->by_name, key, same);
    }
    GT_PUSH(r->arena, same, tested);
    if (!ran_to_its_end(tested))
        GT_PUSH(r->arena, &r->unfinished, tested);
}

/* A case that the results lack has been removed, unless its program did not get as far. */
static bool was_removed(const review *r, const char *name, const char *device)
{
    GT_EACH(gt_case *const, each, r->unfinished) {
        /* One program of a CMake project stands for its cases too. */
        const char *target = (*each)->target, *own = (*each)->name;
        if (gt_device_is_named((*each)->device, device) && gt_text_starts_with(name, target) &&
            ((*each)->is_whole_target ||
             (name[strlen(target)] && gt_text_starts_with(name + strlen(target) + 1, own))))
            return false;
    }
    return true;
}

static bool would_show(gt_cases same, const gt_acceptance *entry)
{
    GT_EACH(gt_case *const, each, same) {
        if (!ran_to_its_end(*each) || (entry->engine && (*each)->engine != entry->engine))
            return false;
    }
    return true;
}

static bool could_be_seen(const review *r, const gt_acceptance *entry)
{
    bool has_all = r->has_all_cases || entry->tried == GT_TRIED_ALL;
    if (entry->tried == GT_TRIED_UNCHECKED || !entry->cases.count ||
        (!has_all && entry->cases.count >= GT_MOST_ACCEPTED_CASES))
        return false;
    GT_EACH(const char *const, name, entry->cases) {
        const gt_cases *same = gt_map_get(&r->by_name, name_on(r->arena, *name, entry->device));
        if (same ? !would_show(*same, entry) : !has_all || !was_removed(r, *name, entry->device))
            return false;
    }
    return true;
}

void gt_acceptances_review(const gt_results *results)
{
    if (!results->acceptances.count)
        return;
    review r = {gt_arena_open(),
                .has_all_cases =
                    results->shard.count <= 1 &&
                    (!results->partial || gt_text_equal(results->partial, GT_COVERAGE_IS_OFF))};
    GT_EACH(gt_case *const, each, results->cases)
        add_case(&r, *each);
    GT_EACH(gt_acceptance *const, entry, results->acceptances)
        (*entry)->is_gone =
            !(*entry)->was_seen && !results->interrupted && could_be_seen(&r, *entry);
    gt_arena_close(r.arena);
}
