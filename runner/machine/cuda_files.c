#include "machine/cuda_files.h"

#include "base/path.h"
#include "base/text.h"
#include "config/config.h"
#include "machine/git_files.h"
#include "platform/fs.h"

#include <string.h>

typedef struct {
    gt_arena *arena, *scratch;
    const char *root;
    gt_git_files *git;
    bool (*is_wanted)(const char *path);
    gt_strings config_files, found;
} search;

static bool is_ignored(const search *s, const char *path)
{
    return gt_git_files_classify(s->git, path) == GT_GIT_IGNORED;
}

static bool is_foreign(const search *s, const char *dir, gt_strings names)
{
    static const char *const markers[] = {".git", "CMakeCache.txt", "pyvenv.cfg", "conda-meta"};
    for (size_t i = 0; i < GT_COUNT(markers); i++) {
        if (gt_strings_contain(names, markers[i]))
            return true;
    }
    const char *config = gt_path_join(s->scratch, dir, "gputest.yaml");
    return gt_strings_contain(names, "gputest.yaml") &&
           !gt_strings_contain(s->config_files, gt_path_relative(s->scratch, s->root, config));
}

static void search_dir(search *s, const char *dir, bool is_start)
{
    gt_strings names = gt_fs_list(s->scratch, dir);
    if (!is_start && is_foreign(s, dir, names))
        return;
    GT_EACH(const char *, name, names) {
        const char *path = gt_path_join(s->scratch, dir, *name);
        gt_fs_kind kind = **name == '.' ? GT_FS_OTHER : gt_fs_stat_link(path).kind;
        if (kind == GT_FS_DIR && !is_ignored(s, path))
            search_dir(s, path, false);
        else if (kind == GT_FS_FILE && s->is_wanted(path) && !is_ignored(s, path))
            gt_strings_add(s->arena, &s->found, gt_path_relative(s->arena, s->root, path));
    }
}

static gt_strings find(gt_arena *arena, const char *root, const char *dir, gt_strings config_files,
                       bool (*is_wanted)(const char *path))
{
    search s = {arena,     gt_arena_open(),
                root,      gt_git_files_open(dir),
                is_wanted, .config_files = config_files};
    search_dir(&s, dir, true);
    gt_git_files_close(s.git);
    gt_arena_close(s.scratch);
    return s.found;
}

static bool is_cuda_file(const char *path)
{
    return gt_config_language(path) == GT_CUDA_CXX;
}

gt_strings gt_cuda_files_find(gt_arena *arena, const char *root, const char *dir,
                              gt_strings config_files)
{
    return find(arena, root, dir, config_files, is_cuda_file);
}

bool gt_is_triton_file(const char *path)
{
    if (!gt_text_ends_with(path, ".py"))
        return false;
    gt_arena *scratch = gt_arena_open();
    const char *text = gt_fs_read_text(scratch, path);
    bool has_kernel = false;
    for (const char *line = text; line && !has_kernel; line = strchr(line, '\n')) {
        line += strspn(line, " \t\r\n");
        has_kernel = gt_text_starts_with(line, "@triton.jit");
    }
    gt_arena_close(scratch);
    return has_kernel;
}

gt_strings gt_triton_files_find(gt_arena *arena, const char *root, gt_strings config_files)
{
    return find(arena, root, root, config_files, gt_is_triton_file);
}
