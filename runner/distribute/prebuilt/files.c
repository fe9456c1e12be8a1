#include "prebuilt/files.h"

#include "base/path.h"
#include "base/text.h"
#include "config/config.h"
#include "deps/digest.h"
#include "platform/fs.h"

#include <inttypes.h>
#include <string.h>

const char *gt_files_fingerprint(gt_arena *arena, gt_map *known, const char *path)
{
    const char *fingerprint = gt_map_get(known, path);
    if (fingerprint || !gt_fs_is_file(path))
        return fingerprint;
    fingerprint = gt_format(arena, "%016" PRIx64, gt_digest_bytes(path));
    gt_map_put(arena, known, path, fingerprint);
    return fingerprint;
}

static bool holds(gt_arena *arena, const char *dir, const char *name)
{
    return gt_fs_stat(gt_path_join(arena, dir, name)).kind != GT_FS_MISSING;
}

static bool is_a_tools(gt_arena *arena, const char *dir)
{
    return holds(arena, dir, "pyvenv.cfg") || holds(arena, dir, "conda-meta") ||
           (holds(arena, dir, "CMakeCache.txt") && !holds(arena, dir, "CMakeLists.txt")) ||
           (holds(arena, dir, "results.json") && holds(arena, dir, "junit.xml"));
}

bool gt_files_is_incidental(const char *path)
{
    static const char *const extensions[] = {".log", ".out", ".err", ".md", ".gcno", ".gcda", NULL};
    return gt_text_is_one_of(gt_path_extension(path), extensions);
}

/* `entered` holds the real paths of the folders, since links may lead in a circle. */
static void survey(gt_arena *arena, const char *dir, gt_map *entered, gt_strings *files)
{
    const char *real = gt_fs_real_path(arena, dir);
    if (!real || gt_map_get(entered, real))
        return;
    gt_map_put(arena, entered, real, real);
    gt_strings names = gt_fs_list(arena, dir);
    GT_EACH(const char *, name, names) {
        const char *path = gt_path_join(arena, dir, *name);
        gt_fs_kind kind = gt_is_tool_state(*name) ? GT_FS_OTHER : gt_fs_stat(path).kind;
        if (kind == GT_FS_DIR && !is_a_tools(arena, path))
            survey(arena, path, entered, files);
        else if (kind == GT_FS_FILE && !gt_files_is_incidental(path))
            gt_strings_add(arena, files, path);
    }
}

gt_strings gt_files_of_project(gt_arena *arena, const char *dir)
{
    gt_strings files = {0};
    survey(arena, dir, &(gt_map){0}, &files);
    return files;
}

bool gt_files_is_code(const char *path)
{
    static const char *const names[] = {"CMakeLists.txt", "Makefile", "makefile",
                                        "GNUmakefile",    "setup.py", NULL};
    static const char *const extensions[] = {".cmake", ".mk", NULL};
    return gt_config_language(path) != GT_NOT_SOURCE || gt_config_is_header(path) ||
           gt_text_is_one_of(gt_path_name(path), names) ||
           gt_text_is_one_of(gt_path_extension(path), extensions);
}

static bool is_library(const char *name)
{
    static const char *const extensions[] = {".so", ".dylib", ".dll", NULL};
    return gt_text_is_one_of(gt_path_extension(name), extensions) || strstr(name, ".so.");
}

static void survey_tree(gt_arena *arena, const char *dir, gt_tree_files *files)
{
    gt_strings names = gt_fs_list(arena, dir);
    GT_EACH(const char *, name, names) {
        const char *path = gt_path_join(arena, dir, *name);
        if (gt_fs_is_link(path)) {
            gt_strings_add(arena, &files->links, path);
        } else if (gt_fs_is_dir(path)) {
            if (strcmp(*name, "CMakeFiles") != 0 && strcmp(*name, ".git") != 0)
                survey_tree(arena, path, files);
        } else if (gt_text_ends_with(*name, ".cmake")) {
            gt_strings_add(arena, &files->scripts, path);
        } else if (is_library(*name) || gt_fs_is_program(path)) {
            gt_strings_add(arena, &files->programs, path);
            if (is_library(*name))
                gt_strings_add_new(arena, &files->library_dirs, dir);
        }
    }
}

gt_tree_files gt_files_of_tree(gt_arena *arena, const char *tree)
{
    gt_tree_files files = {0};
    survey_tree(arena, tree, &files);
    return files;
}
