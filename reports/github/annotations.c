#include "base/path.h"
#include "base/text.h"
#include "github/github.h"
#include "terminal/summary.h"
#include "text/workflow.h"

#include <string.h>

enum { MAX_OF_A_LEVEL = 10, MAX_NAMES = 6, MAX_OUTPUT = 1500 };

/* One cause at one place, however many cases met it. */
typedef struct {
    const gt_cause *cause;
    gt_cases cases;
    uint32_t rank; /* how many earlier ones have the same cause id */
} problem;

typedef struct {
    const char *level;
    GT_LIST(problem *) problems;
    gt_map by_place, last_of_id;
} level;

typedef struct {
    gt_arena *arena;
    FILE *out;
    gt_github_paths paths;
} writer;

static const char *id_of(const gt_cause *cause)
{
    return cause->id ? cause->id : "flaky";
}

static void add(gt_arena *arena, level *into, const gt_cause *cause, gt_case *member)
{
    bool is_shared = member->is_explained || member->status == GT_SKIPPED;
    const char *place = cause->file ? cause->file : is_shared ? "" : member->target;
    const char *key = gt_format(arena, "%s %d %s", id_of(cause), cause->line, place);
    problem *found = gt_map_get(&into->by_place, key);
    if (!found) {
        const problem *last = gt_map_get(&into->last_of_id, id_of(cause));
        found = gt_arena_alloc(arena, sizeof *found);
        *found = (problem){cause, .rank = last ? last->rank + 1 : 0};
        gt_map_put(arena, &into->by_place, key, found);
        gt_map_put(arena, &into->last_of_id, id_of(cause), found);
        GT_PUSH(arena, &into->problems, found);
    }
    if (!found->cases.count || found->cases.items[found->cases.count - 1] != member)
        GT_PUSH(arena, &found->cases, member);
}

/* GitHub can only mark a file of the repository. Any other place goes into the message. */
static void write_at(const writer *w, gt_annotation annotation)
{
    const char *file = annotation.file;
    if (file) {
        annotation.file =
            gt_path_inside(w->paths.workspace, gt_path_join(w->arena, w->paths.dir, file));
        if (!annotation.file)
            annotation.message =
                gt_format(w->arena, "%s:%d: %s", file, annotation.line, annotation.message);
    }
    gt_workflow_annotate(w->out, &annotation);
}

static const char *name_of(gt_arena *arena, const gt_case *result)
{
    bool is_target = strcmp(result->target, result->name) == 0;
    return gt_format(arena, "%s%s%s on %s", result->target, is_target ? "" : "/",
                     is_target ? "" : result->name,
                     gt_column_label(arena, result->platform, result->device));
}

static const char *end_of(const char *output)
{
    size_t length = strlen(output);
    if (length <= MAX_OUTPUT)
        return output;
    const char *start = output + length - MAX_OUTPUT, *line_end = strchr(start, '\n');
    return line_end && line_end[1] ? line_end + 1 : start;
}

static void write_problem(const writer *w, const level *of, const problem *found)
{
    const gt_cause *cause = found->cause;
    const gt_case *first = found->cases.items[0];
    uint32_t count = found->cases.count;
    gt_buffer text = {0};
    gt_buffer_puts(&text, cause->message ? cause->message : id_of(cause));
    if (cause->hint)
        gt_buffer_printf(&text, "\nhint: %s", cause->hint);
    for (uint32_t i = 0; count > 1 && i < count && i < MAX_NAMES; i++)
        gt_buffer_printf(&text, "%s%s",
                         i ? ", " : "\ncases: ", name_of(w->arena, found->cases.items[i]));
    if (count > MAX_NAMES)
        gt_buffer_printf(&text, " and %u more", count - MAX_NAMES);
    if (!cause->file && first->output && gt_case_is_bad(first) && !first->is_explained)
        gt_buffer_printf(&text, "\n\n%s", end_of(first->output));

    const char *title = gt_format(
        w->arena, "%s%s: %s", first->status == GT_SKIPPED ? "skipped, " : "", id_of(cause),
        count > 1 ? gt_format(w->arena, "%u cases", count) : name_of(w->arena, first));
    write_at(w, (gt_annotation){of->level, title, gt_buffer_finish(&text, w->arena), cause->file,
                                .line = cause->line});
}

/* Every cause gets one annotation before any cause gets a second. */
static void write_level(const writer *w, const level *of, uint32_t room)
{
    uint32_t all = of->problems.count, shown = all <= room ? all : room - 1;
    for (uint32_t rank = 0, written = 0; written < shown; rank++) {
        GT_EACH(problem *const, found, of->problems) {
            if ((*found)->rank == rank && written < shown) {
                write_problem(w, of, *found);
                written++;
            }
        }
    }
    if (shown < all)
        write_at(w, (gt_annotation){of->level, "gputest",
                                    .message = gt_format(w->arena,
                                                         "%u more are in the reports; GitHub shows "
                                                         "%d for each step",
                                                         all - shown, MAX_OF_A_LEVEL)});
}

void gt_github_annotate(FILE *out, const gt_results *results, gt_verdict verdict,
                        gt_github_paths paths)
{
    writer w = {gt_arena_open(), out, paths};
    level errors = {.level = "error"}, warnings = {.level = "warning"},
          notices = {.level = "notice"};
    GT_EACH(gt_case *const, each, results->cases) {
        gt_case *result = *each;
        if (gt_case_is_bad(result))
            add(w.arena, &errors, &result->cause, result);
        else if (result->flaky)
            add(w.arena, &warnings, &result->cause, result);
        else if (result->status == GT_SKIPPED && !gt_case_is_check(result) && result->cause.id &&
                 !gt_text_equal(result->cause.id, GT_CAUSE_SKIPPED_BY_TEST))
            add(w.arena, &notices, &result->cause, result);
        /* An expected failure keeps its findings. */
        GT_EACH(const gt_finding, finding, result->findings) {
            if (!finding->is_error || gt_case_is_bad(result))
                add(w.arena, finding->is_error ? &errors : &warnings, &finding->cause, result);
        }
    }
    bool has_reason = verdict.code != GT_EXIT_OK && verdict.reason;
    write_level(&w, &errors, MAX_OF_A_LEVEL - has_reason);
    if (has_reason)
        write_at(&w, (gt_annotation){"error", "gputest",
                                     .message = gt_summary_verdict(w.arena, results, verdict)});
    write_level(&w, &warnings, MAX_OF_A_LEVEL);
    write_level(&w, &notices, MAX_OF_A_LEVEL);
    gt_arena_close(w.arena);
}

void gt_github_annotate_error(FILE *out, const gt_error *err, gt_github_paths paths)
{
    writer w = {gt_arena_open(), out, paths};
    const char *message =
        err->hint ? gt_format(w.arena, "%s\nhint: %s", err->message, err->hint) : err->message;
    write_at(&w, (gt_annotation){"error", "gputest", message, err->at.file, err->at.line,
                                 err->at.column});
    gt_arena_close(w.arena);
}
