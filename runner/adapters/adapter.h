/* The frameworks: how each is started, and how its results are read. */
#pragma once

#include "adapters/transcript.h"
#include "plan/units.h"

typedef struct {
    const char *name;
    /* The whole process is its one case. */
    bool is_one_case;
    /* It runs just the cases listed in $GPUTEST_CASES, so a second process can take over from one
     * that ended early. Otherwise every process runs them all. */
    bool selects;
    /* Its cases share state on a GPU, so a failure there is tried again in a fresh process. */
    bool confirms;

    /* Adds to the process's environment. `results` is a path for it to write to. May be NULL. */
    void (*prepare)(gt_arena *arena, const gt_unit *unit, const char *results, gt_strings *env);
    /* Adds to what the record file said. May be NULL. */
    void (*read)(gt_arena *arena, const char *results, gt_transcript *transcript);
} gt_adapter;

const gt_adapter *gt_adapter_for(const gt_unit *unit);

extern const gt_adapter gt_built_check_adapter, gt_foreign_check_adapter;
