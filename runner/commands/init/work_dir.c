#include "init/work_dir.h"

#include "base/path.h"
#include "base/text.h"
#include "platform/fs.h"

#include <string.h>

static uint32_t count_found(gt_arena *arena, const char *dir, gt_strings paths)
{
    uint32_t found = 0;
    GT_EACH(const char *, path, paths)
        found += gt_fs_stat(gt_path_join(arena, dir, *path)).kind != GT_FS_MISSING;
    return gt_fs_is_dir(dir) ? found : 0;
}

static gt_strings paths_named(gt_arena *arena, gt_linkage linkage)
{
    const gt_source_list lists[] = {linkage.compiled, linkage.included};
    gt_strings paths = {0};
    for (size_t i = 0; i < GT_COUNT(lists); i++) {
        GT_EACH(const gt_source *const, source, lists[i])
            gt_strings_add_all(arena, &paths, (*source)->paths);
    }
    return paths;
}

static bool is_any_built(gt_arena *arena, gt_strings paths, const char *graph)
{
    GT_EACH(const char *, path, paths) {
        if (!gt_path_has_dir(*path) && (strstr(graph, gt_format(arena, "/%s\"", *path)) ||
                                        strstr(graph, gt_format(arena, "\"%s\"", *path))))
            return true;
    }
    return false;
}

const char *gt_work_dir_find(gt_arena *arena, const char *root, const char *tree,
                             const gt_cmake_target *target, gt_linkage linkage, const char *graph)
{
    const char *beside = gt_path_dir(arena, target->path);
    gt_strings paths = paths_named(arena, linkage), dirs = {0};
    GT_STRINGS_ADD(arena, &dirs, root, beside, target->build_dir, tree, target->dir);
    GT_EACH(const gt_source *, source, linkage.compiled) {
        if ((*source)->has_main)
            gt_strings_add(arena, &dirs,
                           gt_path_dir(arena, gt_path_join(arena, root, (*source)->path)));
    }
    /* "../data/x" is for a build folder among the sources, and is found from data too. */
    GT_EACH(const char *, path, paths) {
        const char *rest = gt_text_starts_with(*path, "../") ? *path + strlen("../") : ".";
        if (*rest != '.')
            gt_strings_add_new(
                arena, &dirs,
                gt_path_join(arena, root, gt_arena_strndup(arena, rest, strcspn(rest, "/"))));
    }
    const char *best = is_any_built(arena, paths, graph) ? beside : root;
    uint32_t most = 0;
    GT_EACH(const char *, dir, dirs) {
        uint32_t found = count_found(arena, *dir, paths);
        best = found > most ? *dir : best;
        most = found > most ? found : most;
    }
    const char *in_tree = gt_path_inside(tree, best), *in_root = gt_path_inside(root, best);
    if (in_tree || strcmp(best, tree) == 0)
        return gt_path_join(arena, "$GPUTEST_BUILD", in_tree && *in_tree ? in_tree : ".");
    return in_root && *in_root ? in_root : NULL;
}
