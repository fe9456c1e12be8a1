/* Passes on what a child prints, a line at a time. Private to process/. */
#pragma once

#include "base/buffer.h"
#include "process/supervisor.h"

typedef struct gt_echo gt_echo;

/* Call it once the child has started. Returns NULL, which the others accept, if there is no
 * observer or the child has no label. */
gt_echo *gt_echo_open(const gt_observer *observer, const gt_child_options *child);
/* For what came through its pipe. */
void gt_echo_add(gt_echo *echo, const char *bytes, size_t length);
/* Passes on what it has written to its output file since the last call. */
void gt_echo_poll(gt_echo *echo);
void gt_echo_close(gt_echo *echo);
