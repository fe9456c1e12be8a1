/* The Job Objects of the processes that gt_spawn started. A job holds all that descends from its
 * leader, and the system ends it if gputest itself is ended. Private to platform/. */
#pragma once

#include "platform/spawn.h"

#include <windows.h>

/* Puts a suspended process in a new job, and takes over its handle. On failure it does neither. */
bool gt_job_objects_add(HANDLE process);
/* Has `on_end` called, on another thread, when a leader that is added from now on ends. */
void gt_job_objects_notify(WAITORTIMERCALLBACK on_end, void *context);

/* Has the thread pool wait for `object`. `flags` are those of RegisterWaitForSingleObject. */
HANDLE gt_wait_start(HANDLE object, WAITORTIMERCALLBACK callback, void *context, ULONG flags);
/* Returns when no further call can come. */
void gt_wait_end(HANDLE wait);

/* Decodes the exit code, which may be an exception code. */
gt_exit gt_exit_of(HANDLE process);
