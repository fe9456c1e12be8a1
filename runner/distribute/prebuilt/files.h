/* Checks that files are unchanged since a build. It compares contents, since mtimes do not survive
 * a copy. Private to prebuilt/. */
#pragma once

#include "base/list.h"
#include "base/map.h"

/* NULL unless `path` is a file. `known` keeps each from being read twice. */
const char *gt_files_fingerprint(gt_arena *arena, gt_map *known, const char *path);

/* The files below a folder of sources, without logs, reports, and what tools keep there. */
gt_strings gt_files_of_project(gt_arena *arena, const char *dir);
/* Whether a build might pick the file up implicitly: a source, a header or part of a build
 * script. */
bool gt_files_is_code(const char *path);

/* What must survive the copy of a build tree. */
typedef struct {
    gt_strings programs; /* shared libraries among them */
    gt_strings library_dirs;
    gt_strings links;
    gt_strings scripts; /* of CMake */
} gt_tree_files;
gt_tree_files gt_files_of_tree(gt_arena *arena, const char *tree);

/* Logs, counts and Markdown, which may change without making a build stale. */
bool gt_files_is_incidental(const char *path);
