/* The objects behind the API's handles. A destroyed object's memory is never freed, and is reused
 * only much later, so that a call with a stale handle gets an error. */
#pragma once

#include "contexts.h"

#include <stdbool.h>
#include <stddef.h>

/* One type of object. Set the first two members, and leave the rest zeroed. */
typedef struct {
    size_t size;
    bool in_context; /* an object ends with the context that it was created in */
    struct gt_sim_handle *oldest_free, *newest_free;
    size_t free_count;
} gt_sim_handle_kind;

/* Returns a zeroed object. */
void *gt_sim_handle_open(gt_sim_handle_kind *kind);
bool gt_sim_handle_is_open(const gt_sim_handle_kind *kind, const void *object);
void gt_sim_handle_close(gt_sim_handle_kind *kind, void *object);
/* Those that were current when the object was created. */
gt_sim_gpu_context *gt_sim_handle_context(const void *object);
int gt_sim_handle_device(const void *object);
