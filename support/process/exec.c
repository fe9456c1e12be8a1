#include "process/exec.h"

#include "base/units.h"
#include "platform/fs.h"
#include "process/capture.h"

#include <string.h>

typedef GT_LIST(uint32_t) indices;

typedef struct {
    gt_arena *arena;
    gt_exec *exec;
    uint32_t index;
    indices *ended;
    gt_capture capture;
    FILE *file;        /* with `on_line`, where the output goes on to */
    gt_buffer pending; /* with `on_line`, an unfinished line */
} running;

const char *gt_ending_describe(gt_arena *arena, const gt_ending *ending)
{
    if (ending->start_error)
        return gt_format(arena, "did not start (%s)", ending->start_error);
    if (ending->timed_out)
        return gt_format(arena, "did not end within %s",
                         gt_format_duration(arena, ending->seconds));
    if (ending->stopped)
        return "was stopped";
    if (ending->exit.signal)
        return gt_format(arena, "was ended by %s", gt_signal_describe(arena, ending->exit.signal));
    return gt_format(arena, "exited with status %d", ending->exit.code);
}

static void pass_lines(running *run, const char *bytes, size_t length)
{
    for (const char *end; (end = memchr(bytes, '\n', length)); bytes = end + 1) {
        gt_buffer_add(&run->pending, bytes, (size_t)(end - bytes));
        while (run->pending.length && run->pending.data[run->pending.length - 1] == '\r')
            run->pending.data[--run->pending.length] = '\0';
        run->exec->on_line(run->exec->context, gt_buffer_text(&run->pending));
        gt_buffer_clear(&run->pending);
        length -= (size_t)(end + 1 - bytes);
    }
    gt_buffer_add(&run->pending, bytes, length);
}

static void on_output(void *context, const char *bytes, size_t length)
{
    running *run = context;
    if (run->file)
        fwrite(bytes, 1, length, run->file);
    else
        gt_capture_add(&run->capture, bytes, length);
    if (run->exec->on_line)
        pass_lines(run, bytes, length);
}

static void on_end(void *context, const gt_ending *ending)
{
    running *run = context;
    run->exec->ok = gt_ending_is_success(ending);
    run->exec->timed_out = ending->timed_out;
    run->exec->output = gt_capture_text(&run->capture, run->arena, GT_CAPTURE_END);
    run->exec->failure = run->exec->ok ? NULL : gt_ending_describe(run->arena, ending);
    gt_capture_close(&run->capture);
    gt_buffer_close(&run->pending);
    if (run->file)
        fclose(run->file);
    GT_PUSH(run->arena, run->ended, run->index);
}

bool gt_ending_is_success(const gt_ending *ending)
{
    return !ending->start_error && !ending->timed_out && !ending->stopped && !ending->exit.signal &&
           !ending->exit.code;
}

gt_exec *gt_exec_add(gt_arena *arena, gt_execs *batch, gt_strings argv, double timeout)
{
    gt_exec *exec = gt_arena_alloc(arena, sizeof *exec);
    exec->options = (gt_child_options){.argv = argv, .timeout = timeout};
    /* What tools print is searched for English words. */
    gt_strings_add(arena, &exec->options.env, "LC_MESSAGES=C");
    GT_PUSH(arena, batch, exec);
    return exec;
}

void gt_exec_each(gt_arena *arena, gt_supervisor *supervisor, gt_execs batch,
                  void (*on_done)(void *context, uint32_t index), void *context)
{
    indices ended = {0};
    GT_EACH(gt_exec *, exec, batch) {
        running *run = gt_arena_alloc(arena, sizeof *run);
        *run = (running){arena, *exec, (uint32_t)(exec - batch.items), .ended = &ended};
        gt_child_options options = (*exec)->options;
        if ((*exec)->on_line && options.output_path) {
            run->file = gt_fs_open(options.output_path, GT_FS_WRITE);
            options.output_path = NULL;
            options.errors_to_file = false;
        }
        options.on_output = on_output;
        options.on_end = on_end;
        options.context = run;
        gt_supervisor_start(supervisor, &options);
    }
    for (uint32_t i = 0; i < batch.count; i++) {
        while (i >= ended.count)
            gt_supervisor_step(supervisor);
        if (on_done)
            on_done(context, ended.items[i]);
    }
}

void gt_exec_all(gt_arena *arena, gt_supervisor *supervisor, gt_execs batch)
{
    gt_exec_each(arena, supervisor, batch, NULL, NULL);
}
