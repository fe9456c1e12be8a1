#include "changes/changes.h"

#include "base/path.h"
#include "base/text.h"
#include "base/tokens.h"
#include "changes/libgit.h"
#include "config/config.h"
#include "machine/git.h"

#include <stdlib.h>
#include <string.h>

/* Larger files are data, whose lines nobody measures. */
enum { MAX_TEXT_BYTES = 16 << 20 };

typedef struct {
    gt_arena *arena;
    const char *root;
    gt_change_query query;
    gt_changes *changes;
    gt_error *err;
} reader;

/* One repository's part. It goes from `from` to `to`, or else to the index or the working tree. */
typedef struct {
    git_repository *git;
    const char *top;
    git_tree *from, *to;
    git_index *index;
} comparison;

static const char *from_root(const reader *r, const comparison *c, const char *path)
{
    return gt_path_relative(r->arena, r->root, gt_format(r->arena, "%s/%s", c->top, path));
}

static void add(const reader *r, gt_change change)
{
    gt_change *known = gt_map_get(&r->changes->by_path, change.path);
    if (known) {
        known->is_folder |= change.is_folder;
        return;
    }
    gt_change *added = memcpy(gt_arena_alloc(r->arena, sizeof change), &change, sizeof change);
    gt_map_put(r->arena, &r->changes->by_path, added->path, added);
    GT_PUSH(r->arena, &r->changes->files, added);
}

static bool compare(const reader *r, const comparison *c);

/* Returns false if its files cannot be compared. */
static bool compare_submodule(const reader *r, const comparison *outer, const git_diff_delta *delta)
{
    comparison c = {.top = gt_path_join(r->arena, outer->top, delta->new_file.path)};
    c.git = gt_libgit_submodule(c.top);
    if (!c.git)
        return false;
    c.from = gt_libgit_tree(c.git, &delta->old_file.id);
    if (r->query.staged)
        c.to = gt_libgit_tree(c.git, &delta->new_file.id);
    bool ok = c.from && (r->query.staged ? c.to != NULL : !git_repository_index(&c.index, c.git)) &&
              compare(r, &c);
    gt_error_clear(r->err);
    git_index_free(c.index);
    git_tree_free(c.from);
    git_tree_free(c.to);
    git_repository_free(c.git);
    return ok;
}

/* libgit2 reports what git does not: a file that a sparse checkout leaves out as deleted, and one
 * that is only meant to be added as staged. */
static bool is_no_change(const reader *r, const comparison *c, const git_diff_delta *delta)
{
    const git_index_entry *entry =
        c->index ? git_index_get_bypath(c->index, delta->new_file.path, 0) : NULL;
    if (r->query.staged)
        return delta->status == GIT_DELTA_ADDED && gt_libgit_is_only_intended(entry);
    return delta->status == GIT_DELTA_DELETED && entry &&
           entry->flags_extended & GIT_INDEX_ENTRY_SKIP_WORKTREE &&
           git_oid_equal(&entry->id, &delta->old_file.id);
}

static void add_delta(const reader *r, const comparison *c, const git_diff_delta *delta)
{
    bool was_module = delta->old_file.mode == GIT_FILEMODE_COMMIT;
    bool is_module = delta->new_file.mode == GIT_FILEMODE_COMMIT;
    if (is_no_change(r, c, delta) || (was_module && is_module && compare_submodule(r, c, delta)))
        return;
    gt_change change = {.path = from_root(r, c, delta->new_file.path)};
    if (gt_text_starts_with(change.path, ".gputest/"))
        return;
    if (delta->status == GIT_DELTA_DELETED)
        change.kind = GT_DELETED;
    else if (delta->status == GIT_DELTA_ADDED || delta->status == GIT_DELTA_UNTRACKED)
        change.kind = GT_ADDED;
    change.is_folder = was_module || is_module || gt_text_ends_with(delta->new_file.path, "/") ||
                       delta->old_file.mode == GIT_FILEMODE_LINK ||
                       delta->new_file.mode == GIT_FILEMODE_LINK;
    add(r, change);
}

static bool removes_code(git_patch *patch, size_t hunk)
{
    gt_buffer removed = {0};
    const git_diff_line *line;
    for (size_t i = 0; git_patch_get_line_in_hunk(&line, patch, hunk, i) == 0; i++) {
        if (line->origin == GIT_DIFF_LINE_DELETION)
            gt_buffer_add(&removed, line->content, line->content_len);
    }
    bool has_code = gt_tokens_next(&(gt_tokens){.next = gt_buffer_text(&removed)}).kind;
    gt_buffer_close(&removed);
    return has_code;
}

static void add_hunk(gt_arena *arena, gt_change *change, git_patch *patch, size_t index)
{
    const git_diff_hunk *hunk;
    if (git_patch_get_hunk(&hunk, NULL, patch, index) != 0)
        return;
    uint32_t first = (uint32_t)hunk->new_start, count = (uint32_t)hunk->new_lines;
    if (count)
        GT_PUSH(arena, &change->lines, (gt_line_range){first, count});
    /* A hunk without lines has the number of the line before it. */
    if (removes_code(patch, index))
        GT_PUSH(arena, &change->cuts, first + !count);
}

static bool add_lines(const reader *r, const comparison *c, git_diff *diff)
{
    git_diff_find_options renames;
    git_diff_find_options_init(&renames, GIT_DIFF_FIND_OPTIONS_VERSION);
    renames.flags = GIT_DIFF_FIND_RENAMES | GIT_DIFF_FIND_FOR_UNTRACKED;
    if (git_diff_find_similar(diff, &renames) != 0)
        return gt_libgit_fail(r->err, "look for renamed files");
    for (size_t i = 0; i < git_diff_num_deltas(diff); i++) {
        const char *path = from_root(r, c, git_diff_get_delta(diff, i)->new_file.path);
        gt_change *change = gt_map_get(&r->changes->by_path, path);
        git_patch *patch = NULL;
        if (!change || change->is_folder || change->kind == GT_DELETED)
            continue;
        if (git_patch_from_diff(&patch, diff, i) != 0)
            return gt_libgit_fail(r->err, gt_format(r->arena, "compare the lines of '%s'", path));
        for (size_t hunk = 0; patch && hunk < git_patch_num_hunks(patch); hunk++)
            add_hunk(r->arena, change, patch, hunk);
        git_patch_free(patch);
    }
    return true;
}

static int make_diff(const reader *r, const comparison *c, git_diff **diff)
{
    git_diff_options options;
    git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
    options.flags = GIT_DIFF_INCLUDE_TYPECHANGE | GIT_DIFF_INCLUDE_UNTRACKED |
                    GIT_DIFF_RECURSE_UNTRACKED_DIRS | GIT_DIFF_SHOW_UNTRACKED_CONTENT;
    options.ignore_submodules = GIT_SUBMODULE_IGNORE_NONE;
    options.context_lines = 0;
    options.max_size = MAX_TEXT_BYTES;
    if (c->to)
        return git_diff_tree_to_tree(diff, c->git, c->from, c->to, &options);
    int status = git_diff_tree_to_index(diff, c->git, c->from, c->index, &options);
    if (status || r->query.staged)
        return status;
    git_diff *unstaged = NULL;
    status = git_diff_index_to_workdir(&unstaged, c->git, c->index, &options);
    if (!status)
        status = git_diff_merge(*diff, unstaged);
    git_diff_free(unstaged);
    return status;
}

static void add_tracked(const reader *r, const comparison *c)
{
    for (size_t i = 0; c->index && i < git_index_entrycount(c->index); i++) {
        const git_index_entry *entry = git_index_get_byindex(c->index, i);
        if (entry->mode == GIT_FILEMODE_LINK)
            gt_strings_add(r->arena, &r->changes->links, from_root(r, c, entry->path));
        else if (r->query.wants_lines && gt_changes_is_source(entry->path))
            gt_strings_add(r->arena, &r->changes->sources, from_root(r, c, entry->path));
    }
}

static bool compare(const reader *r, const comparison *c)
{
    git_diff *diff = NULL;
    bool ok = make_diff(r, c, &diff) == 0 || gt_libgit_fail(r->err, "find what has changed");
    for (size_t i = 0; ok && i < git_diff_num_deltas(diff); i++)
        add_delta(r, c, git_diff_get_delta(diff, i));
    if (r->changes->files.count)
        add_tracked(r, c);
    ok = ok && (!r->query.wants_lines || add_lines(r, c, diff));
    git_diff_free(diff);
    return ok;
}

bool gt_changes_read(gt_arena *arena, const gt_repository *repository, gt_change_query query,
                     gt_changes *changes, gt_error *err)
{
    reader r = {arena, repository->root, query, changes, err};
    comparison c = {.git = repository->git, .top = repository->top};
    git_oid base;
    *changes = (gt_changes){0};
    if (!gt_libgit_base(c.git, query.since, &base, err))
        return false;
    if (!git_oid_is_zero(&base)) {
        changes->base = gt_arena_strdup(arena, git_oid_tostr_s(&base));
        c.from = gt_libgit_tree(c.git, &base);
        if (!c.from)
            return gt_libgit_fail(err, gt_format(arena, "read commit %s", changes->base));
    }
    bool ok = gt_libgit_index(repository, &c.index, err) && compare(&r, &c);
    git_index_free(c.index);
    git_tree_free(c.from);

    gt_git_state *state = gt_git_head(arena, c.git);
    state->dirty = changes->files.count > 0;
    if (gt_text_equal(state->commit, changes->base))
        changes->state = state;
    return ok;
}

bool gt_changes_is_source(const char *path)
{
    return gt_config_language(path) != GT_NOT_SOURCE || gt_path_is_header(path);
}

const gt_change *gt_changes_find(const gt_changes *changes, const char *path)
{
    const gt_change *found = gt_map_get(&changes->by_path, path);
    char *folder = gt_strdup(path);
    for (char *slash; !found && (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        found = gt_map_get(&changes->by_path, folder);
    }
    free(folder);
    return found;
}
