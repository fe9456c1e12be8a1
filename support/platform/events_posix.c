#include "platform/events.h"

#include "base/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>
#include <uv.h>

static const int handled_signals[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP};

struct gt_events {
    uv_signal_t signals[GT_COUNT(handled_signals)];
    size_t closed;
    gt_event_handler *on_child, *on_interrupt;
    void *context;
};

static void on_signal(uv_signal_t *handle, int number)
{
    gt_events *events = handle->data;
    if (number == SIGCHLD)
        events->on_child(events->context);
    else
        events->on_interrupt(events->context);
}

/* Whether our caller has asked that `signal` not end us, as nohup does for a hangup. An ignored
 * SIGINT is no such request: shells do that to every background job. */
static bool is_ignored_by_caller(int signal)
{
    struct sigaction action;
    return signal == SIGHUP && sigaction(signal, NULL, &action) == 0 &&
           action.sa_handler == SIG_IGN;
}

gt_events *gt_events_open(uv_loop_t *loop, gt_event_handler *on_child,
                          gt_event_handler *on_interrupt, void *context)
{
    gt_events *events = gt_alloc(sizeof *events);
    *events = (gt_events){.on_child = on_child, .on_interrupt = on_interrupt, .context = context};
    for (size_t i = 0; i < GT_COUNT(handled_signals); i++) {
        uv_signal_init(loop, &events->signals[i]);
        events->signals[i].data = events;
        if (!is_ignored_by_caller(handled_signals[i]))
            uv_signal_start(&events->signals[i], on_signal, handled_signals[i]);
    }
    return events;
}

static void on_signal_closed(uv_handle_t *handle)
{
    gt_events *events = handle->data;
    if (++events->closed == GT_COUNT(handled_signals))
        free(events);
}

void gt_events_close(gt_events *events)
{
    for (size_t i = 0; i < GT_COUNT(handled_signals); i++)
        uv_close((uv_handle_t *)&events->signals[i], on_signal_closed);
}

struct gt_pipe {
    uv_poll_t poll;
    int fd;
    gt_pipe_handler *on_readable;
    void *context;
};

static void on_poll(uv_poll_t *handle, int status, int events)
{
    (void)events;
    gt_pipe *pipe = handle->data;
    if (!pipe->on_readable(pipe->context) || status < 0)
        uv_poll_stop(handle);
}

gt_pipe *gt_pipe_open(uv_loop_t *loop, int pipe_fd, gt_pipe_handler *on_readable, void *context)
{
    gt_pipe *pipe = gt_alloc(sizeof *pipe);
    *pipe = (gt_pipe){.fd = pipe_fd, .on_readable = on_readable, .context = context};
    uv_poll_init(loop, &pipe->poll, pipe_fd);
    pipe->poll.data = pipe;
    uv_poll_start(&pipe->poll, UV_READABLE, on_poll);
    return pipe;
}

long gt_pipe_read(gt_pipe *pipe, char *bytes, size_t size)
{
    ssize_t length = read(pipe->fd, bytes, size);
    return length < 0 && errno != EAGAIN && errno != EINTR ? 0 : length;
}

static void on_pipe_closed(uv_handle_t *handle)
{
    free(handle->data);
}

void gt_pipe_close(gt_pipe *pipe)
{
    uv_close((uv_handle_t *)&pipe->poll, on_pipe_closed);
    close(pipe->fd);
}
