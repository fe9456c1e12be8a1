#include "folder/stale.h"

#include "base/path.h"
#include "base/text.h"
#include "page/document.h"
#include "platform/fs.h"

#include <string.h>

/* The action's plan.sh writes the same start. */
#define UNFINISHED_START "gputest has not finished"
/* Marks a coverage folder as ours while only other people's files are left in it. */
#define OWNER_FILE ".gputest-coverage"

/* Whether the start of the file matches `pattern`, in which '*' stands for any text. */
static bool starts_like(const char *path, const char *pattern)
{
    char head[128] = "";
    FILE *file = gt_fs_is_file(path) ? gt_fs_open(path, GT_FS_READ) : NULL;
    if (!file)
        return false;
    head[fread(head, 1, sizeof head - 1, file)] = '\0';
    fclose(file);
    return gt_text_matches(pattern, head);
}

/* A report that cannot be removed cannot be replaced either, and that error is reported. */
static bool remove_if(bool is_ours, const char *path)
{
    if (is_ours)
        remove(path);
    return is_ours;
}

static void remove_coverage_pages(gt_arena *arena, const char *dir)
{
    if (!gt_document_is_ours(gt_path_join(arena, dir, "index.html")))
        return;
    gt_strings names = gt_fs_list(arena, dir);
    GT_EACH(const char *, name, names) {
        const char *path = gt_path_join(arena, dir, *name);
        if (gt_fs_stat_link(path).kind == GT_FS_DIR)
            remove_coverage_pages(arena, path);
        else if (strcmp(*name, "index.html") != 0)
            remove_if(strcmp(*name, "cobertura.xml") == 0 || gt_document_is_ours(path), path);
    }
    /* Last, so that the folder is still known as ours if this process is killed. */
    remove(gt_path_join(arena, dir, "index.html"));
    if (gt_fs_is_empty_dir(dir))
        gt_fs_remove_tree(dir);
}

bool gt_reports_remove_coverage(gt_arena *arena, const char *dir)
{
    const char *owner = gt_path_join(arena, dir, OWNER_FILE);
    if (!gt_document_is_ours(gt_path_join(arena, dir, "index.html")))
        return gt_fs_is_file(owner) || (!gt_fs_is_file(dir) && !gt_fs_list(arena, dir).count);
    remove(owner);
    remove_coverage_pages(arena, dir);
    gt_error ignored = {0};
    if (gt_fs_is_dir(dir))
        gt_fs_update(owner, "", &ignored);
    gt_error_clear(&ignored);
    return true;
}

static bool is_results_file(const char *path)
{
    return starts_like(path, "{\"format\": *,\n \"platform\": *");
}

bool gt_reports_are_unfinished(gt_arena *arena, const char *dir)
{
    return starts_like(gt_path_join(arena, dir, GT_UNFINISHED_FILE), UNFINISHED_START "*");
}

void gt_reports_mark_unfinished(const char *dir, bool is_unfinished)
{
    gt_arena *arena = gt_arena_open();
    const char *path = gt_path_join(arena, dir, GT_UNFINISHED_FILE);
    gt_error ignored = {0};
    if (is_unfinished)
        gt_fs_create(path, UNFINISHED_START " the run whose reports belong here.\n", &ignored);
    else
        remove_if(gt_reports_are_unfinished(arena, dir), path);
    gt_error_clear(&ignored);
    gt_arena_close(arena);
}

void gt_reports_keep_results(const char *dir)
{
    gt_arena *arena = gt_arena_open();
    const char *results = gt_path_join(arena, dir, "results.json");
    if (is_results_file(results)) {
        gt_error ignored = {0};
        gt_reports_mark_unfinished(dir, true);
        gt_fs_rename(results, gt_path_join(arena, dir, GT_KEPT_RESULTS), &ignored);
        gt_error_clear(&ignored);
    }
    gt_arena_close(arena);
}

void gt_reports_invalidate(const char *dir)
{
    gt_arena *arena = gt_arena_open();
    const char *results = gt_path_join(arena, dir, "results.json");
    const char *sources = gt_path_join(arena, dir, "sources.json");
    const char *junit = gt_path_join(arena, dir, "junit.xml");
    const char *page = gt_path_join(arena, dir, "index.html");
    bool has_results = is_results_file(results), has_page = gt_document_is_ours(page);
    bool has_junit = starts_like(junit, "<?xml *?>\n<testsuites name=\"gputest\" *");
    if (has_results || has_junit || has_page) {
        gt_reports_mark_unfinished(dir, true);
        /* It has no signature of its own, but a file of that name was replaced with the others. */
        remove_if(starts_like(sources, "{\n \"*") || starts_like(sources, "{}\n"), sources);
    }
    remove_if(has_results, results);
    remove_if(has_junit, junit);
    remove_if(has_page && !gt_fs_is_link(page), page);
    gt_reports_remove_coverage(arena, gt_path_join(arena, dir, "coverage"));
    gt_arena_close(arena);
}
