#include "base/path.h"
#include "base/text.h"
#include "changes/libgit.h"
#include "machine/git.h"
#include "platform/fs.h"
#include "platform/system.h"

#include <string.h>

gt_git_variables gt_git_take_variables(gt_arena *arena)
{
    /* From `git rev-parse --local-env-vars`, less the settings that a user may mean tests to have.
     */
    static const char *const of_repository[] = {
        "GIT_DIR",
        "GIT_WORK_TREE",
        "GIT_IMPLICIT_WORK_TREE",
        "GIT_INDEX_FILE",
        "GIT_OBJECT_DIRECTORY",
        "GIT_ALTERNATE_OBJECT_DIRECTORIES",
        "GIT_COMMON_DIR",
        "GIT_GRAFT_FILE",
        "GIT_SHALLOW_FILE",
        "GIT_PREFIX",
        "GIT_INTERNAL_SUPER_PREFIX",
        "GIT_QUARANTINE_PATH",
    };
    static const char *const of_commit[] = {
        "GIT_AUTHOR_NAME", "GIT_AUTHOR_EMAIL",      "GIT_AUTHOR_DATE",   "GIT_EDITOR",
        "GIT_EXEC_PATH",   "GIT_CONFIG_PARAMETERS", "GIT_REFLOG_ACTION",
    };
    gt_git_variables variables = {gt_arena_strdup(arena, gt_system_getenv("GIT_DIR")),
                                  gt_arena_strdup(arena, gt_system_getenv("GIT_WORK_TREE")),
                                  gt_arena_strdup(arena, gt_system_getenv("GIT_INDEX_FILE"))};
    for (size_t i = 0; i < GT_COUNT(of_repository); i++)
        gt_system_unsetenv(of_repository[i]);
    for (size_t i = 0; variables.index_file && i < GT_COUNT(of_commit); i++)
        gt_system_unsetenv(of_commit[i]);
    return variables;
}

bool gt_libgit_fail(gt_error *err, const char *action)
{
    const git_error *last = git_error_last();
    return GT_FAIL(err, GT_NOWHERE, "cannot %s: %s", action,
                   last && last->message ? last->message : "libgit2 gives no reason");
}

static const char *find_git_dir(gt_arena *arena, const char *dir)
{
    git_buf found = {0};
    const char *path =
        git_repository_discover(&found, dir, true, gt_system_getenv("GIT_CEILING_DIRECTORIES"))
            ? NULL
            : gt_fs_real_path(arena, found.ptr);
    git_buf_dispose(&found);
    return path;
}

/* libgit2 1.5 reports another user's repository as a setting that it could not find. */
static bool cannot_open(gt_arena *arena, const char *root, gt_error *err)
{
    gt_libgit_fail(err, "open the git repository");
    if (!strstr(err->message, "safe.directory") && !strstr(err->message, "not owned by"))
        return false;
    gt_buffer top = {0};
    const char *found = gt_git_find_top(arena, root);
    gt_text_quote_shell(&top, found ? found : root);
    gt_error_set(err, GT_NOWHERE, "the git repository belongs to another user");
    return GT_HINT(err, "if you trust it: git config --global --add safe.directory %s",
                   gt_buffer_finish(&top, arena));
}

static bool no_repository(const char *root, gt_error *err)
{
    gt_error_set(err, GT_NOWHERE, "'%s' is not in a git repository", root);
    return GT_HINT(err, "make one with 'git init'; 'gputest run' alone needs none");
}

/* GIT_DIR may name a repository that no .git leads to. The working tree is then GIT_WORK_TREE, or
 * the working directory. */
static bool open_named(gt_arena *arena, gt_git_variables variables, const char *start_dir,
                       gt_repository *repository, gt_error *err)
{
    const char *top =
        gt_path_join(arena, start_dir, variables.work_tree ? variables.work_tree : "");
    if (git_repository_open(&repository->git, gt_path_join(arena, start_dir, variables.git_dir)) ||
        git_repository_set_workdir(repository->git, top, false))
        return gt_libgit_fail(err, "open the repository that GIT_DIR names");
    return true;
}

/* git reads this file in place of ~/.gitconfig, and it may set core.hooksPath. */
static void use_named_config(git_repository *git)
{
    const char *file = gt_system_getenv("GIT_CONFIG_GLOBAL");
    git_config *config = NULL;
    if (file && git_repository_config(&config, git) == 0)
        git_config_add_file_ondisk(config, file, GIT_CONFIG_LEVEL_GLOBAL, git, true);
    git_config_free(config);
}

/* git would report no change in such a project, whatever happened to it. */
static bool check_is_seen(gt_arena *arena, const gt_repository *repository, gt_error *err)
{
    const char *inside = gt_path_inside(repository->top, repository->root);
    const char *folder = inside ? gt_format(arena, "%s/", inside) : NULL;
    int is_ignored = 0;
    if (!folder || git_ignore_path_is_ignored(&is_ignored, repository->git, folder) || !is_ignored)
        return true;
    git_index *index = NULL;
    bool ok =
        gt_libgit_index(repository, &index, err) &&
        (git_index_find_prefix(NULL, index, folder) == 0 ||
         GT_FAIL(err, GT_NOWHERE, "'%s' is not in a git repository: the one in '%s' ignores it",
                 repository->root, repository->top));
    git_index_free(index);
    return ok;
}

bool gt_repository_open(gt_arena *arena, gt_git_variables variables, const char *start_dir,
                        const char *root, gt_repository *repository, gt_error *err)
{
    *repository = (gt_repository){.root = root};
    if (!gt_git_start())
        return gt_libgit_fail(err, "start libgit2");
    const char *own = find_git_dir(arena, root);
    const char *callers =
        variables.git_dir
            ? gt_fs_real_path(arena, gt_path_join(arena, start_dir, variables.git_dir))
        : variables.index_file ? find_git_dir(arena, start_dir)
                               : NULL;
    bool is_callers = !callers || gt_text_equal(own, callers);
    if (variables.git_dir && (!own || (variables.work_tree && !is_callers))) {
        is_callers = true;
        if (!open_named(arena, variables, start_dir, repository, err))
            return false;
    } else if (!own) {
        return no_repository(root, err);
    } else if (git_repository_open_ext(&repository->git, root, GIT_REPOSITORY_OPEN_CROSS_FS,
                                       NULL)) {
        return cannot_open(arena, root, err);
    }

    use_named_config(repository->git);
    const char *top = git_repository_workdir(repository->git);
    repository->top = top ? gt_fs_real_path(arena, top) : NULL;
    if (!repository->top ||
        (strcmp(repository->top, root) != 0 && !gt_path_inside(repository->top, root)))
        return GT_FAIL(err, GT_NOWHERE, "'%s' is not in the working tree of its git repository",
                       root);
    /* The hook of a superproject may test a submodule, which has an index of its own. */
    if (variables.index_file && is_callers)
        repository->index_file = gt_path_join(arena, repository->top, variables.index_file);
    return check_is_seen(arena, repository, err);
}

void gt_repository_close(gt_repository *repository)
{
    git_repository_free(repository->git);
    repository->git = NULL;
}

const char *gt_repository_hooks_dir(gt_arena *arena, const gt_repository *repository)
{
    const char *dir = gt_path_join(arena, git_repository_commondir(repository->git), "hooks");
    git_config *config = NULL;
    git_buf path = {0};
    if (git_repository_config_snapshot(&config, repository->git) == 0 &&
        git_config_get_path(&path, config, "core.hooksPath") == 0)
        dir = gt_path_join(arena, repository->top, path.ptr);
    git_buf_dispose(&path);
    git_config_free(config);
    return dir;
}

bool gt_libgit_index(const gt_repository *repository, git_index **index, gt_error *err)
{
    const char *file = repository->index_file;
    if (file && !gt_fs_is_file(file) && git_repository_head_unborn(repository->git) != 1)
        return GT_FAIL(err, GT_NOWHERE, "GIT_INDEX_FILE names '%s', which does not exist", file);
    if ((file ? git_index_open(index, file) : git_repository_index(index, repository->git)) == 0)
        return true;
    gt_libgit_fail(err, "read git's index");
    return GT_HINT(err, "libgit2 may not know a split, sparse or unhashed index: see git's "
                        "core.splitIndex, index.sparse and index.skipHash");
}

bool gt_libgit_is_only_intended(const git_index_entry *entry)
{
    return entry && entry->flags_extended & GIT_INDEX_ENTRY_INTENT_TO_ADD;
}

git_repository *gt_libgit_submodule(const char *dir)
{
    git_repository *git;
    return git_repository_open_ext(&git, dir, GIT_REPOSITORY_OPEN_NO_SEARCH, NULL) ? NULL : git;
}

git_tree *gt_libgit_tree(git_repository *git, const git_oid *commit)
{
    git_commit *found;
    git_tree *tree = NULL;
    if (git_commit_lookup(&found, git, commit) != 0)
        return NULL;
    git_commit_tree(&tree, found);
    git_commit_free(found);
    return tree;
}
