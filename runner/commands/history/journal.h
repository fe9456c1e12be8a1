/* The recent runs of each case (docs/guides/history.md). */
#pragma once

#include "base/map.h"
#include "results/cost.h"

enum { GT_KEPT_RUNS = 20 };
/* A case is forgotten once this many runs have gone by without it. */
enum { GT_FORGOTTEN_AFTER = 500 };

typedef struct {
    int64_t number; /* from 1, in order */
    int64_t time;   /* in seconds since 1970; 0 if unknown */
    gt_git_state git;
    bool has_coverage;
    bool is_whole; /* it has every case that the project then had */
} gt_journal_run;

/* One case in one run. */
typedef struct {
    const gt_journal_run *run;
    const char *cause; /* NULL for a pass */
    gt_cost cost;
    gt_status status;
    bool flaky; /* it both passed and failed within the run */
} gt_sample;

/* One case on one device. */
typedef struct {
    const char *target, *name, *device;
    GT_LIST(gt_sample) samples; /* the oldest first; none if it is forgotten */
} gt_track;

/* Zeroed but for its arena, it is empty. */
typedef struct {
    gt_arena *arena;
    GT_LIST(gt_journal_run *) runs; /* in order */
    GT_LIST(gt_track *) tracks;
    gt_map by_key;
} gt_journal;

/* Adds one if there is none. The strings must live as long as the journal. */
gt_track *gt_journal_track(gt_journal *journal, const char *target, const char *name,
                           const char *device);
gt_journal_run *gt_journal_add_run(gt_journal *journal, int64_t time);
/* Adds a run, and drops what is past the limits. */
void gt_journal_record(gt_journal *journal, const gt_results *results, int64_t time);

/* NULL if there is none. */
gt_track *gt_journal_find(const gt_journal *journal, const char *target, const char *name,
                          const char *device);

/* Of a track that has a sample. */
static inline const gt_sample *gt_track_latest(const gt_track *track)
{
    return &track->samples.items[track->samples.count - 1];
}
/* The first of the failures that end the track, with skips passed over; or NULL. */
const gt_sample *gt_track_failing_since(const gt_track *track);
/* The latest pass, or NULL. */
const gt_sample *gt_track_last_pass(const gt_track *track);
