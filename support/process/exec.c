#include "process/exec.h"

#include "base/units.h"
#include "process/capture.h"

typedef struct {
    gt_arena *arena;
    gt_exec *exec;
    gt_capture capture;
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

static void on_output(void *context, const char *bytes, size_t length)
{
    gt_capture_add(&((running *)context)->capture, bytes, length);
}

static void on_end(void *context, const gt_ending *ending)
{
    running *run = context;
    run->exec->ok = gt_ending_is_success(ending);
    run->exec->timed_out = ending->timed_out;
    run->exec->output = gt_capture_text(&run->capture, run->arena, GT_CAPTURE_END);
    run->exec->failure = run->exec->ok ? NULL : gt_ending_describe(run->arena, ending);
    gt_capture_close(&run->capture);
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

void gt_exec_all(gt_arena *arena, gt_supervisor *supervisor, gt_execs batch)
{
    GT_EACH(gt_exec *, exec, batch) {
        running *run = gt_arena_alloc(arena, sizeof *run);
        *run = (running){.arena = arena, .exec = *exec};
        gt_child_options options = (*exec)->options;
        options.on_output = on_output;
        options.on_end = on_end;
        options.context = run;
        gt_supervisor_start(supervisor, &options);
    }
    gt_supervisor_run(supervisor, true);
}
