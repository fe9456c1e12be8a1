#include "plan/gather.h"

#include <string.h>

typedef struct {
    const gt_case_rule *rule;
    gt_job *witness; /* a job that showed its cases, on a device that the rule is for */
    bool matched, unsure;
} rule_use;
typedef GT_LIST(rule_use *) rule_uses;

static gt_strings case_names(gt_arena *arena, const gt_job *job)
{
    gt_strings names = gt_unit_known_cases(arena, job->unit);
    if (names.count)
        return names;
    GT_EACH(gt_case *const, result, job->cases) {
        if (!(*result)->is_whole_target)
            gt_strings_add(arena, &names, (*result)->name);
    }
    return names;
}

static void note_rules(gt_arena *scratch, gt_job *job, gt_map *by_rule, rule_uses *uses)
{
    gt_strings names = case_names(scratch, job);
    GT_EACH(const gt_case_rule *const, rule, job->unit->settings->cases) {
        if ((*rule)->devices && !((*rule)->devices & GT_DEVICE_BIT(job->unit->kind)))
            continue;
        const char *key = gt_format(scratch, "%p", (const void *)*rule);
        rule_use *use = gt_map_get(by_rule, key);
        if (!use) {
            use = gt_arena_alloc(scratch, sizeof *use);
            use->rule = *rule;
            gt_map_put(scratch, by_rule, key, use);
            GT_PUSH(scratch, uses, use);
        }
        if (names.count && !use->witness)
            use->witness = job;
        /* The case may be one that only a broken build would have had. */
        use->unsure |= !names.count && job->cases.count && gt_case_is_bad(job->cases.items[0]);
        GT_EACH(gt_job *const, part, job->parts)
            use->unsure |= (*part)->cases.count && (*part)->cases.items[0]->is_whole_target;
        GT_EACH(const char *, name, names)
            use->matched |= gt_rule_covers(*rule, job->unit, *name);
    }
}

void gt_gather_check_rules(gt_arena *arena, gt_plan *plan)
{
    gt_arena *scratch = gt_arena_open();
    gt_map by_rule = {0};
    rule_uses uses = {0};
    GT_EACH(gt_job, job, plan->jobs) {
        if (job->unit->settings->cases.count)
            note_rules(scratch, job, &by_rule, &uses);
    }
    GT_EACH(rule_use *, each, uses) {
        const rule_use *use = *each;
        if (use->matched || use->unsure || !use->witness)
            continue;
        gt_word match = use->rule->match;
        gt_cause cause = {GT_CAUSE_ASSERTION,
                          gt_format(arena, "the rule for '%s' matches no case", match.text),
                          "correct it, or remove it from 'cases'", match.at.file, match.at.line};
        gt_job_add_case(arena, use->witness, gt_format(arena, "rule %s", match.text), GT_FAILED,
                        cause);
    }
    gt_arena_close(scratch);
}

/* A case that launched no kernel has the engine that its target was to be built with. */
static void complete_engines(const gt_machine *machine, const gt_job *job)
{
    const char *asked = gt_unit_sim_engine(job->unit);
    gt_engine usual = gt_engine_parse(asked) ? gt_engine_parse(asked) : machine->front_end.engine;
    GT_EACH(gt_case *const, each, job->cases) {
        gt_case *result = *each;
        result->engine = result->engine ? result->engine : usual;
        if (result->engine != GT_ENGINE_SOURCE || result->engine_reason)
            continue;
        if (gt_engine_parse(asked) == GT_ENGINE_SOURCE)
            result->engine_reason = "it was asked for";
        else if (usual == GT_ENGINE_SOURCE)
            result->engine_reason = machine->front_end.reason;
    }
}

static void add_column(gt_arena *arena, gt_cases *all, const gt_job *first, const gt_job *end,
                       const char *device)
{
    for (const gt_job *job = first; job < end; job++) {
        for (uint32_t i = 0; strcmp(job->device, device) == 0 && i < job->cases.count; i++)
            GT_PUSH(arena, all, job->cases.items[i]);
    }
}

gt_cases gt_gather_cases(gt_arena *arena, const gt_plan *plan)
{
    gt_cases all = {.capacity = plan->machine->checks.count};
    GT_EACH(const gt_job, job, plan->jobs) {
        all.capacity += job->cases.count;
        if (job->unit->kind == GT_SIM)
            complete_engines(plan->machine, job);
    }
    all.items = gt_arena_alloc(arena, all.capacity * sizeof *all.items);
    GT_EACH(gt_case *const, check, plan->machine->checks)
        GT_PUSH(arena, &all, *check);

    const gt_job *last = plan->jobs.items + plan->jobs.count;
    for (const gt_job *first = plan->jobs.items, *end = first; first < last; first = end) {
        while (end < last && end->unit->target == first->unit->target)
            end++;
        GT_EACH(const gt_device, column, plan->devices)
            add_column(arena, &all, first, end, column->id);
    }
    return all;
}
