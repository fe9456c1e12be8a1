/* Delivers process events to a libuv loop: a child's exit, its output, and interrupts. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct uv_loop_s;

typedef struct gt_events gt_events;
typedef void gt_event_handler(void *context);

/* Calls `on_child` when a child may have exited. Calls `on_interrupt` for SIGINT, SIGTERM and
 * SIGHUP; on Windows for Ctrl-C, Ctrl-Break and console close. Only one may be open at a time. */
gt_events *gt_events_open(struct uv_loop_s *loop, gt_event_handler *on_child,
                          gt_event_handler *on_interrupt, void *context);
/* The loop must run once more to free it. The same holds for a pipe. */
void gt_events_close(gt_events *events);

typedef struct gt_pipe gt_pipe;
/* Returns false if it wants no further calls. */
typedef bool gt_pipe_handler(void *context);

/* Takes ownership of a pipe from gt_spawn, and calls `on_readable` when it has data or reaches
 * EOF. */
gt_pipe *gt_pipe_open(struct uv_loop_s *loop, int pipe_fd, gt_pipe_handler *on_readable,
                      void *context);
/* A non-blocking read. Returns 0 at EOF, and -1 if there is no data yet. */
long gt_pipe_read(gt_pipe *pipe, char *bytes, size_t size);
void gt_pipe_close(gt_pipe *pipe);
