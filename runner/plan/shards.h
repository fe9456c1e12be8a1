/* Divides a project's work among machines. The split depends only on gputest.yaml, the command
 * line and the timings: never on a machine's GPUs, OS, cores or history.
 *
 * A piece is a target on all its devices, or one combination of its sweep. A target with `cases`
 * rules stays whole, so that one shard can tell whether each rule matches. */
#pragma once

#include "plan/selection.h"

typedef struct {
    gt_map pieces;
    const char *fingerprint; /* for gt_shard's `split` */
} gt_split;

typedef struct {
    const gt_config *config;
    const gt_selection *selection;
    const char *mode; /* any other options that choose what runs */
    int count;
    const char *timings; /* a results.json, or NULL */
} gt_split_request;

/* Fails if the timings cannot be read. */
bool gt_split_make(gt_arena *arena, gt_split_request request, gt_split *split, gt_error *err);
/* The shard of a unit that the selection chooses, from 1. */
int gt_split_shard_of(const gt_split *split, const gt_unit *unit);
/* The most shards that could each have some of the work. */
int gt_split_count_pieces(gt_choices chosen);
