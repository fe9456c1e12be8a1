/* The objects behind the API's handles. Their memory is never given back, and is used again only
 * much later, so that a call with a destroyed handle gets an error. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* One kind of object. Give `size`, and leave the rest zeroed. */
typedef struct {
    size_t size;
    struct gt_sim_handle *oldest_free, *newest_free;
    size_t free_count;
} gt_sim_handle_kind;

/* Zeroed. */
void *gt_sim_handle_open(gt_sim_handle_kind *kind);
bool gt_sim_handle_is_open(const gt_sim_handle_kind *kind, const void *object);
void gt_sim_handle_close(gt_sim_handle_kind *kind, void *object);
