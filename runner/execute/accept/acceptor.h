/* Applies gputest-accepted.yaml to findings as they come in, so that an accepted one causes no
 * retry and does not stop a run. The working directory must be the project root. */
#pragma once

#include "accept/anchors.h"
#include "base/error.h"
#include "plan/plan.h"
#include "results/accepted.h"

typedef struct {
    gt_acceptances entries;
    gt_map by_kind; /* the entries for each check, device and kernel */
    gt_anchors anchors;
} gt_acceptor;

/* Returns NULL if the file is invalid. */
gt_acceptor *gt_acceptor_open(gt_arena *arena, gt_error *err);

/* Completes the site of a checker's finding, in `arena`, and changes the kind of one that is
 * accepted. Other facts stay as they are. `root` is the folder that stood for the project's. */
void gt_acceptor_judge(gt_acceptor *acceptor, gt_arena *arena, const char *root, const char *device,
                       gt_fact *fact);
/* The same for each fact of one attempt. It removes those that only echo an accepted one. */
void gt_acceptor_judge_all(gt_acceptor *acceptor, gt_arena *arena, const char *root,
                           const char *device, gt_facts *facts);

/* tried.c: sets `tried` in each entry. `units` are all of the project's. */
void gt_acceptor_survey(gt_acceptor *acceptor, const gt_plan *plan, gt_units units, bool sanitizes);
