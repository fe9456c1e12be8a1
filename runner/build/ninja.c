#include "build/ninja.h"

#include "base/text.h"
#include "machine/compilers.h"
#include "platform/system.h"
#include "process/capture.h"
#include "process/environment.h"
#include "process/exec.h"

#include <stdlib.h>
#include <string.h>

/* A link prints this and its output when it has succeeded. Ninja's status line does not tell. */
#define MADE_LEAD "gputest-made "

gt_step *gt_graph_add(gt_arena *arena, gt_graph *graph, gt_step step)
{
    gt_step *added = gt_map_get(&graph->by_output, step.output);
    if (!added) {
        added = memcpy(gt_arena_alloc(arena, sizeof step), &step, sizeof step);
        gt_map_put(arena, &graph->by_output, added->output, added);
        GT_PUSH(arena, &graph->steps, added);
    }
    return added;
}

/* Ninja has no escape for '|' in a path, but a variable can hold one. */
static void put_text(gt_buffer *out, const char *text, bool is_path)
{
    for (; *text; text++) {
        if (*text == '$' || (is_path && (*text == ' ' || *text == ':')))
            gt_buffer_putc(out, '$');
        if (is_path && *text == '|')
            gt_buffer_puts(out, "${bar}");
        else
            gt_buffer_putc(out, *text);
    }
}

static void put_step(gt_buffer *out, const gt_step *step)
{
    gt_buffer_puts(out, "\nbuild ");
    put_text(out, step->output, true);
    static const char *const rules[] = {
        [GT_NO_HEADERS] = "run", [GT_HEADERS_IN_DEPFILE] = "compile", [GT_HEADERS_PRINTED] = "cl"};
    gt_buffer_printf(out, ": %s", step->is_link ? "link" : rules[step->headers]);
    GT_EACH(const char *const, input, step->inputs) {
        gt_buffer_putc(out, ' ');
        put_text(out, *input, true);
    }
    gt_buffer_puts(out, "\n  line = ");
    put_text(out, step->command, false);
    gt_buffer_puts(out, "\n  description = ");
    put_text(out, step->description, false);
    gt_buffer_putc(out, '\n');
}

/* Each step's messages go to OUTPUT.log, so that all that Ninja prints is Ninja's. But on Windows
 * it runs commands without a shell, and the messages are picked from what it prints. */
static bool has_step_logs(void)
{
    return !gt_system_is("windows");
}

char *gt_ninja_text(gt_arena *arena, const gt_graph *graph, const char *dir)
{
    gt_buffer out = {0};
    gt_buffer_puts(&out, "# Written by gputest for each run.\nbuilddir = ");
    put_text(&out, dir, false);
    const char *logging = has_step_logs() ? " >$out" GT_STEP_LOG_SUFFIX " 2>&1" : "";
    gt_buffer_printf(&out,
                     "\nbar = |\n\n"
                     "rule compile\n"
                     "  command = $line%s\n"
                     "  depfile = $out.d\n"
                     "  deps = gcc\n\n"
                     "rule cl\n"
                     "  command = $line\n"
                     "  deps = msvc\n\n"
                     "rule run\n"
                     "  command = $line%s\n\n"
                     "rule link\n"
                     "  command = $line%s%s\n",
                     logging, logging, logging,
                     has_step_logs() ? " && echo " MADE_LEAD "$out" : "");
    GT_EACH(gt_step *const, step, graph->steps)
        put_step(&out, *step);
    return gt_buffer_finish(&out, arena);
}

typedef struct {
    gt_arena *arena;
    const gt_graph *graph;
    gt_listener listener;
    gt_buffer pending;     /* an unfinished line */
    const char *complaint; /* Ninja's last line about itself */
    bool any_failed, has_ended, has_made_more;
    gt_step *failing; /* whose messages Ninja is printing */
    bool is_past_command;
    gt_capture messages;
    gt_cause cause;
} run;

static void end_failure(run *r)
{
    gt_step *step = r->failing;
    if (step)
        step->failure = has_step_logs() && step->headers != GT_HEADERS_PRINTED
                            ? gt_capture_file(r->arena, gt_format(r->arena, "%s" GT_STEP_LOG_SUFFIX,
                                                                  step->output))
                            : gt_capture_text(&r->messages, r->arena, GT_CAPTURE_END);
    r->failing = NULL;
    r->is_past_command = false;
    gt_capture_close(&r->messages);
}

/* "FAILED: OUTPUT", and since Ninja 1.13 "FAILED: [code=1] OUTPUT". The command follows. */
static gt_step *failed_step(run *r, const char *line)
{
    if (!gt_text_starts_with(line, "FAILED: "))
        return NULL;
    gt_strings words = gt_strings_split(r->arena, line, " ");
    return gt_map_get(&r->graph->by_output, words.items[words.count - 1]);
}

bool gt_ninja_read_status(const char *line, gt_event *event)
{
    if (!gt_text_starts_with(line, GT_NINJA_STATUS_LEAD))
        return false;
    char *rest;
    *event = (gt_event){.kind = GT_EVENT_BUILDING};
    event->done = strtoul(line + strlen(GT_NINJA_STATUS_LEAD), &rest, 10);
    event->total = strtoul(rest, &rest, 10);
    event->text = rest + (*rest == ' ');
    return true;
}

static void read_line(run *r, const char *line)
{
    gt_event event;
    gt_step *failed = failed_step(r, line);
    if (gt_ninja_read_status(line, &event)) {
        end_failure(r);
        gt_emit(r->listener, event);
    } else if (gt_text_starts_with(line, MADE_LEAD)) {
        gt_step *made = gt_map_get(&r->graph->by_output, line + strlen(MADE_LEAD));
        if (made)
            made->is_made = r->has_made_more = true;
    } else if (failed) {
        end_failure(r);
        r->failing = failed;
        r->any_failed = true;
    } else if (gt_text_starts_with(line, "ninja: ")) {
        r->complaint = gt_arena_strdup(r->arena, line);
    } else if (r->failing && r->is_past_command) {
        gt_capture_add(&r->messages, line, strlen(line));
        gt_capture_add(&r->messages, "\n", 1);
    } else {
        r->is_past_command = true;
    }
}

static void on_output(void *context, const char *bytes, size_t length)
{
    run *r = context;
    gt_buffer_add(&r->pending, bytes, length);
    for (char *end; (end = memchr(r->pending.data, '\n', r->pending.length));) {
        *end = '\0';
        for (char *c = end; c > r->pending.data && *--c == '\r';)
            *c = '\0';
        read_line(r, r->pending.data);
        gt_buffer_drop(&r->pending, (size_t)(end + 1 - r->pending.data));
    }
}

static void on_end(void *context, const gt_ending *ending)
{
    run *r = context;
    end_failure(r);
    r->has_ended = true;
    const char *complaint = r->complaint ? r->complaint : "";
    bool went_on = strstr(complaint, "previous errors") || strstr(complaint, "failed.");
    if (gt_ending_is_success(ending) || (r->any_failed && went_on && !ending->stopped))
        return;
    if (ending->start_error)
        r->cause =
            (gt_cause){GT_CAUSE_COMMAND_MISSING, gt_arena_strdup(r->arena, ending->start_error),
                       .hint = gt_system_is("linux") ? "install Ninja (the package is ninja-build)"
                                                     : "install Ninja, as with: pip install ninja"};
    else
        r->cause =
            (gt_cause){GT_CAUSE_BUILD_FAILED,
                       .message = *complaint ? complaint
                                             : gt_format(r->arena, "ninja %s",
                                                         gt_ending_describe(r->arena, ending))};
}

gt_cause gt_ninja_run(gt_arena *arena, gt_supervisor *supervisor, const gt_graph *graph,
                      const char *path, gt_strings goals, const gt_build_options *build,
                      gt_deps *deps)
{
    run r = {.arena = arena, .graph = graph, .listener = build->listener};
    gt_child_options options = {
        .label = "build", .on_output = on_output, .on_end = on_end, .context = &r};
    GT_STRINGS_ADD(arena, &options.argv, "ninja", "-f", path, "-k", "0", "-j",
                   gt_format(arena, "%d", build->jobs));
    if (build->verbose)
        gt_strings_add(arena, &options.argv, "-v");
    gt_strings_add_all(arena, &options.argv, goals);
    gt_env_set(arena, &options.env, "NINJA_STATUS", GT_NINJA_STATUS);
    gt_env_set(arena, &options.env, "LC_MESSAGES", "C");
    gt_strings_add(arena, &options.env, GT_CL_IN_ENGLISH);
    gt_env_unset(arena, &options.env, "CLICOLOR_FORCE");
    gt_env_unset(arena, &options.env, "FORCE_COLOR");
    gt_deps_begin(deps, &options, GT_DEPS_BY_STEP);
    gt_supervisor_start(supervisor, &options);
    while (!r.has_ended) {
        if (r.has_made_more && graph->on_made)
            graph->on_made(graph->context);
        r.has_made_more = false;
        gt_supervisor_step(supervisor);
    }
    gt_buffer_close(&r.pending);
    return r.cause;
}

typedef struct {
    gt_arena *arena;
    const gt_graph *graph;
    gt_map due;
    bool is_unclear;
} preview;

static void note_due_link(void *context, const char *command)
{
    static const char mark[] = " && echo " MADE_LEAD;
    preview *p = context;
    const char *output = NULL;
    for (const char *at = command; (at = strstr(at, mark)); at++)
        output = at + strlen(mark);
    const gt_step *step = output ? gt_map_get(&p->graph->by_output, output) : NULL;
    if (step)
        gt_map_put(p->arena, &p->due, step->output, step);
    p->is_unclear |= output && !step;
}

void gt_ninja_preview(gt_arena *arena, gt_supervisor *supervisor, const gt_graph *graph,
                      const char *path)
{
    if (!has_step_logs())
        return;
    preview p = {arena, .graph = graph};
    gt_strings argv = {0};
    gt_execs batch = {0};
    GT_STRINGS_ADD(arena, &argv, "ninja", "-f", path, "-n", "-v");
    gt_exec *exec = gt_exec_add(arena, &batch, argv, 0);
    exec->on_line = note_due_link;
    exec->context = &p;
    gt_exec_all(arena, supervisor, batch);
    GT_EACH(gt_step *const, step, graph->steps)
        (*step)->is_made =
            exec->ok && !p.is_unclear && (*step)->is_link && !gt_map_get(&p.due, (*step)->output);
}
