#include "accept/command.h"

#include "accept/rewrite.h"
#include "base/text.h"
#include "platform/fs.h"
#include "text/accepted.h"
#include "text/console.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_LINES = 20 };

typedef struct {
    gt_arena *arena;
    gt_accepted_entries old, added;
    /* By device and place: the new entries, and those that the file has gained since the run. */
    gt_map added_at, newer_at;
    gt_strings gone, still_failing;
} update;

static bool is_named(gt_arena *arena, const gt_case *tested, const char *pattern)
{
    return gt_text_matches(pattern, tested->target) ||
           gt_text_matches(pattern, gt_case_full_name(arena, tested));
}

/* The findings of a case that a rule expects to fail are accounted for already. */
static bool choose_cases(gt_arena *arena, gt_cases all, gt_strings names, gt_cases *chosen,
                         gt_error *err)
{
    gt_strings matched = {0};
    GT_EACH(gt_case *const, each, all) {
        bool is_chosen = !names.count;
        GT_EACH(const char *, name, names) {
            if (is_named(arena, *each, *name)) {
                gt_strings_add_new(arena, &matched, *name);
                is_chosen = true;
            }
        }
        if (is_chosen && !gt_text_equal((*each)->cause.id, GT_CAUSE_SKIPPED_BY_TEST) &&
            !gt_case_is_check(*each))
            GT_PUSH(arena, chosen, *each);
    }
    GT_EACH(const char *, name, names) {
        if (!gt_strings_contain(matched, *name))
            return GT_FAIL(err, GT_NOWHERE, "the last run has no case that matches '%s'", *name);
    }
    return true;
}

static const char *key_of(const update *u, const gt_finding *finding, const char *device)
{
    return gt_format(u->arena, "%s %s", gt_acceptance_device(device),
                     gt_finding_place(u->arena, finding));
}

static void note_newer(update *u, gt_acceptance *entry)
{
    const char *key = key_of(u, &entry->finding, entry->device);
    gt_acceptances *same = gt_map_get(&u->newer_at, key);
    if (!same) {
        same = gt_arena_alloc(u->arena, sizeof *same);
        gt_map_put(u->arena, &u->newer_at, key, same);
    }
    GT_PUSH(u->arena, same, entry);
}

static void review_old_entries(update *u, const gt_results *results)
{
    gt_map of_run = {0};
    GT_EACH(gt_acceptance *const, entry, results->acceptances)
        gt_map_put(u->arena, &of_run, gt_acceptance_id(u->arena, *entry), *entry);
    GT_EACH(gt_accepted_entry *, each, u->old) {
        gt_acceptance *entry = &(*each)->acceptance;
        const gt_acceptance *judged = gt_map_get(&of_run, gt_acceptance_id(u->arena, entry));
        entry->is_gone = judged && judged->is_gone;
        if (entry->is_gone)
            gt_strings_add(u->arena, &u->gone, gt_accepted_describe(u->arena, &entry->finding));
        if (!judged)
            note_newer(u, entry);
    }
}

static bool is_accepted_by_now(const update *u, const char *key, const gt_finding *finding)
{
    const gt_acceptances *same = gt_map_get(&u->newer_at, key);
    for (uint32_t i = 0; same && i < same->count; i++) {
        if (gt_acceptance_covers(same->items[i], finding))
            return true;
    }
    return false;
}

static gt_acceptance *add_entry(update *u, const char *key, const gt_case *tested,
                                const gt_finding *finding)
{
    gt_accepted_entry *entry = gt_arena_alloc(u->arena, sizeof *entry);
    entry->acceptance =
        (gt_acceptance){*finding, gt_acceptance_device(tested->device), .engine = tested->engine};
    gt_map_put(u->arena, &u->added_at, key, &entry->acceptance);
    GT_PUSH(u->arena, &u->added, entry);
    return &entry->acceptance;
}

static void take_findings(update *u, const gt_case *tested, gt_findings findings)
{
    GT_EACH(const gt_finding, finding, findings) {
        const char *key =
            gt_finding_why_unacceptable(finding) ? NULL : key_of(u, finding, tested->device);
        if (!key || is_accepted_by_now(u, key, finding))
            continue;
        gt_acceptance *entry = gt_map_get(&u->added_at, key);
        entry = entry ? entry : add_entry(u, key, tested, finding);
        gt_site *site = gt_arena_alloc(u->arena, sizeof *site);
        *site = *entry->finding.site;
        site->ways |= finding->site->ways;
        entry->finding.site = site;
        entry->finding.is_error |= finding->is_error;
        if (entry->cases.count < GT_MOST_ACCEPTED_CASES)
            gt_strings_add_new(u->arena, &entry->cases, gt_case_full_name(u->arena, tested));
    }
}

static bool is_echo(const gt_finding *finding, gt_findings all)
{
    GT_EACH(const gt_finding, other, all) {
        if (gt_finding_echoes(finding, other))
            return true;
    }
    return false;
}

/* NULL if its findings were all that was wrong with it, as far as the report shows. */
static const char *why_still_bad(gt_arena *arena, const gt_case *tested)
{
    bool is_cause_accepted = false;
    GT_EACH(const gt_finding, finding, tested->findings) {
        const char *why = finding->is_error ? gt_finding_why_unacceptable(finding) : NULL;
        if (why && finding->site)
            return gt_format(arena, "%s, which cannot be accepted: %s", finding->cause.id, why);
        if (why && !is_echo(finding, tested->findings))
            return finding->cause.id;
        is_cause_accepted |=
            finding->is_error && gt_text_equal(finding->cause.id, tested->cause.id);
    }
    return is_cause_accepted ? NULL : tested->cause.id;
}

static void take_cases(update *u, gt_cases cases)
{
    GT_EACH(gt_case *, each, cases) {
        take_findings(u, *each, (*each)->findings);
        if (!u->old.count) /* the file has been deleted, to start afresh */
            take_findings(u, *each, (*each)->accepted);
        const char *why = gt_case_is_bad(*each) ? why_still_bad(u->arena, *each) : NULL;
        if (why)
            gt_strings_add(u->arena, &u->still_failing,
                           gt_format(u->arena, "%s on %s: %s", gt_case_full_name(u->arena, *each),
                                     (*each)->device, why));
    }
}

static int compare_entries(const void *a, const void *b)
{
    const gt_cause *x = &(*(gt_accepted_entry *const *)a)->acceptance.finding.cause;
    const gt_cause *y = &(*(gt_accepted_entry *const *)b)->acceptance.finding.cause;
    int order = strcmp(x->file, y->file);
    order = order ? order : (x->line > y->line) - (x->line < y->line);
    return order ? order : strcmp(x->id, y->id);
}

static void print_list(const update *u, const char *title, gt_style style, gt_strings lines)
{
    gt_console console = gt_console_open(stdout);
    if (!lines.count)
        return;
    gt_console_print(&console, style, "%s (%u)\n", title, lines.count);
    gt_console_block(&console, GT_PLAIN, "  ", gt_strings_join(u->arena, lines, "\n"), MAX_LINES,
                     true);
}

static void print_update(const update *u)
{
    gt_strings added = {0};
    GT_EACH(gt_accepted_entry *const, entry, u->added)
        gt_strings_add(u->arena, &added,
                       gt_accepted_describe(u->arena, &(*entry)->acceptance.finding));
    print_list(u, "Accepted", GT_WARN, added);
    print_list(u, "Gone, and removed", GT_GOOD, u->gone);
    print_list(u, "Still failing", GT_BAD, u->still_failing);
    size_t count = u->old.count - u->gone.count + added.count;
    if (added.count || u->gone.count)
        printf(GT_ACCEPTED_FILE " now has %zu finding%s. Review it, and commit it.\n", count,
               gt_text_plural(count));
    else
        puts("Nothing has changed: the last run has no new finding that can be accepted.");
}

static bool save(const update *u, const char *before, gt_error *err)
{
    static const char draft[] = GT_ACCEPTED_FILE ".new";
    const char *text = gt_accepted_rewrite(u->arena, before, u->old, u->added);
    bool ok =
        gt_fs_write(draft, text, strlen(text), err) && gt_fs_rename(draft, GT_ACCEPTED_FILE, err);
    remove(draft);
    return ok;
}

bool gt_accept_findings(gt_arena *arena, const gt_results *results, gt_strings names, gt_error *err)
{
    update u = {.arena = arena};
    gt_buffer bytes = {0};
    gt_cases cases = {0};
    bool ok = gt_accepted_read(&bytes, err) && gt_accepted_parse(arena, &bytes, &u.old, err) &&
              choose_cases(arena, results->cases, names, &cases, err);
    const char *before = gt_buffer_finish(&bytes, arena);
    if (!ok)
        return false;
    review_old_entries(&u, results);
    take_cases(&u, cases);
    if (u.added.count)
        qsort(u.added.items, u.added.count, sizeof *u.added.items, compare_entries);
    if ((u.added.count || u.gone.count) && !save(&u, before, err))
        return false;
    print_update(&u);
    return true;
}
