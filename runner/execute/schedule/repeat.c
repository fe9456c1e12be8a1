/* Runs a job several times, and folds the rounds into one result for each case. */
#include "base/text.h"
#include "schedule/run.h"

#include <string.h>

typedef struct {
    uint32_t index; /* among the kept cases */
    int round;      /* that the kept case is from */
    int rounds, failures, passes;
} tally;

typedef struct {
    gt_arena *arena; /* owns this */
    gt_schedule *run;
    gt_round first, current;
    gt_cases kept;
    gt_map tallies; /* by name */
    bool any_failed;
} repeater;

/* A round that gputest had to skip leaves open what the passes of the others seem to show. */
static int severity_of(const gt_case *tested)
{
    if (gt_case_is_bad(tested))
        return gt_facts_find(tested->facts, GT_FACT_FINDING) ? 5 : 4;
    if (tested->status == GT_PASSED)
        return tested->flaky ? 2 : 1;
    return gt_text_equal(tested->cause.id, GT_CAUSE_SKIPPED_BY_TEST) ? 0 : 3;
}

static gt_case *keep(const repeater *r, gt_case *tested)
{
    gt_arena *arena = r->run->arena;
    if (r->current.results == arena)
        return tested;
    /* A case that was made with its result gets its facts. */
    gt_case_record_all(r->current.results, tested, (gt_facts){0});
    gt_case *copy = gt_case_copy(arena, tested, r->run->options.root);
    copy->name = gt_arena_strdup(arena, tested->name);
    copy->log = gt_arena_strdup(arena, tested->log);
    return copy;
}

/* What only another schedule brought out stays in view. The case's cause stays that of its round.
 */
static void add_findings(const repeater *r, gt_case *kept, const gt_case *other)
{
    GT_EACH(const gt_fact, fact, other->facts) {
        bool is_accepted = fact->kind == GT_FACT_ACCEPTED || fact->kind == GT_FACT_ACCEPTED_WARNING;
        bool counts = is_accepted || fact->kind == GT_FACT_WARNING ||
                      (fact->kind == GT_FACT_FINDING && fact->site && gt_case_is_bad(kept));
        if (!counts || gt_findings_have(is_accepted ? kept->accepted : kept->findings, fact))
            continue;
        gt_fact copy = gt_fact_copy(r->run->arena, fact, r->run->options.root);
        copy.step = UINT32_MAX;
        gt_case_record_all(r->run->arena, kept, (gt_facts){&copy, 1, 1});
    }
}

static void fold(repeater *r, gt_case *tested)
{
    tally *t = gt_map_get(&r->tallies, tested->name);
    if (!t) {
        t = gt_arena_alloc(r->arena, sizeof *t);
        *t = (tally){r->kept.count, .round = r->current.number};
        gt_map_put(r->arena, &r->tallies, gt_arena_strdup(r->arena, tested->name), t);
        GT_PUSH(r->run->arena, &r->kept, keep(r, tested));
    } else if (severity_of(tested) > severity_of(r->kept.items[t->index])) {
        t->round = r->current.number;
        const gt_case *earlier = r->kept.items[t->index];
        add_findings(r, r->kept.items[t->index] = keep(r, tested), earlier);
    } else {
        add_findings(r, r->kept.items[t->index], tested);
    }
    t->rounds++;
    t->passes += tested->status == GT_PASSED ||
                 (!severity_of(tested) && gt_facts_find(tested->facts, GT_FACT_XFAIL));
    t->failures += gt_case_is_bad(tested);
    r->any_failed |= gt_case_is_bad(tested);
}

/* The case for a whole program that has cases of its own exists only in the rounds that it fails.
 */
static void mark_if_unsteady(const repeater *r, gt_case *tested, int rounds)
{
    gt_arena *arena = r->run->arena;
    const tally *t = gt_map_get(&r->tallies, tested->name);
    if (!t->failures || !(t->passes || (tested->is_whole_target && t->rounds < rounds)))
        return;
    const char *how = r->first.job->unit->kind == GT_SIM
                          ? gt_format(arena, "; to get this one again, use --schedule %d",
                                      gt_sim_schedule_of(r->run, t->round))
                          : "";
    gt_case_record(arena, tested, GT_FACT_UNSTEADY,
                   (gt_cause){.message = gt_format(arena, "flaky: it failed in %d of %d runs%s",
                                                   t->failures, rounds, how)});
}

static void end_round(void *context)
{
    repeater *r = context;
    gt_job *job = r->first.job;
    bool was_stopped = false;
    GT_EACH(gt_case *, each, job->cases) {
        was_stopped |= gt_schedule_stop_cause(r->run).id && (*each)->status != GT_PASSED;
        fold(r, *each);
    }
    job->cases = (gt_cases){0};
    if (r->current.number)
        gt_arena_close(r->current.results);
    int rounds = ++r->current.number;
    /* When the run stops between two rounds, the next one marks the passes as incomplete. */
    bool is_over = was_stopped || (r->any_failed && r->run->options.fail_fast);
    if (rounds < r->run->options.repeat && !is_over) {
        r->current.results = gt_arena_open();
        gt_job_start(r->run, r->current);
        return;
    }
    job->cases = r->kept;
    GT_EACH(gt_case *, each, job->cases)
        mark_if_unsteady(r, *each, rounds);
    gt_round first = r->first;
    gt_arena_close(r->arena);
    first.on_done(first.context);
}

void gt_repeat_start(gt_schedule *run, gt_round first)
{
    if (run->options.repeat <= 1) {
        gt_job_start(run, first);
        return;
    }
    gt_arena *arena = gt_arena_open();
    repeater *r = gt_arena_alloc(arena, sizeof *r);
    *r = (repeater){arena, run, first, .current = first};
    r->current.on_done = end_round;
    r->current.context = r;
    gt_job_start(run, r->current);
}
