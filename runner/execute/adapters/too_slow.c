#include "adapters/too_slow.h"

#include "base/text.h"
#include "base/units.h"
#include "protocol/record_file.h"

#include <math.h>

/* The program must have worked for a fair part of its time, and must not have been stuck for long
 * since: in a block that makes no headway, or in host code. Host code counts as work if a large
 * piece of the simulator's has followed it. */
static bool was_progressing(const gt_sim_progress *progress, double seconds, double deadline)
{
    double since = deadline - (double)progress->us / 1e6;
    double busy = fmax((double)progress->busy_us / 1e6,
                       fmin((double)progress->cpu_us / 1e6, seconds - since));
    if (progress->is_in_routine)
        return busy + since >= seconds / 10;
    return busy >= seconds / 10 && busy >= 2 * since;
}

static gt_cause time_ran_out(gt_arena *arena, const gt_sim_progress *progress, double seconds)
{
    const char *what =
        progress->kernel ? gt_format(arena, "kernel '%s'", progress->kernel) : "the simulator";
    return (gt_cause){
        GT_CAUSE_SIM_TOO_SLOW,
        gt_format(arena,
                  "%s was still making progress at the time limit of %s; give the case a smaller "
                  "size with 'sim: {args: ...}', or raise the limit",
                  what, gt_format_duration(arena, seconds)),
        NULL, progress->file, progress->line};
}

/* Check has a time limit for each test, and then its process goes on. */
static void judge_own_limit(gt_arena *arena, gt_attempt *attempt)
{
    const gt_fact *end = gt_facts_find(attempt->stated, GT_FACT_FAILURE);
    double deadline = (double)attempt->begun_us / 1e6 + attempt->seconds;
    if (!end || !gt_text_equal(end->cause.id, GT_CAUSE_TIMEOUT) || attempt->skip.id ||
        !was_progressing(&attempt->progress, attempt->seconds, deadline))
        return;
    attempt->skip = time_ran_out(arena, &attempt->progress, attempt->seconds);
    attempt->exited_as_skip = attempt->ran_out_of_time = true;
}

static gt_attempt *last_running(gt_transcript *transcript)
{
    uint32_t count = transcript->attempts.count;
    gt_attempt *last = count ? transcript->attempts.items[count - 1] : NULL;
    return last && !last->stated.count ? last : &transcript->outside;
}

/* Returns whether the case, which was running when its process reached its limit, is a skip. */
static bool judge_running(gt_arena *arena, const gt_transcript *transcript, gt_attempt *attempt,
                          double started, double limit)
{
    const gt_sim_progress *progress =
        attempt->worker_progress ? attempt->worker_progress : &transcript->progress;
    if (!was_progressing(progress, limit, started + limit))
        return false;
    attempt->skip = time_ran_out(arena, progress, limit);
    attempt->ran_out_of_time = true;
    attempt->shared_its_time = transcript->attempts.count > 1;
    return true;
}

static void judge_process_limit(gt_arena *arena, gt_transcript *transcript, gt_ending *ending,
                                double started, double limit)
{
    if (!ending->timed_out)
        return;
    bool has_workers = false, any_hangs = false;
    GT_EACH(gt_attempt *, each, transcript->attempts) {
        if (!(*each)->worker_progress)
            continue;
        has_workers = true;
        if (judge_running(arena, transcript, *each, started, limit))
            gt_attempt_state(arena, *each, GT_SKIPPED, (*each)->skip);
        else
            any_hangs = true;
    }
    if (has_workers ? any_hangs
                    : !judge_running(arena, transcript, last_running(transcript), started, limit))
        return;
    ending->timed_out = false;
    ending->exit = (gt_exit){.code = has_workers ? 0 : GT_SKIP_EXIT_STATUS};
}

static const char *describe_launches(gt_arena *arena, int count, bool is_checked)
{
    return gt_format(arena, "%d %s %s", count, count == 1 ? "launch" : "launches",
                     !is_checked  ? "ran"
                     : count == 1 ? "was checked"
                                  : "were checked");
}

static const char *describe_extent(gt_arena *arena, const gt_attempt *attempt, bool is_checked)
{
    const gt_sim_progress *last = &attempt->progress;
    bool is_known = last->launches == attempt->launches;
    bool is_partial = is_known && last->blocks < last->all_blocks;
    int whole = attempt->launches - is_partial;
    const char *text = describe_launches(arena, whole, is_checked);
    if (is_partial)
        return gt_format(arena, "%s in full, and %lld of the %lld blocks of the %s", text,
                         (long long)last->blocks, (long long)last->all_blocks,
                         whole ? "next" : "first");
    bool may_be_partial = attempt->ran_out_of_time && whole && (!is_known || last->is_in_routine);
    return gt_format(arena, "%s%s", text, may_be_partial ? ", the last perhaps in part" : "");
}

static void add_extent(gt_arena *arena, gt_attempt *attempt, bool is_checked)
{
    if (gt_text_equal(attempt->skip.id, GT_CAUSE_SIM_TOO_SLOW) && attempt->skip.message)
        attempt->skip.message = gt_format(arena, "%s\n%s", attempt->skip.message,
                                          describe_extent(arena, attempt, is_checked));
}

void gt_too_slow_judge(gt_arena *arena, gt_transcript *transcript, gt_ending *ending,
                       gt_timed_process process)
{
    judge_process_limit(arena, transcript, ending, process.started, process.limit);
    add_extent(arena, &transcript->outside, process.is_checked);
    GT_EACH(gt_attempt *, attempt, transcript->attempts) {
        judge_own_limit(arena, *attempt);
        add_extent(arena, *attempt, process.is_checked);
    }
}

gt_cause gt_too_slow_explain_timeout(gt_arena *arena, const gt_transcript *transcript,
                                     gt_timed_process process)
{
    int64_t launches = transcript->outside.launches;
    GT_EACH(gt_attempt *const, attempt, transcript->attempts)
        launches += (*attempt)->launches;
    gt_sim_stall stall = transcript->stall;
    bool is_in_kernel = stall.kernel != NULL, may_be = transcript->engine == GT_ENGINE_SOURCE;
    const char *extent = describe_launches(
        arena, (int)fmin((double)(launches - (is_in_kernel && launches)), INT32_MAX),
        process.is_checked);
    if (is_in_kernel)
        return (gt_cause){
            NULL,
            gt_format(arena,
                      "kernel '%s' was in a loop here, with no counter that came nearer to a "
                      "bound; before it, %s",
                      stall.kernel, extent),
            "see that the loop can end, and that whatever it waits for runs; if it is only long, "
            "give the case a smaller size with 'sim: {args: ...}'",
            stall.file, stall.line};
    const char *where = !launches ? "it was in host code, and had launched no kernel"
                        : may_be  ? gt_format(arena,
                                              "%s, the last perhaps in part; it was in that "
                                               "kernel or in host code",
                                              extent)
                                  : gt_format(arena,
                                              "%s, and it was in host code or in a loop of "
                                               "small launches",
                                              extent);
    return (gt_cause){
        .message = gt_format(arena, "%s; a hang there cannot be told from a large size", where),
        .hint = process.is_counted
                    ? "if it is only slow, give it a smaller size with 'sim: {args: ...}', or try "
                      "--no-coverage: host code that counts lines is not optimised"
                    : "if it is only slow, give it a smaller size with 'sim: {args: ...}', or "
                      "raise the target's 'timeout'"};
}
