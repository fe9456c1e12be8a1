#include "github/github.h"

#include "platform/fs.h"
#include "platform/system.h"
#include "text/workflow.h"

/* GitHub drops the whole summary of a step that wrote more. */
enum { LARGEST_SUMMARY = 1 << 20 };

static const char *real_path(gt_arena *arena, const char *path)
{
    const char *real = gt_fs_real_path(arena, path);
    return real ? real : path;
}

static gt_github_paths find_paths(gt_arena *arena, const char *dir)
{
    const char *workspace = gt_system_getenv("GITHUB_WORKSPACE");
    return (gt_github_paths){real_path(arena, dir), real_path(arena, workspace ? workspace : dir)};
}

/* Other commands of the same step may have written there already. */
static void append_summary(gt_arena *arena, const char *path, const gt_results *results,
                           gt_verdict verdict)
{
    int64_t used = gt_fs_stat(path).size;
    size_t room = used < LARGEST_SUMMARY ? (size_t)(LARGEST_SUMMARY - used) : 0;
    const char *text = gt_github_summary(arena, results, verdict, room);
    FILE *out = fopen(path, "ab");
    bool ok = out && fputs(text, out) >= 0;
    if ((out && fclose(out) != 0) || !ok) {
        gt_error err = {0};
        gt_fs_fail(&err, "write the step summary", path);
        gt_workflow_annotate(stdout,
                             &(gt_annotation){"warning", "gputest", .message = err.message});
        gt_error_clear(&err);
    }
}

void gt_github_report(const gt_results *results, gt_verdict verdict, const char *dir)
{
    if (!gt_workflow_is_running())
        return;
    gt_arena *arena = gt_arena_open();
    const char *summary = gt_system_getenv("GITHUB_STEP_SUMMARY");
    if (summary)
        append_summary(arena, summary, results, verdict);
    gt_github_annotate(stdout, results, verdict, find_paths(arena, dir));
    fflush(stdout);
    gt_arena_close(arena);
}

void gt_github_report_error(const gt_error *err, const char *dir)
{
    if (!gt_workflow_is_running())
        return;
    gt_arena *arena = gt_arena_open();
    /* The runner reads commands from both streams, and standard output may be JSON. */
    gt_github_annotate_error(stderr, err, find_paths(arena, dir));
    gt_arena_close(arena);
}
