/* The objects behind the API's handles. A destroyed object's memory is never freed, and is reused
 * only much later, so that a call with a stale handle gets an error. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* One type of object. Set the first two members, and leave the rest zeroed. */
typedef struct {
    size_t size;
    bool in_context; /* resetting the device that created an object destroys it */
    struct gt_sim_handle *oldest_free, *newest_free;
    size_t free_count;
} gt_sim_handle_kind;

/* Returns a zeroed object. */
void *gt_sim_handle_open(gt_sim_handle_kind *kind);
bool gt_sim_handle_is_open(const gt_sim_handle_kind *kind, const void *object);
void gt_sim_handle_close(gt_sim_handle_kind *kind, void *object);
/* The device that was current when the object was created. */
int gt_sim_handle_device(const void *object);
/* Invalidates the handles of the device's context. */
void gt_sim_handles_reset(int device);
