/* A sparse A has half of its elements, and four bits of metadata for each two units of them that
 * say where among four they belong. A unit is 16 bits, or a byte for narrower types. */
#pragma once

#include "fragments.h"

typedef struct {
    bool is_sparse, is_ordered;
    unsigned selector; /* of the lanes that have the metadata */
} gt_ptx_sparsity;

/* Reads the two operands at `terms`, and adds the metadata to the statement's sources. */
gt_ptx_sparsity gt_ptx_take_metadata(gt_ptx_lowering *l, const gt_ptx_product *p,
                                     const gt_ptx_term *terms);
/* Makes the fragments' A dense, in `tiles`, which has room for GT_PTX_MAX_A. */
void gt_ptx_make_dense(gt_ptx_warp *warp, const gt_ptx_product *p, gt_ptx_sparsity sparsity,
                       const gt_ptx_lanes *metadata, gt_ptx_fragments *f, gt_ptx_lanes *tiles);
