#include "history/journal.h"

#include "base/buffer.h"

#include <string.h>

#define KEY "%s\n%s\n%s"

gt_track *gt_journal_find(const gt_journal *journal, const char *target, const char *name,
                          const char *device)
{
    gt_buffer key = {0};
    gt_buffer_printf(&key, KEY, device, target, name);
    gt_track *track = gt_map_get(&journal->by_key, key.data);
    gt_buffer_close(&key);
    return track;
}

gt_track *gt_journal_track(gt_journal *journal, const char *target, const char *name,
                           const char *device)
{
    gt_arena *arena = journal->arena;
    gt_track *track = gt_journal_find(journal, target, name, device);
    if (track)
        return track;
    track = gt_arena_alloc(arena, sizeof *track);
    *track = (gt_track){target, name, .device = device};
    gt_map_put(arena, &journal->by_key, gt_format(arena, KEY, device, target, name), track);
    GT_PUSH(arena, &journal->tracks, track);
    return track;
}

gt_journal_run *gt_journal_add_run(gt_journal *journal, int64_t time)
{
    gt_journal_run *run = gt_arena_alloc(journal->arena, sizeof *run);
    uint32_t count = journal->runs.count;
    *run = (gt_journal_run){count ? journal->runs.items[count - 1]->number + 1 : 1, .time = time};
    GT_PUSH(journal->arena, &journal->runs, run);
    return run;
}

const gt_sample *gt_track_failing_since(const gt_track *track)
{
    const gt_sample *first = NULL;
    GT_EACH(const gt_sample, sample, track->samples) {
        if (sample->status == GT_PASSED)
            first = NULL;
        else if (sample->status != GT_SKIPPED && !first)
            first = sample;
    }
    return first;
}

const gt_sample *gt_track_last_pass(const gt_track *track)
{
    const gt_sample *last = NULL;
    GT_EACH(const gt_sample, sample, track->samples)
        last = sample->status == GT_PASSED ? sample : last;
    return last;
}

/* However long a case has been failing, the two runs between which it broke are kept. */
static void drop_oldest(gt_track *track)
{
    const gt_sample *since = gt_track_failing_since(track), *pass = gt_track_last_pass(track);
    gt_sample *oldest = track->samples.items;
    while (since && (oldest == since || oldest == pass))
        oldest++;
    size_t later = --track->samples.count - (size_t)(oldest - track->samples.items);
    memmove(oldest, oldest + 1, later * sizeof *oldest);
}

static int64_t last_run_of(const gt_track *track)
{
    return track->samples.count ? gt_track_latest(track)->run->number : 0;
}

static bool is_worth_recording(const gt_case *result)
{
    return !gt_case_is_check(result) && gt_case_was_reached(result);
}

/* A program that failed as a whole has no such case once it runs, so that case would seem to fail
 * for ever. */
static void forget_wholes(gt_journal *journal, const gt_journal_run *run, const gt_results *results)
{
    gt_arena *scratch = gt_arena_open();
    GT_EACH(gt_case *const, each, results->cases) {
        if ((*each)->is_whole_target || !is_worth_recording(*each))
            continue;
        gt_strings names = gt_case_whole_names(scratch, *each);
        GT_EACH(const char *, name, names) {
            gt_track *whole = gt_journal_find(journal, (*each)->target, *name, (*each)->device);
            if (whole && last_run_of(whole) != run->number)
                whole->samples.count = 0;
        }
    }
    gt_arena_close(scratch);
}

/* A program that did not start hides its cases. */
static bool has_all_programs(const gt_results *results)
{
    GT_EACH(gt_case *const, each, results->cases) {
        if ((*each)->status == GT_ERROR && !gt_case_is_check(*each))
            return false;
    }
    return true;
}

void gt_journal_record(gt_journal *journal, const gt_results *results, int64_t time)
{
    gt_journal_run *run = gt_journal_add_run(journal, time);
    run->git = results->git ? *results->git : (gt_git_state){0};
    run->has_coverage = gt_results_have_coverage(results);
    run->is_whole = gt_results_have_every_case(results) && has_all_programs(results);
    GT_EACH(gt_case *const, each, results->cases) {
        const gt_case *c = *each;
        if (!is_worth_recording(c))
            continue;
        gt_track *track = gt_journal_track(journal, c->target, c->name, c->device);
        GT_PUSH(journal->arena, &track->samples,
                (gt_sample){run, c->status == GT_PASSED ? NULL : c->cause.id,
                            gt_cost_of(results, c), c->status, c->flaky});
        while (track->samples.count > GT_KEPT_RUNS)
            drop_oldest(track);
    }
    forget_wholes(journal, run, results);
    GT_EACH(gt_track *, each, journal->tracks) {
        if (last_run_of(*each) + GT_FORGOTTEN_AFTER <= run->number)
            (*each)->samples.count = 0;
    }
}
