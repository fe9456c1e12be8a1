/* Asks Ninja what a build depends on, where no trace tells. Private to build/. */
#pragma once

#include "deps/snapshot.h"
#include "process/supervisor.h"

typedef struct {
    gt_arena *arena;
    gt_supervisor *supervisor;
    const char *root;
    const char *dir, *file; /* where Ninja runs, and its file from there */
    const char *scratch;    /* a file for its answers */
    gt_strings env;
} gt_ninja_query;

/* The headers of each object, and what the commands and the compilers' search paths name outside
 * the project. If Ninja does not answer, there are no objects. */
gt_declared gt_ninja_declared(gt_ninja_query query);
