/* wmma's fragments. PTX leaves their layout open; here it is that of mma. */
#pragma once

#include "fragments.h"

/* A and B have this many whatever their shape, and so hold halves more than once. */
enum { GT_PTX_WMMA_HALF_REGISTERS = 8 };

/* For a matrix of `element`, which may be a factor or a sum. */
bool gt_ptx_is_shape_of_wmma(const gt_ptx_matrix_opcode *opcode, gt_ptx_element element);
