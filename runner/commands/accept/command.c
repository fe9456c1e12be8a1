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
    gt_ledger ledger;
    gt_accepted_entries old, added;
    gt_map is_added; /* by the entry's address */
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

static void keep_old_entries(update *u, const gt_results *results)
{
    gt_map is_gone = {0};
    GT_EACH(gt_acceptance *const, entry, results->acceptances) {
        if ((*entry)->is_gone)
            gt_map_put(u->arena, &is_gone, gt_acceptance_id(u->arena, *entry), *entry);
    }
    GT_EACH(gt_accepted_entry *, each, u->old) {
        gt_acceptance *entry = &(*each)->acceptance;
        entry->is_gone = gt_map_get(&is_gone, gt_acceptance_id(u->arena, entry)) != NULL;
        if (entry->is_gone)
            gt_strings_add(u->arena, &u->gone, gt_accepted_describe(u->arena, &entry->finding));
        else
            gt_ledger_add(&u->ledger, entry);
    }
}

static const char *address_of(const update *u, const gt_acceptance *entry)
{
    return gt_format(u->arena, "%p", (const void *)entry);
}

static void add_entry(update *u, const gt_case *tested, const gt_finding *finding)
{
    gt_accepted_entry *entry = gt_arena_alloc(u->arena, sizeof *entry);
    entry->acceptance =
        (gt_acceptance){*finding, gt_acceptance_device(tested->device), .engine = tested->engine};
    gt_ledger_add(&u->ledger, &entry->acceptance);
    gt_map_put(u->arena, &u->is_added, address_of(u, &entry->acceptance), entry);
    GT_PUSH(u->arena, &u->added, entry);
}

static void take_findings(update *u, const gt_case *tested, gt_findings findings, bool errors)
{
    GT_EACH(const gt_finding, finding, findings) {
        if (finding->is_error != errors || gt_finding_why_unacceptable(finding))
            continue;
        if (!gt_ledger_claim(&u->ledger, finding, tested->device))
            add_entry(u, tested, finding);
        gt_acceptance *entry = gt_ledger_claim(&u->ledger, finding, tested->device);
        if (gt_map_get(&u->is_added, address_of(u, entry)) &&
            entry->cases.count < GT_MOST_ACCEPTED_CASES)
            gt_strings_add_new(u->arena, &entry->cases, gt_case_full_name(u->arena, tested));
    }
}

/* NULL if its findings were all that was wrong with it, as far as the report shows. */
static const char *why_still_bad(gt_arena *arena, const gt_case *tested)
{
    bool is_cause_accepted = false;
    GT_EACH(const gt_finding, finding, tested->findings) {
        const char *why = finding->is_error ? gt_finding_why_unacceptable(finding) : NULL;
        if (why && finding->site)
            return gt_format(arena, "%s, which cannot be accepted: %s", finding->cause.id, why);
        if (why)
            return finding->cause.id;
        is_cause_accepted |=
            finding->is_error && gt_text_equal(finding->cause.id, tested->cause.id);
    }
    return is_cause_accepted ? NULL : tested->cause.id;
}

/* An entry for an error also serves a warning at its place, so errors come first. */
static void take_cases(update *u, gt_cases cases)
{
    for (int errors = 1; errors >= 0; errors--) {
        GT_EACH(gt_case *, each, cases)
            take_findings(u, *each, (*each)->accepted, errors);
        GT_EACH(gt_case *, each, cases)
            take_findings(u, *each, (*each)->findings, errors);
    }
    GT_EACH(gt_case *, each, cases) {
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
    update u = {arena, .ledger.arena = arena};
    gt_buffer bytes = {0};
    gt_cases cases = {0};
    bool ok = gt_accepted_read(&bytes, err) && gt_accepted_parse(arena, &bytes, &u.old, err) &&
              choose_cases(arena, results->cases, names, &cases, err);
    const char *before = gt_buffer_finish(&bytes, arena);
    if (!ok)
        return false;
    keep_old_entries(&u, results);
    take_cases(&u, cases);
    if (u.added.count)
        qsort(u.added.items, u.added.count, sizeof *u.added.items, compare_entries);
    if ((u.added.count || u.gone.count) && !save(&u, before, err))
        return false;
    print_update(&u);
    return true;
}
