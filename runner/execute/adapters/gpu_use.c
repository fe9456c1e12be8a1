#include "adapters/gpu_use.h"

#include "protocol/witness.h"

static gt_cause stray_context(gt_arena *arena, const gt_gpu_use *use, int gpu)
{
    if (use->rules & GT_USE_NONE)
        return (gt_cause){
            GT_CAUSE_STRAY_CONTEXT,
            gt_format(arena,
                      "it made a context on GPU %d, which takes memory there, though "
                      "gpu_use is none",
                      gpu),
            .hint = "pinned memory (pin_memory, cudaMallocHost) and most other CUDA calls make "
                    "one: leave them out on the CPU path, or set CUDA_VISIBLE_DEVICES=\"\""};
    return (gt_cause){
        GT_CAUSE_STRAY_CONTEXT,
        gt_format(arena,
                  "it made a context on GPU %d, which takes memory there, though it was "
                  "given GPU %d",
                  gpu, use->own_gpu),
        .hint = "pinned memory and most other CUDA calls make one on the current GPU, at first 0: "
                "before them, in every thread, select GPU $GPUTEST_DEVICE_INDEX (cudaSetDevice, "
                "torch.cuda.set_device)"};
}

static void take_attempt(gt_arena *arena, gt_gpu_use *use, gt_attempt *attempt)
{
    if (attempt->launches > 0)
        use->launches += attempt->launches;
    GT_EACH(const int, gpu, attempt->contexts) {
        if (use->rules & GT_USE_NONE || (use->rules & GT_USE_OWN && *gpu != use->own_gpu))
            gt_facts_add(arena, &attempt->facts, GT_FACT_FINDING, stray_context(arena, use, *gpu));
    }
}

void gt_gpu_use_take(gt_arena *arena, gt_gpu_use *use, gt_transcript *transcript)
{
    int64_t launches_before = use->launches;
    bool any_context = transcript->outside.contexts.count > 0;
    take_attempt(arena, use, &transcript->outside);
    GT_EACH(gt_attempt *, attempt, transcript->attempts) {
        take_attempt(arena, use, *attempt);
        any_context |= (*attempt)->contexts.count > 0;
    }
    if (transcript->declared.count > use->cases)
        use->cases = transcript->declared.count;
    if (transcript->unread_skip)
        use->unread_skip = gt_arena_strdup(arena, transcript->unread_skip);
    if (transcript->witness_error)
        use->unwatched =
            (gt_cause){GT_CAUSE_GPU_UNWATCHED, transcript->witness_error, .hint = GT_CUPTI_HINT};
    else if (!use->unwatched.id && use->launches > launches_before && !any_context)
        use->contexts_are_hidden = true;
}

/* The tracker leaves a count of 0 as unknown if only the witness could confirm it. */
static void complete_launches(const gt_gpu_use *use, gt_job *job)
{
    bool is_known =
        use->counts_launches && !use->unwatched.id && (use->names_cases || !use->launches);
    GT_EACH(gt_case *, each, job->cases) {
        gt_case *result = *each;
        if (is_known && result->launches < 0 && result->status <= GT_FAILED)
            result->launches = 0;
    }
}

static void withhold_passes(gt_arena *arena, gt_job *job, gt_cause reason)
{
    reason.message =
        gt_format(arena, "it passed, but gpu_use could not be checked: %s", reason.message);
    GT_EACH(gt_case *, result, job->cases) {
        if ((*result)->status == GT_PASSED)
            gt_case_record(arena, *result, GT_FACT_SKIP, reason);
    }
}

static bool passed_without_launch(const gt_gpu_use *use, const gt_job *job)
{
    gt_totals totals = {0};
    GT_EACH(gt_case *const, result, job->cases)
        gt_totals_add(&totals, *result);
    if (!totals.of[GT_PASSED] || totals.of[GT_FAILED] || totals.of[GT_ERROR])
        return false;
    /* Launches in a failed attempt do not count for the retry that passed. */
    if (job->cases.items[0]->is_whole_target && !job->is_split)
        return job->cases.items[0]->launches <= 0;
    /* The cases that a selection left out may be the ones that launch. */
    return !use->launches && (!job->filter || (use->cases && job->cases.count >= use->cases));
}

static void fail_as_unused(gt_arena *arena, gt_job *job)
{
    gt_cause cause = {GT_CAUSE_GPU_UNUSED,
                      "it passed without launching a kernel, though gpu_use is required",
                      .hint = "look for a silent fallback to the CPU, or a launch that failed; a "
                              "child process is only watched if it keeps its environment"};
    gt_case *whole = job->cases.items[0];
    if (!whole->is_whole_target || job->is_split)
        whole = gt_job_add_case(arena, job, gt_unit_name(job->unit), GT_FAILED, cause);
    else
        gt_case_record(arena, whole, GT_FACT_FAILURE, cause);
    whole->launches = 0;
}

/* Such tests may have been the only ones to use the device. */
static void show_unread_skip(gt_arena *arena, const gt_gpu_use *use, gt_job *job)
{
    const gt_case *whole = job->cases.count == 1 ? job->cases.items[0] : NULL;
    if (!use->unread_skip || use->launches || !whole || !whole->is_whole_target ||
        whole->status != GT_PASSED)
        return;
    gt_cause cause = {GT_CAUSE_SKIPPED_BY_TEST,
                      "the command skipped this test, and launched no kernel",
                      .hint = "run it with pytest and 'framework: pytest' to see each test"};
    const char *name = gt_unit_case_name(arena, job->unit, use->unread_skip);
    gt_job_add_case(arena, job, name, GT_SKIPPED, cause)->is_whole_target = false;
}

void gt_gpu_use_close(gt_arena *arena, const gt_gpu_use *use, gt_job *job)
{
    job->launches = use->unwatched.id && !use->launches ? -1 : use->launches;
    complete_launches(use, job);
    bool is_idle = use->rules & GT_USE_REQUIRED && passed_without_launch(use, job);
    bool judges_contexts = use->rules & (GT_USE_OWN | GT_USE_NONE);
    if (use->unwatched.id && (is_idle || judges_contexts))
        withhold_passes(arena, job, use->unwatched);
    else if (is_idle)
        fail_as_unused(arena, job);
    else if (judges_contexts && use->contexts_are_hidden)
        withhold_passes(arena, job,
                        (gt_cause){GT_CAUSE_GPU_UNWATCHED,
                                   .message = "kernels ran, but no context was recorded for them"});
    show_unread_skip(arena, use, job);
}
