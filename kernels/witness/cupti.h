/* Watches a process through CUPTI, NVIDIA's profiling interface, which is loaded at run time. */
#pragma once

#include <stdbool.h>

/* Called from any thread. */
typedef struct {
    void (*on_context)(int device);
    void (*on_launch)(void); /* may be NULL */
    void (*on_error)(const char *reason);
} gt_cupti_listener;

/* Subscribes through the CUPTI at `path`. Returns NULL, or the reason why it could not, which lasts
 * until the next call. `*is_final` is set if no other copy of CUPTI can do better. */
const char *gt_cupti_watch(const char *path, const gt_cupti_listener *listener, bool *is_final);
