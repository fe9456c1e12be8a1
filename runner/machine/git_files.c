#include "machine/git_files.h"

#include "base/path.h"
#include "base/text.h"
#include "machine/git.h"

#include <git2.h>

typedef struct {
    const char *top;
    git_repository *git; /* NULL if it cannot be read */
    git_index *index;    /* likewise */
    bool is_foreign;
} repository;

struct gt_git_files {
    gt_arena *arena;
    const char *root;
    gt_map by_top, by_dir;
    GT_LIST(repository *) opened;
};

gt_git_files *gt_git_files_open(const char *root)
{
    gt_arena *arena = gt_arena_open();
    gt_git_files *files = gt_arena_alloc(arena, sizeof *files);
    *files = (gt_git_files){arena, .root = root};
    return files;
}

static gt_git_file classify_in(gt_arena *arena, const repository *r, const char *path)
{
    const char *inside = gt_path_inside(r->top, path);
    if (!inside || !*inside || r->is_foreign)
        return GT_GIT_UNTRACKED;
    if (r->index && (git_index_find(NULL, r->index, inside) == 0 ||
                     git_index_find_prefix(NULL, r->index, gt_format(arena, "%s/", inside)) == 0))
        return GT_GIT_TRACKED;
    int is_ignored;
    if (!r->git || git_ignore_path_is_ignored(&is_ignored, r->git, inside) != 0)
        return GT_GIT_UNKNOWN;
    return is_ignored ? GT_GIT_IGNORED : GT_GIT_UNTRACKED;
}

static repository *open_repository(gt_git_files *files, const char *top)
{
    repository *r = gt_map_get(&files->by_top, top);
    if (r)
        return r;
    r = gt_arena_alloc(files->arena, sizeof *r);
    r->top = top;
    if (gt_git_start() && git_repository_open(&r->git, top) == 0)
        git_repository_index(&r->index, r->git);
    r->is_foreign = classify_in(files->arena, r, files->root) == GT_GIT_IGNORED;
    gt_map_put(files->arena, &files->by_top, top, r);
    GT_PUSH(files->arena, &files->opened, r);
    return r;
}

/* The nearest one above `path`, or NULL. */
static const repository *repository_of(gt_git_files *files, const char *path)
{
    const char *dir = gt_path_dir(files->arena, path), *top = gt_map_get(&files->by_dir, dir);
    if (!top) {
        top = gt_git_find_top(files->arena, dir);
        top = top ? top : "";
        gt_map_put(files->arena, &files->by_dir, dir, top);
    }
    return *top ? open_repository(files, top) : NULL;
}

gt_git_file gt_git_files_classify(gt_git_files *files, const char *path)
{
    const repository *r = repository_of(files, path);
    if (!r)
        return GT_GIT_UNTRACKED;
    if (gt_path_equal(r->top, files->root) || gt_path_inside(r->top, files->root))
        return classify_in(files->arena, r, path);
    /* A clone in the project may be ignored as a whole, and one beside it is not the project's. */
    if (!gt_path_inside(files->root, r->top))
        return GT_GIT_UNKNOWN;
    for (const repository *inner = r, *outer;
         gt_path_inside(files->root, inner->top) && !gt_path_equal(files->root, inner->top) &&
         (outer = repository_of(files, inner->top));
         inner = outer) {
        if (classify_in(files->arena, outer, inner->top) == GT_GIT_IGNORED)
            return GT_GIT_IGNORED;
    }
    return classify_in(files->arena, r, path);
}

void gt_git_files_close(gt_git_files *files)
{
    GT_EACH(repository *, r, files->opened) {
        git_index_free((*r)->index);
        git_repository_free((*r)->git);
    }
    gt_arena_close(files->arena);
}
