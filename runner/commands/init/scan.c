#include "init/scan.h"

#include "base/path.h"
#include "base/text.h"
#include "base/utf8.h"
#include "config/config.h"
#include "init/names.h"
#include "platform/fs.h"

#include <stdio.h>
#include <string.h>

enum { MAX_ENTRIES = 100000, MAX_SOURCES = 5000, MAX_BYTES = 1 << 20 };

typedef struct {
    const char *path;
    bool is_vendored;
} folder;

const char *gt_scan_text(gt_arena *arena, const char *path)
{
    gt_fs_info info = gt_fs_stat(path);
    const char *text =
        info.kind == GT_FS_FILE && info.size <= MAX_BYTES ? gt_fs_read_text(arena, path) : NULL;
    return text ? text : "";
}

static bool has(gt_arena *arena, const char *dir, const char *name)
{
    return gt_fs_stat(gt_format(arena, "%s/%s", dir, name)).kind != GT_FS_MISSING;
}

static bool is_generated(gt_arena *arena, const char *dir)
{
    const char *name = gt_path_name(dir);
    return strcmp(name, "build") == 0 || strcmp(name, "node_modules") == 0 ||
           strcmp(name, "CMakeFiles") == 0 || strcmp(name, "site-packages") == 0 ||
           has(arena, dir, "CMakeCache.txt") || has(arena, dir, "pyvenv.cfg") ||
           has(arena, dir, "conda-meta");
}

static bool is_vendored(gt_arena *arena, const char *dir)
{
    return gt_name_has_word(gt_path_name(dir), "party thirdparty rdparty extern external externals "
                                               "vendor vendored deps subprojects googletest") ||
           has(arena, dir, ".git");
}

static void add_file(gt_arena *arena, gt_scan *scan, const char *path, bool vendored)
{
    bool is_header = gt_path_is_header(path);
    if (is_header)
        gt_strings_add(arena, &scan->headers, path);
    if (vendored)
        return;
    gt_strings_add(arena, &scan->files, path);
    if ((!is_header && gt_config_language(path) == GT_NOT_SOURCE) ||
        scan->sources.count == MAX_SOURCES)
        return;
    gt_arena *scratch = gt_arena_open();
    const gt_source *source = gt_source_read(arena, path, gt_scan_text(scratch, path));
    gt_arena_close(scratch);
    GT_PUSH(arena, &scan->sources, source);
    gt_map_put(arena, &scan->by_path, path, source);
}

gt_scan gt_scan_project(gt_arena *arena)
{
    const char *here = gt_fs_real_path(arena, ".");
    gt_scan scan = {.name = here && here[1] ? gt_path_name(here) : "project"};
    GT_LIST(folder) folders = {0};
    GT_PUSH(arena, &folders, (folder){"", false});
    for (uint32_t next = 0, seen = 0; next < folders.count && seen < MAX_ENTRIES; next++) {
        folder in = folders.items[next];
        gt_strings names = gt_fs_list(arena, *in.path ? in.path : ".");
        seen += names.count;
        GT_EACH(const char *, name, names) {
            const char *path = gt_format(arena, "%s%s", in.path, *name);
            /* gputest.yaml could name none of these. */
            if (**name == '.' || strpbrk(*name, "\r\n") ||
                strcmp(gt_utf8_cleaned(arena, *name), *name) != 0)
                continue;
            if (gt_fs_is_file(path))
                add_file(arena, &scan, path, in.is_vendored);
            else if (gt_fs_stat_link(path).kind == GT_FS_DIR && !is_generated(arena, path))
                GT_PUSH(arena, &folders,
                        (folder){gt_format(arena, "%s/", path),
                                 in.is_vendored || is_vendored(arena, path)});
        }
    }
    return scan;
}

bool gt_scan_lies_in(const char *dir, const char *path)
{
    return strcmp(dir, ".") == 0 || strcmp(dir, path) == 0 || gt_path_inside(dir, path);
}

bool gt_scan_has_cuda(const gt_scan *scan, const char *dir)
{
    GT_EACH(const gt_source *const, source, scan->sources) {
        if ((*source)->needs_cuda && gt_scan_lies_in(dir, (*source)->path))
            return true;
    }
    return false;
}

bool gt_scan_is_python_package(gt_arena *arena, const gt_scan *scan, const char *dir)
{
    return gt_strings_contain(scan->files, gt_path_join(arena, dir, "pyproject.toml")) ||
           gt_strings_contain(scan->files, gt_path_join(arena, dir, "setup.py"));
}

bool gt_source_list_is_benchmark(gt_source_list sources, const char *name)
{
    static const char words[] =
        "bench benchmark benchmarks perf performance speed profile profiler profiling timing";
    bool found = gt_name_has_word(name, words);
    GT_EACH(const gt_source *, source, sources)
        found |= (*source)->has_main && gt_name_has_word((*source)->path, words);
    return found;
}

/* A sample may be called "bandwidthTest". */
static bool is_sample(const gt_source *source)
{
    char dir[512];
    snprintf(dir, sizeof dir, "%.*s", (int)(gt_path_name(source->path) - source->path),
             source->path);
    return gt_name_has_word(dir, "example examples sample samples") && !strstr(dir, "/test") &&
           !gt_text_starts_with(dir, "test");
}

bool gt_source_list_is_test(gt_source_list sources, const char *name)
{
    bool is_test = gt_name_is_test(name), is_shown = false;
    GT_EACH(const gt_source *, source, sources) {
        if ((*source)->has_cases)
            return true;
        is_test |= (*source)->has_main && gt_name_is_test((*source)->path);
        is_shown |= (*source)->has_main && is_sample(*source);
    }
    return is_test && !is_shown && !gt_source_list_is_benchmark(sources, name);
}

bool gt_source_list_needs_arguments(gt_source_list sources)
{
    GT_EACH(const gt_source *, source, sources) {
        if ((*source)->needs_arguments)
            return true;
    }
    return false;
}

static size_t shared_start(const char *a, const char *b)
{
    size_t length = 0;
    for (size_t i = 0; a[i] && a[i] == b[i]; i++)
        length = a[i] == '/' ? i : length;
    return length;
}

const char *gt_scan_find_header(gt_arena *arena, const gt_scan *scan, const char *from,
                                const char *name, const char **dir)
{
    const char *best = gt_path_join(arena, gt_path_dir(arena, from), name);
    *dir = NULL;
    if (gt_fs_is_file(best))
        return best;
    best = NULL;
    const char *ending = gt_format(arena, "/%s", name);
    GT_EACH(const char *const, header, scan->headers) {
        if ((strcmp(*header, name) == 0 || gt_text_ends_with(*header, ending)) &&
            (!best || shared_start(*header, from) > shared_start(best, from)))
            best = *header;
    }
    /* A system header stays one even if the project has a file of the same name. */
    if (!best || (!gt_map_get(&scan->by_path, best) && has(arena, "/usr/include", name)))
        return NULL;
    *dir = gt_path_join(arena, ".", gt_arena_strndup(arena, best, strlen(best) - strlen(name)));
    return best;
}
