#include "changes/staged.h"

#include "base/map.h"
#include "base/path.h"
#include "base/text.h"
#include "changes/libgit.h"
#include "deps/digest.h"
#include "platform/fs.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    git_repository *git;
    const char *path;  /* from the top of the outermost repository */
    const char *inner; /* from the top of its own */
    git_oid id;
    uint32_t mode;
    int64_t checked_out_ns; /* the time of the user's file when it had this content, or 0 */
} entry;

typedef struct {
    gt_arena *arena;
    const gt_repository *repository;
    const char *tree, *state_dir; /* the second is from the first */
    GT_LIST(entry *) entries;
    GT_LIST(git_repository *) submodules;
    gt_map files, folders;
    gt_map written; /* the stamps of the last copy */
    gt_error *err;
} copier;

static bool add_entry(copier *c, entry e);

static bool add_tree(copier *c, git_repository *git, const git_tree *tree, const char *module,
                     const char *prefix)
{
    bool ok = true;
    for (size_t i = 0; ok && i < git_tree_entrycount(tree); i++) {
        const git_tree_entry *item = git_tree_entry_byindex(tree, i);
        const char *inner = gt_format(c->arena, "%s%s", prefix, git_tree_entry_name(item));
        git_tree *below = NULL;
        if (git_tree_entry_type(item) != GIT_OBJECT_TREE)
            ok = add_entry(c, (entry){git, gt_format(c->arena, "%s/%s", module, inner), inner,
                                      *git_tree_entry_id(item), git_tree_entry_filemode(item), 0});
        else if (git_tree_lookup(&below, git, git_tree_entry_id(item)) != 0)
            ok = gt_libgit_fail(c->err, gt_format(c->arena, "read submodule '%s'", module));
        else
            ok = add_tree(c, git, below, module, gt_format(c->arena, "%s/", inner));
        git_tree_free(below);
    }
    return ok;
}

/* One that is not checked out is left out, as it is from the working tree. */
static bool add_submodule(copier *c, entry e)
{
    git_repository *git = gt_libgit_submodule(gt_path_join(c->arena, c->repository->top, e.path));
    if (!git)
        return true;
    GT_PUSH(c->arena, &c->submodules, git);
    git_tree *tree = gt_libgit_tree(git, &e.id);
    if (!tree) {
        gt_error_set(c->err, GT_NOWHERE, "submodule '%s' lacks the staged commit %.12s", e.path,
                     git_oid_tostr_s(&e.id));
        return GT_HINT(c->err, "run 'git submodule update'");
    }
    bool ok = add_tree(c, git, tree, e.path, "");
    git_tree_free(tree);
    return ok;
}

static bool cannot_copy(const copier *c, const char *path)
{
    return GT_FAIL(c->err, GT_NOWHERE, "git's index holds '%s', which is not a valid path", path);
}

static bool add_entry(copier *c, entry e)
{
    if (strstr(gt_format(c->arena, "/%s/", e.path), "/../"))
        return cannot_copy(c, e.path);
    if (e.mode == GIT_FILEMODE_COMMIT)
        return add_submodule(c, e);
    if (gt_path_inside(c->state_dir, e.path))
        return true;
    entry *kept = memcpy(gt_arena_alloc(c->arena, sizeof e), &e, sizeof e);
    GT_PUSH(c->arena, &c->entries, kept);
    gt_map_put(c->arena, &c->files, e.path, kept);
    for (const char *dir = gt_path_dir(c->arena, e.path); !gt_map_get(&c->folders, dir);
         dir = gt_path_dir(c->arena, dir))
        gt_map_put(c->arena, &c->folders, dir, dir);
    return true;
}

static bool list_index(copier *c, git_index *index)
{
    for (size_t i = 0; i < git_index_entrycount(index); i++) {
        const git_index_entry *item = git_index_get_byindex(index, i);
        const char *path = gt_arena_strdup(c->arena, item->path);
        if (git_index_entry_is_conflict(item)) {
            gt_error_set(c->err, GT_NOWHERE,
                         "'%s' has a merge conflict, so nothing is staged for it", path);
            return GT_HINT(c->err, "resolve it, and 'git add' the file");
        }
        int64_t time = item->mtime.seconds * INT64_C(1000000000) + item->mtime.nanoseconds;
        if (!gt_libgit_is_only_intended(item) &&
            !add_entry(c, (entry){c->repository->git, path, path, item->id, item->mode, time}))
            return false;
    }
    /* Below a link, a file would be written outside the copy. */
    GT_EACH(entry *const, e, c->entries) {
        if (gt_map_get(&c->folders, (*e)->path))
            return cannot_copy(c, (*e)->path);
    }
    return true;
}

/* Removes what is no longer staged, and what tests have left. */
static void prune(const copier *c, const char *dir)
{
    gt_strings names = gt_fs_list(c->arena, gt_format(c->arena, "%s/%s", c->tree, dir));
    GT_EACH(const char *, name, names) {
        const char *path = gt_format(c->arena, "%s%s", dir, *name);
        if (gt_map_get(&c->files, path) || strcmp(path, c->state_dir) == 0)
            continue;
        const char *full = gt_format(c->arena, "%s/%s", c->tree, path);
        if (gt_map_get(&c->folders, path) && gt_fs_is_dir(full) && !gt_fs_is_link(full))
            prune(c, gt_format(c->arena, "%s/", path));
        else
            gt_fs_remove_tree(full);
    }
}

/* libgit2 runs no filter program, such as Git LFS. The user's file is the filter's result, as long
 * as it has not changed since it was staged. */
static bool write_filtered(const copier *c, const entry *e, const char *filter, const char *to)
{
    const char *from = gt_path_join(c->arena, c->repository->top, e->path);
    int64_t time = gt_fs_stat(from).modified_ns;
    bool is_same = !e->checked_out_ns || time == e->checked_out_ns ||
                   time - time % 1000000000 == e->checked_out_ns;
    gt_mapping file;
    if (!is_same || !gt_fs_map(from, &file)) {
        gt_error_set(c->err, GT_NOWHERE,
                     "'%s' has changed since it was staged, and only git can run its filter '%s'",
                     e->path, filter);
        return GT_HINT(c->err, "stage the file, or restore it");
    }
    bool ok = gt_fs_write(to, file.bytes, file.size, c->err);
    gt_fs_unmap(file);
    return ok;
}

static const char *filter_program(const copier *c, const entry *e)
{
    const char *name = NULL;
    git_config *config = NULL;
    git_config_entry *found = NULL;
    if (git_attr_get(&name, e->git, GIT_ATTR_CHECK_INDEX_THEN_FILE, e->inner, "filter") != 0 ||
        git_attr_value(name) != GIT_ATTR_VALUE_STRING ||
        git_repository_config(&config, e->git) != 0)
        return NULL;
    bool is_set =
        !git_config_get_entry(&found, config, gt_format(c->arena, "filter.%s.smudge", name)) ||
        !git_config_get_entry(&found, config, gt_format(c->arena, "filter.%s.process", name));
    git_config_entry_free(found);
    git_config_free(config);
    return is_set ? name : NULL;
}

static bool write_entry(const copier *c, const entry *e, const char *to)
{
    gt_fs_remove_tree(to);
    if (!gt_fs_make_dirs(gt_path_dir(c->arena, to), c->err))
        return false;
    git_blob_filter_options options;
    git_blob_filter_options_init(&options, GIT_BLOB_FILTER_OPTIONS_VERSION);
    options.flags = 0;
    git_blob *blob = NULL;
    git_buf text = {0};
    const char *filter = e->mode == GIT_FILEMODE_LINK ? NULL : filter_program(c, e);
    bool ok;
    if (filter)
        ok = write_filtered(c, e, filter, to);
    else if (git_blob_lookup(&blob, e->git, &e->id) != 0 ||
             (e->mode != GIT_FILEMODE_LINK &&
              git_blob_filter(&text, blob, e->inner, &options) != 0))
        ok = gt_libgit_fail(c->err, gt_format(c->arena, "read the staged '%s'", e->path));
    else if (e->mode == GIT_FILEMODE_LINK)
        ok = gt_fs_link(
            gt_arena_strndup(c->arena, git_blob_rawcontent(blob), (size_t)git_blob_rawsize(blob)),
            to, c->err);
    else
        ok = gt_fs_write(to, text.ptr, text.size, c->err);
    git_buf_dispose(&text);
    git_blob_free(blob);
    return ok && (e->mode != GIT_FILEMODE_BLOB_EXECUTABLE || gt_fs_make_program(to, c->err));
}

/* Differs if the entry does, or if a test has changed the copy. */
static const char *stamp(const copier *c, const entry *e, const char *file)
{
    gt_fs_info info = gt_fs_stat_link(file);
    return gt_format(c->arena, "%s %" PRIo32 " %" PRIx64 " %" PRIx64 " %" PRIx64,
                     git_oid_tostr_s(&e->id), e->mode,
                     gt_fs_is_link(file) ? 0 : gt_stat_signature(file), (uint64_t)info.modified_ns,
                     gt_hash(0, e->path));
}

static bool write_entries(copier *c, const char *stamps_file)
{
    const char *old = gt_fs_read_text(c->arena, stamps_file);
    gt_strings lines = gt_strings_split(c->arena, old ? old : "", "\n");
    GT_EACH(const char *, line, lines)
        gt_map_put(c->arena, &c->written, *line, *line);
    gt_strings stamps = {0};
    GT_EACH(entry *const, e, c->entries) {
        const char *file = gt_format(c->arena, "%s/%s", c->tree, (*e)->path);
        const char *now = stamp(c, *e, file);
        bool is_right = gt_map_get(&c->written, now) != NULL;
        if (!is_right && !write_entry(c, *e, file))
            return false;
        gt_strings_add(c->arena, &stamps, is_right ? now : stamp(c, *e, file));
    }
    return gt_fs_update(stamps_file, gt_strings_join(c->arena, stamps, "\n"), c->err);
}

const char *gt_staged_copy(gt_arena *arena, const gt_repository *repository, const char *dir,
                           gt_error *err)
{
    const char *project = gt_path_relative(arena, repository->top, repository->root);
    copier c = {gt_arena_open(), repository, gt_path_join(arena, dir, "tree"),
                gt_path_join(arena, project, ".gputest"), .err = err};
    const char *root = gt_path_join(arena, c.tree, project);
    git_index *index = NULL;
    bool ok = gt_libgit_index(repository, &index, err) && list_index(&c, index);
    if (ok)
        prune(&c, "");
    ok = ok && gt_fs_make_dirs(c.tree, err) &&
         write_entries(&c, gt_path_join(arena, dir, "stamps")) && gt_fs_make_dirs(root, err);
    git_index_free(index);
    GT_EACH(git_repository *, git, c.submodules)
        git_repository_free(*git);
    gt_arena_close(c.arena);
    return ok ? root : NULL;
}
