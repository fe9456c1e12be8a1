#include "changes/inquiry.h"

#include "base/path.h"
#include "base/text.h"
#include "config/config.h"
#include "config/glob.h"
#include "platform/fs.h"

#include <string.h>

static bool is_among(const char *word, const char *const *list)
{
    while (*list && !gt_text_equal_nocase(word, *list))
        list++;
    return *list != NULL;
}

gt_file_role gt_inquiry_role(const gt_change *change)
{
    static const char *const prose_endings[] = {".md", ".markdown", ".rst", ".adoc", NULL};
    static const char *const prose_names[] = {
        "README",   "README.txt",    "LICENSE",       "LICENSE.txt", "COPYING",
        "NOTICE",   "AUTHORS",       "CHANGELOG",     "NEWS",        ".gitignore",
        ".mailmap", ".editorconfig", ".clang-format", ".clang-tidy", NULL};
    const char *ending = gt_path_extension(change->path);
    if (change->is_folder)
        return GT_FILE_OTHER;
    if (is_among(ending, prose_endings) || is_among(gt_path_name(change->path), prose_names))
        return GT_FILE_PROSE;
    return gt_config_language(change->path) != GT_NOT_SOURCE || gt_path_is_header(change->path)
               ? GT_FILE_CODE
               : GT_FILE_OTHER;
}

void gt_inquiry_doubt(gt_inquiry *q, const gt_change *change, const char *how)
{
    static const char *const verbs[] = {"changed", "is new", "was deleted"};
    if (change && !q->why)
        q->why = gt_format(q->arena, "%s %s, and %s", change->path, verbs[change->kind], how);
}

void gt_inquiry_hit(gt_inquiry *q, const gt_change *change, const char *how)
{
    if (change)
        gt_map_put(q->arena, &q->claimed, change->path, change);
    gt_inquiry_doubt(q, change, how);
}

const char *gt_inquiry_path(const gt_inquiry *q, const char *dir, const char *path)
{
    const char *joined = gt_path_join(q->arena, dir, path), *root = q->project.root;
    if (!gt_path_is_absolute(joined) && !gt_text_starts_with(joined, ".."))
        return joined;
    return gt_path_relative(q->arena, root, gt_path_join(q->arena, root, joined));
}

void gt_inquiry_file(gt_inquiry *q, const char *path, const char *how)
{
    const char *real = gt_fs_real_path(q->arena, path);
    gt_inquiry_hit(q, gt_changes_find(q->changes, gt_inquiry_path(q, ".", path)), how);
    if (real)
        gt_inquiry_hit(q, gt_changes_find(q->changes, gt_inquiry_path(q, ".", real)), how);
}

bool gt_inquiry_covers(const gt_inquiry *q, gt_word pattern, const gt_change *change)
{
    char *fixed = gt_glob_from_root(q->arena, pattern);
    if (gt_path_is_absolute(fixed) || gt_text_starts_with(fixed, "..")) {
        pattern = (gt_word){.text = gt_inquiry_path(q, ".", fixed)};
        fixed = gt_arena_strdup(q->arena, pattern.text);
    }
    bool is_outside = gt_text_starts_with(change->path, "../");
    if (strcmp(fixed, ".") == 0)
        return !is_outside;
    if (gt_glob_covers(q->arena, pattern, change->path))
        return !is_outside || gt_text_starts_with(fixed, "..");
    if (!change->is_folder)
        return false;
    /* Each leading part of the pattern is a folder that it searches. */
    for (char *slash; (slash = strrchr(fixed, '/'));) {
        *slash = '\0';
        if (gt_glob_matches(fixed, change->path))
            return true;
    }
    return gt_text_starts_with(fixed, "**");
}
