/* Sets a test process up for its `gpu_use`: which GPUs it sees, and whether the witness watches. */
#include "protocol/witness.h"

#include "base/text.h"
#include "process/environment.h"
#include "schedule/run.h"

static bool needs_library(const gt_unit *unit, unsigned rules)
{
    /* A kernel suite counts its own launches. */
    if (unit->kind == GT_CUDA)
        return !unit->target->suite || rules & (GT_USE_OWN | GT_USE_NONE);
    return unit->kind == GT_CPU && rules;
}

void gt_witness_open(const gt_schedule *run, const gt_job *job, const gt_task *task,
                     gt_gpu_use *use)
{
    const gt_unit *unit = job->unit;
    *use = (gt_gpu_use){.rules = gt_unit_gpu_use(unit)};
    if (use->rules & GT_USE_OWN)
        use->own_gpu = unit->kind == GT_SIM ? gt_unit_gpus(unit) - 1 : task->gpu;
    use->counts_launches =
        unit->kind == GT_CUDA || (unit->kind == GT_SIM && use->rules & GT_USE_REQUIRED);
    /* Without a GPU there can be no context to miss. A driver that did not answer may have one. */
    const gt_gpus *gpus = &run->plan->machine->gpus;
    if (needs_library(unit, use->rules) && (gpus->list.count || gpus->is_unknown))
        use->unwatched = gpus->unwatched;
}

void gt_witness_show_gpus(gt_arena *arena, const gt_gpu_use *use, const gt_unit *unit,
                          gt_strings *env)
{
    if (use->rules & GT_USE_OWN)
        gt_env_set(arena, env, "GPUTEST_DEVICE_INDEX", gt_format(arena, "%d", use->own_gpu));
    if (unit->kind == GT_SIM || !(use->rules & (GT_USE_OWN | GT_USE_NONE)))
        return;
    const char *callers = gt_env_get((gt_strings){0}, "CUDA_VISIBLE_DEVICES");
    if (callers)
        gt_env_set(arena, env, "CUDA_VISIBLE_DEVICES", callers);
    else
        gt_env_unset(arena, env, "CUDA_VISIBLE_DEVICES");
}

void gt_witness_inject(gt_arena *arena, gt_gpu_use *use, const gt_unit *unit, bool is_one_case,
                       gt_strings *env)
{
    if (!needs_library(unit, use->rules) || !gt_gpus_can_be_watched())
        return;
    /* The driver loads one library only, and whoever named another wants that one. */
    const char *other = gt_env_get(*env, GT_INJECTION_VARIABLE);
    if (other && !gt_text_ends_with(other, "/" GT_WITNESS_LIBRARY)) {
        use->unwatched =
            (gt_cause){GT_CAUSE_GPU_UNWATCHED,
                       gt_format(arena, GT_INJECTION_VARIABLE " is already set, to '%s'", other),
                       .hint = "unset it: the driver loads only one such library"};
        return;
    }
    gt_env_set(arena, env, GT_INJECTION_VARIABLE, gt_gpus_witness_library(arena));
    gt_env_set(arena, env, GT_WITNESS_VARIABLE,
               unit->target->suite ? GT_WITNESS_CONTEXTS
               : is_one_case       ? GT_WITNESS_TOTAL
                                   : GT_WITNESS_EACH);
}
