/* Brings what happens to processes onto a libuv loop: a child's end, its output, an interrupt. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct uv_loop_s;

typedef struct gt_events gt_events;
typedef void gt_event_handler(void *context);

/* Calls `on_child` when gt_spawn_reap may have news. Calls `on_interrupt` for SIGINT, SIGTERM and
 * SIGHUP; on Windows for Ctrl-C, Ctrl-Break and the closing of the console. One at a time. */
gt_events *gt_events_open(struct uv_loop_s *loop, gt_event_handler *on_child,
                          gt_event_handler *on_interrupt, void *context);
/* The loop must run once more to free it. The same holds for a pipe. */
void gt_events_close(gt_events *events);

typedef struct gt_pipe gt_pipe;
/* Returns false if it wants no further calls. */
typedef bool gt_pipe_handler(void *context);

/* Takes over a pipe from gt_spawn, and calls `on_readable` while there is more to learn from it. */
gt_pipe *gt_pipe_open(struct uv_loop_s *loop, int pipe_fd, gt_pipe_handler *on_readable,
                      void *context);
/* Reads what is waiting. Returns 0 at the end, and -1 if nothing is waiting. */
long gt_pipe_read(gt_pipe *pipe, char *bytes, size_t size);
void gt_pipe_close(gt_pipe *pipe);
