#include "accept/acceptor.h"

#include "config/accepted.h"

gt_acceptor *gt_acceptor_open(gt_arena *arena, gt_error *err)
{
    gt_buffer bytes = {0};
    gt_accepted_entries entries = {0};
    bool ok = gt_accepted_read(&bytes, err) && gt_accepted_parse(arena, &bytes, &entries, err);
    gt_buffer_close(&bytes);
    if (!ok)
        return NULL;
    gt_acceptor *acceptor = gt_arena_alloc(arena, sizeof *acceptor);
    acceptor->ledger.arena = acceptor->code.arena = arena;
    GT_EACH(gt_accepted_entry *, entry, entries) {
        GT_PUSH(arena, &acceptor->entries, &(*entry)->acceptance);
        gt_ledger_add(&acceptor->ledger, &(*entry)->acceptance);
    }
    return acceptor;
}

static gt_fact with_code(gt_acceptor *acceptor, gt_arena *arena, const char *root,
                         const gt_fact *found)
{
    gt_fact fact = gt_fact_copy(arena, found, root);
    gt_site *site = (gt_site *)fact.site;
    site->code = gt_code_at(&acceptor->code, found->cause.file, found->cause.line);
    site->other_code = gt_code_at(&acceptor->code, found->site->other_file, site->other_line);
    return fact;
}

void gt_acceptor_judge(gt_acceptor *acceptor, gt_arena *arena, const char *root, const char *device,
                       gt_fact *fact)
{
    if (!fact->site || (fact->kind != GT_FACT_FINDING && fact->kind != GT_FACT_WARNING))
        return;
    *fact = with_code(acceptor, arena, root, fact);
    gt_finding finding = {fact->cause, fact->kind == GT_FACT_FINDING, fact->site};
    if (gt_ledger_claim(&acceptor->ledger, &finding, device)) {
        fact->kind = finding.is_error ? GT_FACT_ACCEPTED : GT_FACT_ACCEPTED_WARNING;
        return;
    }
    int twin = gt_ledger_twin_line(&acceptor->ledger, &finding, device);
    if (twin && fact->cause.message)
        fact->cause.message =
            gt_format(arena,
                      "%s\nline %d has the same code and finding, and only one of the two is "
                      "accepted",
                      fact->cause.message, twin);
}
