/* What the files that call libgit2 share. Private to changes/. */
#pragma once

#include "changes/repository.h"

#include <git2.h>

/* Fills `err` with "cannot <action>: <libgit2's reason>". Returns false. */
bool gt_libgit_fail(gt_error *err, const char *action);
/* The index that git would commit. The caller frees it. */
bool gt_libgit_index(const gt_repository *repository, git_index **index, gt_error *err);
/* Whether `git add -N` made the entry, which a commit then leaves out. */
bool gt_libgit_is_only_intended(const git_index_entry *entry);
/* The repository of a submodule at this absolute path, or NULL if it is not checked out. */
git_repository *gt_libgit_submodule(const char *dir);
/* NULL if the commit is not there. */
git_tree *gt_libgit_tree(git_repository *git, const git_oid *commit);

/* base.c: the commit that changes are counted from: HEAD, or its merge base with `since`. It is
 * all zeros before the first commit. */
bool gt_libgit_base(git_repository *git, const char *since, git_oid *base, gt_error *err);
