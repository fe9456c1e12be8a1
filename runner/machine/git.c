#include "machine/git.h"

#include "base/path.h"
#include "base/text.h"
#include "platform/fs.h"

#include <git2.h>
#include <string.h>

/* Starting libgit2 takes longer than a small run, so it is spared where there is no repository. */
static bool may_be_in_repository(gt_arena *arena, const char *dir)
{
    for (const char *below = ""; strcmp(dir, below) != 0;
         below = dir, dir = gt_path_dir(arena, dir)) {
        if (gt_fs_stat(gt_path_join(arena, dir, ".git")).kind != GT_FS_MISSING)
            return true;
    }
    return false;
}

static void read_head(gt_arena *arena, git_repository *repository, gt_git_state *state)
{
    static const char branches[] = "refs/heads/";
    git_oid commit;
    if (git_reference_name_to_id(&commit, repository, "HEAD") == 0)
        state->commit = gt_arena_strdup(arena, git_oid_tostr_s(&commit));
    git_reference *head;
    if (git_reference_lookup(&head, repository, "HEAD") != 0)
        return;
    const char *target = git_reference_symbolic_target(head);
    if (target && gt_text_starts_with(target, branches))
        state->branch = gt_arena_strdup(arena, target + strlen(branches));
    git_reference_free(head);
}

static bool is_dirty(git_repository *repository)
{
    git_status_options options;
    git_status_options_init(&options, GIT_STATUS_OPTIONS_VERSION);
    options.flags = GIT_STATUS_OPT_INCLUDE_UNTRACKED | GIT_STATUS_OPT_RECURSE_UNTRACKED_DIRS;
    git_status_list *changes;
    if (git_status_list_new(&changes, repository, &options) != 0)
        return true;
    bool dirty = git_status_list_entrycount(changes) > 0;
    git_status_list_free(changes);
    return dirty;
}

const gt_git_state *gt_git_read(gt_arena *arena, const char *dir)
{
    if (!may_be_in_repository(arena, dir) || git_libgit2_init() < 0)
        return NULL;
    gt_git_state *state = NULL;
    git_repository *repository;
    if (git_repository_open_ext(&repository, dir, GIT_REPOSITORY_OPEN_CROSS_FS, NULL) == 0) {
        state = gt_arena_alloc(arena, sizeof *state);
        read_head(arena, repository, state);
        state->dirty = is_dirty(repository);
        git_repository_free(repository);
    }
    git_libgit2_shutdown();
    return state;
}
