/* The files, and the lines in them, that differ from a commit. */
#pragma once

#include "changes/repository.h"
#include "results/results.h"

typedef struct {
    const char *since; /* count from the merge base with this; NULL to count from HEAD */
    bool staged;       /* up to the index, not the working tree */
    bool wants_lines;
} gt_change_query;

typedef struct {
    uint32_t first, count;
} gt_line_range;

typedef struct gt_change {
    const char *path; /* from the project root, so it may start with ".." */
    enum { GT_MODIFIED, GT_ADDED, GT_DELETED } kind;
    bool is_folder;               /* a repository or link below which anything may have changed */
    GT_LIST(gt_line_range) lines; /* those that are new, if they were asked for */
    GT_LIST(uint32_t) cuts;       /* likewise, the lines before which code was removed */
    const struct gt_change *original; /* of which this is only another name (links.h), or NULL */
} gt_change;

typedef struct {
    GT_LIST(gt_change *) files;
    gt_map by_path;
    gt_strings links;   /* the symbolic links that git tracks, changed or not */
    gt_strings sources; /* the C, C++ and CUDA files that it tracks, if lines were asked for */
    const char *base;   /* the commit; NULL before the first */
    /* NULL unless the comparison was one that shows whether the tree is dirty. */
    const gt_git_state *state;
} gt_changes;

/* Untracked files count unless git ignores them, and so do the files of submodules. A file that
 * was renamed is deleted and added, but only its edited lines are new. */
bool gt_changes_read(gt_arena *arena, const gt_repository *repository, gt_change_query query,
                     gt_changes *changes, gt_error *err);

/* Whether it is named as a C, C++ or CUDA source or header is. */
bool gt_changes_is_source(const char *path);

/* The change to `path`, or to a link or submodule on the way to it; else NULL. */
const gt_change *gt_changes_find(const gt_changes *changes, const char *path);
