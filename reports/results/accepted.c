#include "results/accepted.h"

#include "base/text.h"

#include <string.h>

const char *const gt_way_names[GT_WAY_COUNT + 1] = {GT_WAY_NAMES};

/* An access that may be anywhere may be next to its region too. */
static gt_ways implied_by(gt_ways ways)
{
    gt_ways anywhere = ways & (1U << GT_WAY_READ | 1U << GT_WAY_WRITE);
    return anywhere << GT_WAY_JUST_BEFORE | anywhere << GT_WAY_JUST_PAST;
}

gt_strings gt_ways_names(gt_arena *arena, gt_ways ways)
{
    gt_strings names = {0};
    for (int way = 0; way < GT_WAY_COUNT; way++) {
        if ((ways & ~implied_by(ways)) >> way & 1)
            gt_strings_add(arena, &names, gt_way_names[way]);
    }
    return names;
}

bool gt_acceptance_covers(const gt_acceptance *entry, const gt_finding *finding)
{
    gt_ways known = entry->finding.site->ways;
    return (entry->finding.is_error || !finding->is_error) &&
           (!known || !(finding->site->ways & ~(known | implied_by(known))));
}

static const char *one_place(gt_arena *arena, const char *file, int line, const char *code,
                             const char *context)
{
    return !code     ? ""
           : context ? gt_format(arena, "%s\n%s\n%s", file, context, code)
                     : gt_format(arena, "%s\n%d\n%s", file, line, code);
}

/* Which access of a race is found first depends on the schedule. */
const char *gt_finding_place(gt_arena *arena, const gt_finding *finding)
{
    const gt_cause *cause = &finding->cause;
    const gt_site *site = finding->site;
    const char *a = one_place(arena, cause->file, cause->line, site->code, site->context);
    const char *b = one_place(arena, site->other_file, site->other_line,
                              site->other_file ? site->other_code : NULL, site->other_context);
    bool is_in_order = strcmp(a, b) < 0;
    return gt_format(arena, "%s\n%s\n%s\n%s", cause->id, site->kernel ? site->kernel : "",
                     is_in_order ? a : b, is_in_order ? b : a);
}

bool gt_finding_echoes(const gt_finding *echo, const gt_finding *write)
{
    return !echo->site && gt_text_equal(echo->cause.id, GT_CAUSE_GLOBAL_OOB) && write->site &&
           gt_text_equal(write->cause.id, GT_CAUSE_GLOBAL_OOB) && write->site->ways >> GT_WAY_WRITE;
}

const char *gt_acceptance_device(const char *column)
{
    return gt_device_is_named(column, "cuda") ? "cuda" : "sim";
}

const char *gt_acceptance_id(gt_arena *arena, const gt_acceptance *entry)
{
    gt_ways ways = entry->finding.site->ways;
    return gt_format(arena, "%s\n%s %d %u", gt_finding_place(arena, &entry->finding), entry->device,
                     entry->finding.is_error, ways | implied_by(ways));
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
        gt_engine engine = (*each)->engine; /* unknown if it no longer launches a kernel */
        if (!ran_to_its_end(*each) || (entry->engine && engine && engine != entry->engine))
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
    review r = {gt_arena_open(), .has_all_cases = gt_results_have_every_case(results)};
    GT_EACH(gt_case *const, each, results->cases)
        add_case(&r, *each);
    GT_EACH(gt_acceptance *const, entry, results->acceptances)
        (*entry)->is_gone =
            !(*entry)->was_seen && !results->interrupted && could_be_seen(&r, *entry);
    gt_arena_close(r.arena);
}
