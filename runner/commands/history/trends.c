#include "history/trends.h"

#include "base/text.h"

/* Breaking a test and mending it makes two turns. */
enum { RECENT = 10, FLAKY_TURNS = 3, FLAKY_TURNS_ON_ONE_COMMIT = 2 };

static bool ran(const gt_sample *sample)
{
    return sample->status == GT_PASSED || sample->status == GT_FAILED;
}

static const gt_sample *first_recent(const gt_track *track)
{
    const gt_sample *first = track->samples.items + track->samples.count;
    for (int seen = 0; first > track->samples.items && seen < RECENT;)
        seen += ran(--first);
    return first;
}

static bool are_of_the_same_code(const gt_sample *a, const gt_sample *b)
{
    gt_git_state x = a->run->git, y = b->run->git;
    return x.commit && !x.dirty && !y.dirty && gt_text_equal(x.commit, y.commit);
}

bool gt_track_alternates(const gt_track *track)
{
    const gt_sample *last = NULL, *end = track->samples.items + track->samples.count;
    int turns = 0, on_one_commit = 0;
    for (const gt_sample *sample = first_recent(track); sample < end; sample++) {
        if (!ran(sample))
            continue;
        bool is_turn = last && last->status != sample->status;
        turns += is_turn;
        on_one_commit = last && are_of_the_same_code(last, sample) ? on_one_commit + is_turn : 0;
        if (turns >= FLAKY_TURNS || on_one_commit >= FLAKY_TURNS_ON_ONE_COMMIT)
            return true;
        last = sample;
    }
    return false;
}

static bool is_flaky(const gt_track *track)
{
    const gt_sample *end = track->samples.items + track->samples.count;
    for (const gt_sample *sample = first_recent(track); sample < end; sample++) {
        if (sample->flaky)
            return true;
    }
    return gt_track_alternates(track);
}

/* The passes that can be set against the latest run, which is the last of them. */
typedef struct {
    const gt_sample *items[GT_KEPT_RUNS];
    size_t count;
} passes;

static passes comparable_passes(const gt_track *track)
{
    passes found = {0};
    const gt_sample *latest = gt_track_latest(track);
    GT_EACH(const gt_sample, sample, track->samples) {
        if (sample->status == GT_PASSED && !sample->flaky &&
            gt_costs_are_comparable(sample->cost, latest->cost))
            found.items[found.count++] = sample;
    }
    return found.count > 1 && found.items[found.count - 1] == latest ? found : (passes){0};
}

/* The latest cost, against the median of the older half. */
static gt_cost_pair costs_of(const gt_track *track, const passes *all)
{
    double seconds[GT_KEPT_RUNS], work[GT_KEPT_RUNS];
    size_t half = all->count / 2;
    for (size_t i = 0; i < half; i++) {
        seconds[i] = all->items[i]->cost.seconds;
        work[i] = (double)all->items[i]->cost.work;
    }
    gt_cost latest = all->items[all->count - 1]->cost, usual = latest;
    usual.seconds = gt_median(seconds, half);
    usual.work = (int64_t)gt_median(work, half);
    return (gt_cost_pair){usual, latest, gt_text_equal(track->device, "sim")};
}

static void find_slowdown(gt_arena *arena, gt_trend *trend, double machine_factor)
{
    passes all = comparable_passes(trend->track);
    if (!all.count)
        return;
    gt_cost_pair pair = costs_of(trend->track, &all);
    trend->slowdown = gt_cost_slowdown(arena, pair, machine_factor);
    for (size_t i = all.count; i-- > 0;) {
        pair.after = all.items[i]->cost;
        if (!gt_cost_slowdown(arena, pair, machine_factor))
            break;
        trend->slower_since = all.items[i];
    }
}

static int64_t last_whole_run(const gt_journal *journal)
{
    int64_t number = 0;
    GT_EACH(gt_journal_run *const, run, journal->runs)
        number = (*run)->is_whole ? (*run)->number : number;
    return number;
}

gt_trends gt_trends_find(gt_arena *arena, const gt_journal *journal)
{
    gt_trends trends = {0};
    gt_cost_pairs pairs = {0};
    int64_t whole = last_whole_run(journal);
    GT_EACH(gt_track *const, each, journal->tracks) {
        const gt_track *track = *each;
        if (!track->samples.count)
            continue;
        GT_PUSH(arena, &trends,
                (gt_trend){track, is_flaky(track), gt_track_latest(track)->run->number < whole,
                           .failing_since = gt_track_failing_since(track)});
        passes all = comparable_passes(track);
        if (all.count)
            GT_PUSH(arena, &pairs, costs_of(track, &all));
    }
    double machine_factor = gt_cost_machine_factor(pairs);
    GT_EACH(gt_trend, trend, trends)
        find_slowdown(arena, trend, machine_factor);
    return trends;
}
