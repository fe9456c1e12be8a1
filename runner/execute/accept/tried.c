/* Finds out whether a run has tried again the targets in which each accepted finding was seen. */
#include "accept/acceptor.h"

#include <string.h>

/* A target on one kind of device. */
typedef struct {
    const gt_settings *settings;
    size_t units, units_run; /* the second counts those that were to run all their cases */
} target_use;

typedef struct {
    gt_arena *arena;
    gt_map targets;
} survey;

static target_use *use_of(survey *s, const gt_unit *unit)
{
    const char *key =
        gt_format(s->arena, "%s %s", gt_device_kind_names[unit->kind], unit->target->name.text);
    target_use *use = gt_map_get(&s->targets, key);
    if (!use) {
        use = gt_arena_alloc(s->arena, sizeof *use);
        use->settings = unit->settings;
        gt_map_put(s->arena, &s->targets, key, use);
    }
    return use;
}

/* A target that is a source file may have a '/' in its own name. */
static const target_use *target_of(const survey *s, const char *name, const char *device)
{
    char *key = gt_format(s->arena, "%s %s", device, name), *slash;
    while (!gt_map_get(&s->targets, key) && (slash = strrchr(key, '/')))
        *slash = '\0';
    return gt_map_get(&s->targets, key);
}

static bool is_in_source(gt_acceptor *acceptor, const gt_finding *finding)
{
    return gt_anchor_find(&acceptor->anchors,
                          (gt_anchor){finding->site->code, finding->site->context},
                          finding->cause.line, finding->cause.file);
}

static gt_tried judge(gt_acceptor *acceptor, const survey *s, const gt_acceptance *entry)
{
    const gt_cause *cause = &entry->finding.cause;
    bool has_target = false, has_all = true;
    GT_EACH(const char *const, name, entry->cases) {
        const target_use *use = target_of(s, *name, entry->device);
        if (use && entry->engine && !gt_settings_sim_has_check(use->settings, cause->id))
            return GT_TRIED_UNCHECKED;
        has_target |= use != NULL;
        has_all &= use && use->units_run == use->units;
    }
    /* It may be the finding of another configuration in the same folder. */
    if (!has_target && is_in_source(acceptor, &entry->finding))
        return GT_TRIED_UNCHECKED;
    return has_all ? GT_TRIED_ALL : GT_TRIED_SOME;
}

void gt_acceptor_survey(gt_acceptor *acceptor, const gt_plan *plan, gt_units units, bool sanitizes)
{
    if (!acceptor->entries.count)
        return;
    survey s = {.arena = gt_arena_open()};
    GT_EACH(const gt_unit *, unit, units)
        use_of(&s, *unit)->units++;
    GT_EACH(const gt_job, job, plan->jobs) {
        bool is_first = job == plan->jobs.items || job[-1].unit != job->unit;
        use_of(&s, job->unit)->units_run += is_first && !job->filter && !plan->tags.count;
    }
    GT_EACH(gt_acceptance *, entry, acceptor->entries) {
        bool has_checker = sanitizes || strcmp((*entry)->device, "sim") == 0;
        (*entry)->tried = has_checker ? judge(acceptor, &s, *entry) : GT_TRIED_UNCHECKED;
    }
    gt_arena_close(s.arena);
}
