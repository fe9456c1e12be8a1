/* Finds the commit that changes are counted from. */
#include "base/list.h"
#include "base/map.h"
#include "changes/libgit.h"

#define DEEPEN                                                                                     \
    "this clone is shallow: 'git fetch --unshallow', or in GitHub Actions 'fetch-depth: 0'"

typedef GT_LIST(git_oid) commits;

/* Adds `start` and its ancestors to `seen`, as far as the clone has them. It does not go past
 * those in `stop`, which it returns. */
static commits walk(gt_arena *arena, git_repository *git, git_oid start, gt_map *seen,
                    const gt_map *stop)
{
    commits pending = {0}, stopped = {0};
    GT_PUSH(arena, &pending, start);
    while (pending.count) {
        git_oid id = pending.items[--pending.count];
        const char *key = gt_arena_strdup(arena, git_oid_tostr_s(&id));
        git_commit *commit;
        if (gt_map_get(seen, key) || git_commit_lookup(&commit, git, &id) != 0)
            continue;
        gt_map_put(arena, seen, key, key);
        bool stops = stop && gt_map_get(stop, key);
        if (stops)
            GT_PUSH(arena, &stopped, id);
        for (unsigned i = 0; !stops && i < git_commit_parentcount(commit); i++)
            GT_PUSH(arena, &pending, *git_commit_parent_id(commit, i));
        git_commit_free(commit);
    }
    return stopped;
}

/* Before 1.7, libgit2's own search fails at the first parent that a shallow clone lacks. */
static bool shallow_merge_base(git_repository *git, git_oid head, git_oid other, git_oid *base)
{
    gt_arena *arena = gt_arena_open();
    gt_map of_other = {0}, of_head = {0}, of_best = {0};
    walk(arena, git, other, &of_other, NULL);
    commits shared = walk(arena, git, head, &of_head, &of_other);
    GT_EACH(const git_oid, candidate, shared) {
        if (gt_map_get(&of_best, git_oid_tostr_s(candidate)))
            continue;
        *base = *candidate;
        walk(arena, git, *candidate, &of_best, NULL);
    }
    gt_arena_close(arena);
    return shared.count > 0;
}

static bool find_commit(git_repository *git, const char *name, git_oid *id, gt_error *err)
{
    git_object *named = NULL, *commit = NULL;
    bool found = git_revparse_single(&named, git, name) == 0 &&
                 git_object_peel(&commit, named, GIT_OBJECT_COMMIT) == 0;
    if (found)
        *id = *git_object_id(commit);
    git_object_free(commit);
    git_object_free(named);
    if (found)
        return true;
    gt_error_set(err, GT_NOWHERE, "--since: '%s' names no commit in this repository", name);
    if (git_repository_is_shallow(git) == 1)
        return GT_HINT(err, DEEPEN);
    return GT_HINT(err, "give one branch, tag or commit, such as origin/main; it may need a fetch");
}

bool gt_libgit_base(git_repository *git, const char *since, git_oid *base, gt_error *err)
{
    git_oid head, other;
    *base = (git_oid){0};
    if (git_repository_head_unborn(git) == 1) {
        if (!since)
            return true;
        gt_error_set(err, GT_NOWHERE, "--since %s: this branch has no commits yet", since);
        return GT_HINT(err, "--changed takes every file as new");
    }
    if (git_reference_name_to_id(&head, git, "HEAD") != 0)
        return gt_libgit_fail(err, "read git's HEAD");
    *base = head;
    if (!since)
        return true;
    if (!find_commit(git, since, &other, err))
        return false;

    bool is_shallow = git_repository_is_shallow(git) == 1;
    if (is_shallow ? shallow_merge_base(git, head, other, base)
                   : git_merge_base(base, git, &head, &other) == 0)
        return true;
    gt_error_set(err, GT_NOWHERE, "--since: HEAD and '%s' have no merge base here", since);
    return is_shallow && GT_HINT(err, DEEPEN);
}
