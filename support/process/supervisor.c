#include "process/supervisor.h"

#include "base/path.h"
#include "platform/descendants.h"
#include "platform/events.h"
#include "platform/system.h"
#include "process/echo.h"
#include "process/environment.h"
#include "process/tree.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

/* The time between SIGTERM and SIGKILL: enough to save coverage counts. */
enum { GRACE_MS = 600 };
/* How often output files are looked at for an observer. */
enum { POLL_MS = 100 };

typedef struct child {
    struct child *next;
    gt_supervisor *supervisor;
    gt_child_options options; /* its lists are not used after the start */
    gt_process_tree *tree;    /* NULL if it did not start */
    gt_ending ending;
    gt_error start_error;
    double started;
    double unattended; /* seconds since then in which the loop did not run */
    bool exited, stopping, forced;
    gt_pipe *pipe;
    gt_echo *echo;
    uv_timer_t timer;
} child;

struct gt_supervisor {
    uv_loop_t loop;
    gt_events *events;
    child *children;
    gt_process_tree *trees;
    unsigned long started;
    double interrupted_at; /* 0 until then */
    double stepped_at;
    bool is_stopped;
    gt_observer observer;
    uv_timer_t poller;
};

static void on_timer_closed(uv_handle_t *timer)
{
    child *c = timer->data;
    gt_error_clear(&c->start_error);
    free(c);
}

/* Returns false at the end of the output. A limit keeps a fast writer from starving the loop. */
static bool read_output(child *c, int most_reads)
{
    static char bytes[65536];
    long length = -1;
    while (most_reads-- > 0 && (length = gt_pipe_read(c->pipe, bytes, sizeof bytes)) > 0) {
        gt_echo_add(c->echo, bytes, (size_t)length);
        if (c->options.on_output)
            c->options.on_output(c->options.context, bytes, (size_t)length);
    }
    return length != 0;
}

static bool on_readable(void *context)
{
    return read_output(context, 4);
}

static void forget_tree(gt_supervisor *supervisor, gt_process_tree *tree)
{
    gt_process_tree **link = &supervisor->trees;
    while (*link != tree)
        link = &(*link)->next;
    *link = tree->next;
    gt_spawn_forget(tree->leader);
    free(tree);
}

static void settle_tree(gt_arena *arena, child *c)
{
    gt_supervisor *supervisor = c->supervisor;
    if (c->options.keep_tree && !c->stopping) {
        c->ending.tree = c->tree;
        return;
    }
    if (c->ending.seconds > 1 || !gt_process_tree_is_surely_gone(supervisor->trees, c->tree)) {
        gt_strings names = gt_process_tree_end(arena, supervisor->trees, c->tree);
        if (names.count && !c->stopping)
            c->ending.leftovers = gt_strings_join(arena, names, ", ");
    }
    /* For systems that cannot list descendants. */
    gt_spawn_stop(-c->tree->leader, true);
    forget_tree(supervisor, c->tree);
}

static void finish(child *c)
{
    gt_arena *scratch = gt_arena_open();
    if (c->tree) {
        settle_tree(scratch, c);
        /* The end of the output is not awaited: a stray process could hold it open forever. */
        read_output(c, 32);
        gt_pipe_close(c->pipe);
        gt_echo_close(c->echo);
    }
    uv_close((uv_handle_t *)&c->timer, on_timer_closed);
    child **link = &c->supervisor->children;
    while (*link != c)
        link = &(*link)->next;
    *link = c->next;

    c->options.on_end(c->options.context, &c->ending);
    gt_arena_close(scratch);
}

static void signal_tree(child *c, bool force)
{
    gt_arena *scratch = gt_arena_open();
    if (!gt_process_tree_stop(scratch, c->supervisor->trees, c->tree, force).count)
        gt_spawn_stop(-c->tree->leader, force);
    gt_arena_close(scratch);
}

static void on_grace_over(uv_timer_t *timer)
{
    child *c = timer->data;
    /* The second time, the leader has outlived SIGKILL: it is stuck, and is given up. */
    if (c->exited || c->forced) {
        finish(c);
        return;
    }
    c->forced = true;
    signal_tree(c, true);
}

static void stop(child *c, bool *reason)
{
    if (c->stopping || c->exited)
        return;
    *reason = c->stopping = true;
    c->ending.seconds = gt_system_now() - c->started;
    signal_tree(c, false);
    uv_update_time(&c->supervisor->loop);
    uv_timer_start(&c->timer, on_grace_over, GRACE_MS, GRACE_MS);
}

static void on_timeout(uv_timer_t *timer)
{
    child *c = timer->data;
    /* It may have waited for us to read its output, or have ended without our seeing it. */
    double left = c->started + c->options.timeout + c->unattended - gt_system_now();
    if (left > 0)
        uv_timer_start(timer, on_timeout, (uint64_t)(left * 1000) + 1, 0);
    else
        stop(c, &c->ending.timed_out);
}

static bool can_finish(const child *c)
{
    bool in_grace = c->stopping && !c->forced;
    return c->exited && !(in_grace && gt_process_tree_has_members(c->supervisor->trees, c->tree));
}

static void reap(void *context)
{
    gt_supervisor *supervisor = context;
    gt_exit status;
    for (int pid; (pid = gt_spawn_reap(&status)) != 0;) {
        child *c = supervisor->children;
        while (c && (c->exited || c->tree->leader != pid))
            c = c->next;
        if (!c)
            continue;
        c->exited = true;
        c->ending.exit = status;
        if (!c->stopping)
            c->ending.seconds = gt_system_now() - c->started;
    }
    /* New children go to the front, so the walk is safe from what `on_end` starts. */
    for (child *c = supervisor->children, *next; c; c = next) {
        next = c->next;
        if (can_finish(c))
            finish(c);
    }
}

static void stop_children(gt_supervisor *supervisor, bool with_cleanups)
{
    for (child *c = supervisor->children; c; c = c->next) {
        if (with_cleanups || !c->options.is_cleanup)
            stop(c, &c->ending.stopped);
    }
}

void gt_supervisor_stop_all(gt_supervisor *supervisor)
{
    supervisor->is_stopped = true;
    stop_children(supervisor, false);
}

void gt_supervisor_resume(gt_supervisor *supervisor)
{
    supervisor->is_stopped = false;
}

static void poll_files(uv_timer_t *timer)
{
    const gt_supervisor *supervisor = timer->data;
    for (child *c = supervisor->children; c; c = c->next)
        gt_echo_poll(c->echo);
}

void gt_supervisor_observe(gt_supervisor *supervisor, gt_observer observer)
{
    supervisor->observer = observer;
    uv_timer_start(&supervisor->poller, poll_files, POLL_MS, POLL_MS);
}

static void on_interrupt(void *context)
{
    gt_supervisor *supervisor = context;
    /* One interrupt often arrives twice: sent to the process, and to its group. */
    double now = gt_system_now();
    if (!supervisor->interrupted_at)
        supervisor->interrupted_at = now;
    stop_children(supervisor, now - supervisor->interrupted_at > 0.5);
}

gt_supervisor *gt_supervisor_open(void)
{
    gt_supervisor *supervisor = gt_alloc(sizeof *supervisor);
    if (uv_loop_init(&supervisor->loop) != 0) {
        fputs("gputest: error: cannot start an event loop; too many open files?\n", stderr);
        abort();
    }
    supervisor->events = gt_events_open(&supervisor->loop, reap, on_interrupt, supervisor);
    uv_timer_init(&supervisor->loop, &supervisor->poller);
    supervisor->poller.data = supervisor;
    gt_descendants_adopt_orphans();
    return supervisor;
}

void gt_supervisor_release(gt_supervisor *supervisor, gt_process_tree *tree)
{
    if (!tree)
        return;
    gt_arena *scratch = gt_arena_open();
    gt_process_tree_end(scratch, supervisor->trees, tree);
    gt_arena_close(scratch);
    forget_tree(supervisor, tree);
}

void gt_supervisor_close(gt_supervisor *supervisor)
{
    while (supervisor->trees)
        gt_supervisor_release(supervisor, supervisor->trees);
    /* A last tree, with no leader, collects the orphans that matched no other. */
    supervisor->trees = gt_alloc(sizeof *supervisor->trees);
    gt_supervisor_release(supervisor, supervisor->trees);
    reap(supervisor);

    gt_events_close(supervisor->events);
    uv_close((uv_handle_t *)&supervisor->poller, NULL);
    uv_run(&supervisor->loop, UV_RUN_DEFAULT);
    uv_loop_close(&supervisor->loop);
    free(supervisor);
}

static const char *find_program(gt_arena *arena, const gt_child_options *options, gt_error *err)
{
    const char *name = options->argv.items[0];
    if (gt_path_has_dir(name))
        return name;
    const char *found = gt_system_find_program(arena, name, gt_env_get(options->env, "PATH"));
    if (!found)
        gt_error_set(err, GT_NOWHERE, "cannot start '%s': it is not on PATH", name);
    return found;
}

static int spawn(child *c, const char *mark, int *pipe_fd)
{
    gt_arena *scratch = gt_arena_open();
    const gt_child_options *options = &c->options;
    gt_strings changes = {0};
    gt_strings_add_all(scratch, &changes, options->env);
    gt_env_set(scratch, &changes, GT_TREE_VARIABLE, mark);
    gt_spawn_options how = {
        .program = find_program(scratch, options, &c->start_error),
        .argv = options->argv,
        .environment = gt_env_apply(scratch, changes),
        .dir = options->dir,
        .output_path = options->output_path,
        .errors_to_file = options->errors_to_file,
    };
    int pid = how.program ? gt_spawn(&how, pipe_fd, &c->start_error) : 0;
    gt_arena_close(scratch);
    return pid;
}

void gt_supervisor_start(gt_supervisor *supervisor, const gt_child_options *options)
{
    child *c = gt_alloc(sizeof *c);
    *c = (child){.next = supervisor->children, .supervisor = supervisor, .options = *options};
    supervisor->children = c;
    uv_timer_init(&supervisor->loop, &c->timer);
    c->timer.data = c;
    if (supervisor->observer.on_start)
        supervisor->observer.on_start(supervisor->observer.context, options);

    gt_process_tree tree = {.next = supervisor->trees};
    snprintf(tree.mark, sizeof tree.mark, "%d.%lu", gt_system_pid(), ++supervisor->started);
    c->started = gt_system_now();
    int pipe_fd = -1;
    tree.leader = spawn(c, tree.mark, &pipe_fd);
    uv_update_time(&supervisor->loop);
    if (!tree.leader) {
        c->exited = true;
        c->ending.start_error = c->start_error.message;
        uv_timer_start(&c->timer, on_grace_over, 0, 0);
        return;
    }
    supervisor->trees = c->tree = memcpy(gt_alloc(sizeof tree), &tree, sizeof tree);

    c->pipe = gt_pipe_open(&supervisor->loop, pipe_fd, on_readable, c);
    c->echo = gt_echo_open(&supervisor->observer, options);
    if (options->timeout > 0)
        uv_timer_start(&c->timer, on_timeout, (uint64_t)(options->timeout * 1000) + 1, 0);
    if ((supervisor->interrupted_at || supervisor->is_stopped) && !options->is_cleanup)
        stop(c, &c->ending.stopped);
}

static bool is_busy(const gt_supervisor *supervisor, bool with_cleanups)
{
    const child *c = supervisor->children;
    while (c && c->options.is_cleanup && !with_cleanups)
        c = c->next;
    return c != NULL;
}

void gt_supervisor_step(gt_supervisor *supervisor)
{
    enum { NOTICEABLE_MS = 5 };
    double now = gt_system_now();
    for (child *c = supervisor->children;
         c && now - supervisor->stepped_at > NOTICEABLE_MS / 1000.0; c = c->next)
        c->unattended +=
            now - (c->started > supervisor->stepped_at ? c->started : supervisor->stepped_at);
    uv_run(&supervisor->loop, UV_RUN_ONCE);
    supervisor->stepped_at = gt_system_now();
}

void gt_supervisor_run(gt_supervisor *supervisor, bool with_cleanups)
{
    while (is_busy(supervisor, with_cleanups))
        gt_supervisor_step(supervisor);
}

bool gt_supervisor_interrupted(const gt_supervisor *supervisor)
{
    return supervisor->interrupted_at != 0;
}

void gt_supervisor_pause(gt_supervisor *supervisor, unsigned milliseconds)
{
    uv_sleep(milliseconds);
    uv_run(&supervisor->loop, UV_RUN_NOWAIT);
}
