/* Which bytes of a tensor a tensor copy moves. */
#pragma once

#include "runtime/tensor_map.h"

typedef struct {
    uint64_t address;      /* generic */
    uint32_t offset, size; /* within the box, or whatever else is copied */
} gt_ptx_span;

typedef struct {
    int32_t start[GT_SIM_MAX_TENSOR_RANK];
    uint16_t offsets[GT_SIM_MAX_TENSOR_RANK - 2]; /* of a filter's tap, for im2col */
} gt_ptx_box_place;

/* Rows of the box, each along the tensor's first dimension. */
uint64_t gt_ptx_box_rows(const gt_sim_tensor_map *map);
/* The parts of the rows that lie within the tensor, in order. `spans` has room for one of each.
 * Returns how many there are. */
unsigned gt_ptx_box_spans(const gt_sim_tensor_map *map, const gt_ptx_box_place *place,
                          gt_ptx_span *spans);
