#include "machine/git.h"

#include "base/path.h"
#include "base/text.h"
#include "platform/fs.h"

#include <git2.h>
#include <string.h>

#ifdef __ELF__
/* libgit2 built with Mbed TLS, as on Debian, parses the system's certificates at start-up, which
 * takes twice as long as `git status` in a small repository. gputest opens no connection, so it
 * stubs that call out: this process then trusts no certificate. */
int mbedtls_x509_crt_parse_file(void *chain, const char *path);
__attribute__((weak)) int mbedtls_x509_crt_parse_file(void *chain, const char *path)
{
    (void)chain;
    (void)path;
    return 0;
}
#endif

bool gt_git_start(void)
{
    static bool started;
    if (started || git_libgit2_init() < 0)
        return started;
#if LIBGIT2_VER_MAJOR > 1 || LIBGIT2_VER_MINOR >= 4
    /* Sparse checkouts, partial clones and `git worktree add --relative-paths` declare these.
     * libgit2 reads such repositories as they are. */
    const char *extensions[] = {"worktreeconfig", "partialclone", "relativeworktrees"};
    git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, extensions, GT_COUNT(extensions));
#endif
    return started = true;
}

const char *gt_git_find_top(gt_arena *arena, const char *dir)
{
    for (const char *below = ""; strcmp(dir, below) != 0;
         below = dir, dir = gt_path_dir(arena, dir)) {
        if (gt_fs_stat(gt_path_join(arena, dir, ".git")).kind != GT_FS_MISSING)
            return dir;
    }
    return NULL;
}

gt_git_state *gt_git_head(gt_arena *arena, git_repository *repository)
{
    static const char branches[] = "refs/heads/";
    gt_git_state *state = gt_arena_alloc(arena, sizeof *state);
    git_oid commit;
    if (git_reference_name_to_id(&commit, repository, "HEAD") == 0)
        state->commit = gt_arena_strdup(arena, git_oid_tostr_s(&commit));
    git_reference *head;
    if (git_reference_lookup(&head, repository, "HEAD") != 0)
        return state;
    const char *target = git_reference_symbolic_target(head);
    if (target && gt_text_starts_with(target, branches))
        state->branch = gt_arena_strdup(arena, target + strlen(branches));
    git_reference_free(head);
    return state;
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
    /* Initialising libgit2 takes longer than a small run, so it is avoided where possible. */
    if (!gt_git_find_top(arena, dir) || !gt_git_start())
        return NULL;
    gt_git_state *state = NULL;
    git_repository *repository;
    if (git_repository_open_ext(&repository, dir, GIT_REPOSITORY_OPEN_CROSS_FS, NULL) == 0) {
        state = gt_git_head(arena, repository);
        state->dirty = is_dirty(repository);
        git_repository_free(repository);
    }
    return state;
}
