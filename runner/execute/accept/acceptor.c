#include "accept/acceptor.h"

#include "base/text.h"
#include "config/accepted.h"
#include "platform/fs.h"

typedef struct {
    gt_acceptance *entry;
    bool has_moved; /* its file no longer exists, so its code may be in any */
    /* An entry without a context fits every line that has its code, and serves the first. */
    const char *taken_by;
} candidate;
typedef GT_LIST(candidate) candidates;

/* One of a finding's two places. */
typedef struct {
    const char *file;
    int line;
} position;

static const char *kind_of(gt_arena *arena, const gt_finding *finding, const char *device)
{
    const char *kernel = finding->site->kernel;
    return gt_format(arena, "%s %s %s", finding->cause.id, gt_acceptance_device(device),
                     kernel ? kernel : "");
}

static void add_entry(gt_acceptor *acceptor, gt_arena *arena, gt_acceptance *entry)
{
    const char *kind = kind_of(arena, &entry->finding, entry->device);
    candidates *same = gt_map_get(&acceptor->by_kind, kind);
    if (!same) {
        same = gt_arena_alloc(arena, sizeof *same);
        gt_map_put(arena, &acceptor->by_kind, kind, same);
    }
    GT_PUSH(arena, same,
            (candidate){entry, .has_moved = !gt_fs_is_file(entry->finding.cause.file)});
    GT_PUSH(arena, &acceptor->entries, entry);
}

gt_acceptor *gt_acceptor_open(gt_arena *arena, gt_error *err)
{
    gt_buffer bytes = {0};
    gt_accepted_entries entries = {0};
    bool ok = gt_accepted_read(&bytes, err) && gt_accepted_parse(arena, &bytes, &entries, err);
    gt_buffer_close(&bytes);
    if (!ok)
        return NULL;
    gt_acceptor *acceptor = gt_arena_alloc(arena, sizeof *acceptor);
    acceptor->anchors.arena = arena;
    GT_EACH(gt_accepted_entry *, entry, entries)
        add_entry(acceptor, arena, &(*entry)->acceptance);
    return acceptor;
}

static gt_fact with_code(gt_acceptor *acceptor, gt_arena *arena, const char *root,
                         const gt_fact *found)
{
    gt_fact fact = gt_fact_copy(arena, found, root);
    gt_site *site = (gt_site *)fact.site;
    gt_anchor own = gt_anchor_describe(&acceptor->anchors, fact.cause.file, fact.cause.line);
    gt_anchor other = gt_anchor_describe(&acceptor->anchors, site->other_file, site->other_line);
    site->code = own.code;
    site->context = own.context;
    site->other_code = other.code;
    site->other_context = other.context;
    return fact;
}

/* `at` has no file if the finding has no code there. */
static bool is_at(gt_acceptor *acceptor, const candidate *c, const char *file, gt_anchor anchor,
                  position at)
{
    if (!anchor.code || !at.file)
        return !anchor.code && !at.file;
    return (c->has_moved || gt_text_equal(file, at.file)) &&
           gt_anchor_is_at(&acceptor->anchors, anchor, c->entry->finding.cause.line, at.file,
                           at.line);
}

static bool is_at_both(gt_acceptor *acceptor, const candidate *c, position a, position b)
{
    const gt_finding *known = &c->entry->finding;
    const gt_site *site = known->site;
    return is_at(acceptor, c, known->cause.file, (gt_anchor){site->code, site->context}, a) &&
           is_at(acceptor, c, site->other_file, (gt_anchor){site->other_code, site->other_context},
                 b);
}

/* Which access of a race is found first depends on the schedule. */
static bool has_its_places(gt_acceptor *acceptor, const candidate *c, const gt_finding *finding)
{
    const gt_site *site = finding->site;
    position own = {finding->cause.file, finding->cause.line};
    position other = {site->other_code ? site->other_file : NULL, site->other_line};
    return is_at_both(acceptor, c, own, other) || is_at_both(acceptor, c, other, own);
}

static bool claim(gt_acceptor *acceptor, gt_arena *arena, candidates same,
                  const gt_finding *finding)
{
    const char *place = gt_finding_place(arena, finding);
    candidate *untaken = NULL;
    bool is_accepted = false;
    GT_EACH(candidate, c, same) {
        if (!gt_acceptance_covers(c->entry, finding) || !has_its_places(acceptor, c, finding))
            continue;
        if (c->entry->finding.site->context || gt_text_equal(c->taken_by, place))
            is_accepted = c->entry->was_seen = true;
        else if (!c->taken_by && !untaken)
            untaken = c;
    }
    if (is_accepted || !untaken)
        return is_accepted;
    untaken->taken_by = gt_arena_strdup(acceptor->anchors.arena, place);
    return untaken->entry->was_seen = true;
}

/* For a user who believes that the finding has been accepted. NULL if no entry is like it. */
static const char *why_new(gt_acceptor *acceptor, gt_arena *arena, candidates same,
                           const gt_finding *finding)
{
    const char *why = NULL;
    GT_EACH(const candidate, c, same) {
        const gt_finding *known = &c->entry->finding;
        if (!c->taken_by && has_its_places(acceptor, c, finding))
            return gt_format(
                arena, "this line is accepted only as a %s",
                known->is_error || !finding->is_error
                    ? gt_strings_join(arena, gt_ways_names(arena, known->site->ways), " or a ")
                    : "warning");
        if (gt_text_equal(known->site->code, finding->site->code))
            why = "the same code is accepted in another place";
    }
    return why;
}

void gt_acceptor_judge(gt_acceptor *acceptor, gt_arena *arena, const char *root, const char *device,
                       gt_fact *fact)
{
    if (!fact->site || (fact->kind != GT_FACT_FINDING && fact->kind != GT_FACT_WARNING))
        return;
    *fact = with_code(acceptor, arena, root, fact);
    gt_finding finding = {fact->cause, fact->kind == GT_FACT_FINDING, fact->site};
    const candidates *same = gt_map_get(&acceptor->by_kind, kind_of(arena, &finding, device));
    if (!same || gt_finding_why_unacceptable(&finding))
        return;
    if (claim(acceptor, arena, *same, &finding)) {
        fact->kind = finding.is_error ? GT_FACT_ACCEPTED : GT_FACT_ACCEPTED_WARNING;
        return;
    }
    const char *why = why_new(acceptor, arena, *same, &finding);
    if (why && fact->cause.message)
        fact->cause.message = gt_format(arena, "%s\n%s", fact->cause.message, why);
}

/* A checker's finding has a step, even if there were too many for it to keep its site. */
static bool echoes_accepted(const gt_fact *fact, gt_facts all)
{
    if (fact->kind != GT_FACT_FINDING || fact->step)
        return false;
    GT_EACH(const gt_fact, other, all) {
        if (other->kind == GT_FACT_ACCEPTED &&
            gt_finding_echoes(&(gt_finding){fact->cause, true, fact->site},
                              &(gt_finding){other->cause, true, other->site}))
            return true;
    }
    return false;
}

void gt_acceptor_judge_all(gt_acceptor *acceptor, gt_arena *arena, const char *root,
                           const char *device, gt_facts *facts)
{
    gt_facts kept = {0};
    GT_EACH(gt_fact, fact, *facts)
        gt_acceptor_judge(acceptor, arena, root, device, fact);
    GT_EACH(const gt_fact, fact, *facts) {
        if (!echoes_accepted(fact, *facts))
            GT_PUSH(arena, &kept, *fact);
    }
    *facts = kept;
}
