#include "changes/impact.h"

#include "base/path.h"
#include "base/text.h"
#include "config/glob.h"
#include "platform/fs.h"

#include <string.h>

bool gt_impact_is_prose(const gt_change *change)
{
    static const char *const prose_endings[] = {".md", ".markdown", ".rst", ".adoc", NULL};
    static const char *const prose_names[] = {
        "README",   "README.txt",    "LICENSE",       "LICENSE.txt", "COPYING",
        "NOTICE",   "AUTHORS",       "CHANGELOG",     "NEWS",        ".gitignore",
        ".mailmap", ".editorconfig", ".clang-format", ".clang-tidy", NULL};
    return !change->is_folder &&
           (gt_text_is_one_of_nocase(gt_path_extension(change->path), prose_endings) ||
            gt_text_is_one_of_nocase(gt_path_name(change->path), prose_names));
}

void gt_impact_may_depend(gt_impact *impact, const gt_change *change, const char *how)
{
    static const char *const verbs[] = {"changed", "is new", "was deleted"};
    if (!change || impact->why)
        return;
    const char *name = change->original ? gt_format(impact->arena, "%s (linked as %s)",
                                                    change->original->path, change->path)
                                        : change->path;
    impact->why = gt_format(impact->arena, "%s %s, and %s", name, verbs[change->kind], how);
}

void gt_impact_depends(gt_impact *impact, const gt_change *change, const char *how)
{
    if (change)
        gt_map_put(impact->arena, &impact->claimed,
                   change->original ? change->original->path : change->path, change);
    gt_impact_may_depend(impact, change, how);
}

const char *gt_impact_path(const gt_impact *impact, const char *dir, const char *path)
{
    const char *joined = gt_path_join(impact->arena, dir, path), *root = impact->project.root;
    if (!gt_path_is_absolute(joined) && !gt_text_starts_with(joined, ".."))
        return joined;
    return gt_path_relative(impact->arena, root, gt_path_join(impact->arena, root, joined));
}

void gt_impact_file(gt_impact *impact, const char *path, const char *how)
{
    const char *real = gt_fs_real_path(impact->arena, path);
    gt_impact_depends(impact, gt_changes_find(impact->changes, gt_impact_path(impact, ".", path)),
                      how);
    if (real)
        gt_impact_depends(impact,
                          gt_changes_find(impact->changes, gt_impact_path(impact, ".", real)), how);
}

bool gt_impact_covers(const gt_impact *impact, gt_word pattern, const gt_change *change)
{
    char *fixed = gt_glob_from_root(impact->arena, pattern);
    if (gt_path_is_absolute(fixed) || gt_text_starts_with(fixed, "..")) {
        pattern = (gt_word){.text = gt_impact_path(impact, ".", fixed)};
        fixed = gt_arena_strdup(impact->arena, pattern.text);
    }
    bool is_outside = gt_text_starts_with(change->path, "../");
    if (strcmp(fixed, ".") == 0)
        return !is_outside;
    if (gt_glob_covers(impact->arena, pattern, change->path))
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
