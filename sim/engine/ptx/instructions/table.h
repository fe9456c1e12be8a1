/* The table that defines the instructions. Each family of rows is a file of this folder. */
#pragma once

#include "lower/operands.h"

/* Each ends with a row that has no name. Of the rows that match an opcode, the first counts. */
/* clang-format off */
#define GT_PTX_FAMILIES(X) \
    X(integer) X(bit) X(float) X(comparison) X(conversion) X(video) X(data) X(atomic) X(warp) \
    X(cluster) X(mbarrier) X(copy) X(bulk) X(tensor) X(tile) X(mma) X(wmma) X(wgmma) X(control) \
    X(texture) X(mark)
/* clang-format on */

#define X(family) extern const gt_ptx_form gt_ptx_##family##_forms[];
GT_PTX_FAMILIES(X)
#undef X
#define X(family) GT_PTX_FAMILY_OF_##family,
enum { GT_PTX_FAMILIES(X) GT_PTX_FAMILY_COUNT };
#undef X
extern const gt_ptx_form *const gt_ptx_families[GT_PTX_FAMILY_COUNT];

/* The result is kept in the opcode, and lasts as long as `pool`. */
const gt_ptx_meaning *gt_ptx_meaning_of(gt_ptx_opcode *opcode, gt_ptx_pool *pool);

/* Shorthands for expanders, whose parameter is `l`. */
#define DO(operation, ...) GT_PTX_DO(l->b, GT_PTX_OP_##operation, __VA_ARGS__)
#define WORD(value) gt_ptx_word(l->b, value)
#define DWORD(value) gt_ptx_constant(l->b, GT_PTX_DWORD, value)
#define IS_WIDE (gt_ptx_bits(l->is.type) == 64)
/* The 32-bit or the 64-bit operation, and a constant, as the first type says. */
#define SIZED(operation, ...)                                                                      \
    GT_PTX_DO(l->b, IS_WIDE ? GT_PTX_OP_##operation##64 : GT_PTX_OP_##operation##32, __VA_ARGS__)
#define NUMBER(value) gt_ptx_constant(l->b, gt_ptx_width_of(l->is.type), value)

/* Parts of rows. */
#define GT_PTX_SCOPES "cta|cluster|gpu|sys"
#define GT_PTX_SHARED_SPACES "shared|shared::cta|shared::cluster"
