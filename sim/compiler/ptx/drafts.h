/* Edited copies of source files, which clang reads in their place. Every line keeps its number. */
#pragma once

#include "base/error.h"
#include "base/list.h"
#include "base/map.h"
#include "base/tokens.h"

typedef struct {
    const char *at; /* in the draft's text */
    size_t removed;
    const char *inserted;
} gt_edit;

typedef struct {
    const char *path; /* as clang names it */
    const char *text;
    GT_LIST(gt_token) tokens; /* with a few GT_TOKEN_END at each end, so neighbours can be read */
    GT_LIST(gt_edit) edits;   /* not yet in the text */
    bool is_changed;
} gt_draft;

typedef struct {
    gt_arena *arena;
    GT_LIST(gt_draft *) all;
    gt_map by_path;
} gt_drafts;

/* A token, and the draft that it is in. Both are NULL if there is none. */
typedef struct {
    gt_draft *draft;
    const gt_token *token;
} gt_spot;

/* The token that `at` is in. */
gt_spot gt_drafts_find(gt_drafts *drafts, gt_location at);

/* An edit that has been asked for already is made once. */
void gt_drafts_edit(gt_drafts *drafts, gt_draft *draft, gt_edit edit);
/* Makes the edits, which ends the life of every spot. Returns whether there were any. */
bool gt_drafts_commit(gt_drafts *drafts);
