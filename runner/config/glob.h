/* Path globs. `*`, `?` and `[a-z]` match within one path component, and a component `**` matches
 * any number of folders. Names that start with a dot are skipped. */
#pragma once

#include "config/model.h"

bool gt_glob_is_pattern(const char *text);
bool gt_glob_matches(const char *pattern, const char *path);

/* A path from the YAML, as seen from the project root. */
char *gt_glob_from_root(gt_arena *arena, gt_word path);
/* Whether `word` names `path`, or a folder that holds it. `path` is as seen from the root. */
bool gt_glob_covers(gt_arena *arena, gt_word word, const char *path);

typedef enum { GT_GLOB_FILES, GT_GLOB_DIRS, GT_GLOB_ANY } gt_glob_kind;

/* Expands `words` into `paths`, without duplicates. Words that start with '!' exclude. The working
 * directory must be the project root. Fails if a word matches nothing; `what` is the noun for that
 * error. */
bool gt_glob_expand(gt_arena *arena, gt_words words, gt_glob_kind kind, const char *what,
                    gt_words *paths, gt_error *err);
