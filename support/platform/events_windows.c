/* Windows has no SIGCHLD and cannot poll a pipe. Its thread pool waits on the handles, and only
 * wakes the loop: all else happens on the loop's thread. */
#include "platform/events.h"

#include "base/memory.h"
#include "platform/jobs_windows.h"

#include <io.h>
#include <stdlib.h>
#include <uv.h>

/* libuv's names for Ctrl-C, Ctrl-Break and the closing of the console. */
static const int handled_signals[] = {SIGINT, SIGBREAK, SIGHUP};

struct gt_events {
    uv_signal_t signals[GT_COUNT(handled_signals)];
    uv_async_t child_ended;
    size_t closed;
    gt_event_handler *on_child, *on_interrupt;
    void *context;
};

static void on_signal(uv_signal_t *handle, int number)
{
    (void)number;
    gt_events *events = handle->data;
    events->on_interrupt(events->context);
}

static void on_child_ended(uv_async_t *handle)
{
    gt_events *events = handle->data;
    events->on_child(events->context);
}

static void CALLBACK wake(void *async, BOOLEAN timed_out)
{
    (void)timed_out;
    uv_async_send(async);
}

gt_events *gt_events_open(uv_loop_t *loop, gt_event_handler *on_child,
                          gt_event_handler *on_interrupt, void *context)
{
    gt_events *events = gt_alloc(sizeof *events);
    *events = (gt_events){.on_child = on_child, .on_interrupt = on_interrupt, .context = context};
    for (size_t i = 0; i < GT_COUNT(handled_signals); i++) {
        uv_signal_init(loop, &events->signals[i]);
        events->signals[i].data = events;
        uv_signal_start(&events->signals[i], on_signal, handled_signals[i]);
    }
    uv_async_init(loop, &events->child_ended, on_child_ended);
    events->child_ended.data = events;
    gt_job_objects_notify(wake, &events->child_ended);
    return events;
}

static void on_handle_closed(uv_handle_t *handle)
{
    gt_events *events = handle->data;
    if (++events->closed == GT_COUNT(handled_signals) + 1)
        free(events);
}

void gt_events_close(gt_events *events)
{
    gt_job_objects_notify(NULL, NULL);
    uv_close((uv_handle_t *)&events->child_ended, on_handle_closed);
    for (size_t i = 0; i < GT_COUNT(handled_signals); i++)
        uv_close((uv_handle_t *)&events->signals[i], on_handle_closed);
}

/* A read of no bytes ends when there are some, and leaves them in the pipe. So all that a process
 * wrote before it ended can be had at once, with no read under way holding a part of it. */
struct gt_pipe {
    uv_async_t readable;
    int fd;
    HANDLE handle, wait;
    OVERLAPPED empty_read, read;
    bool is_pending;
    gt_pipe_handler *on_readable;
    void *context;
};

static void await_output(gt_pipe *pipe)
{
    static char nothing;
    pipe->is_pending = !ReadFile(pipe->handle, &nothing, 0, NULL, &pipe->empty_read) &&
                       GetLastError() == ERROR_IO_PENDING;
    if (!pipe->is_pending)
        uv_async_send(&pipe->readable);
}

static void on_wake(uv_async_t *handle)
{
    gt_pipe *pipe = handle->data;
    pipe->is_pending &= !HasOverlappedIoCompleted(&pipe->empty_read);
    if (pipe->on_readable && !pipe->on_readable(pipe->context))
        pipe->on_readable = NULL;
    if (pipe->on_readable && !pipe->is_pending)
        await_output(pipe);
}

gt_pipe *gt_pipe_open(uv_loop_t *loop, int pipe_fd, gt_pipe_handler *on_readable, void *context)
{
    gt_pipe *pipe = gt_alloc(sizeof *pipe);
    *pipe = (gt_pipe){.fd = pipe_fd,
                      .handle = (HANDLE)_get_osfhandle(pipe_fd),
                      .empty_read.hEvent = CreateEventW(NULL, FALSE, FALSE, NULL),
                      .read.hEvent = CreateEventW(NULL, TRUE, FALSE, NULL),
                      .on_readable = on_readable,
                      .context = context};
    uv_async_init(loop, &pipe->readable, on_wake);
    pipe->readable.data = pipe;
    pipe->wait = gt_wait_start(pipe->empty_read.hEvent, wake, &pipe->readable, WT_EXECUTEDEFAULT);
    await_output(pipe);
    return pipe;
}

long gt_pipe_read(gt_pipe *pipe, char *bytes, size_t size)
{
    DWORD waiting = 0, length = 0;
    if (!PeekNamedPipe(pipe->handle, NULL, 0, NULL, &waiting, NULL))
        return 0;
    if (!waiting)
        return -1;
    if (ReadFile(pipe->handle, bytes, waiting < size ? waiting : (DWORD)size, NULL, &pipe->read) ||
        GetLastError() == ERROR_IO_PENDING)
        GetOverlappedResult(pipe->handle, &pipe->read, &length, TRUE);
    return (long)length;
}

static void on_pipe_closed(uv_handle_t *handle)
{
    free(handle->data);
}

void gt_pipe_close(gt_pipe *pipe)
{
    gt_wait_end(pipe->wait);
    /* The system writes to the OVERLAPPED until the read is over. */
    if (pipe->is_pending)
        CancelIoEx(pipe->handle, &pipe->empty_read);
    while (pipe->is_pending && !HasOverlappedIoCompleted(&pipe->empty_read))
        WaitForSingleObject(pipe->empty_read.hEvent, 1);
    CloseHandle(pipe->empty_read.hEvent);
    CloseHandle(pipe->read.hEvent);
    _close(pipe->fd);
    pipe->on_readable = NULL;
    uv_close((uv_handle_t *)&pipe->readable, on_pipe_closed);
}
