/* A product of matrices by one warp, D = A * B + C, in tiles of 8 rows. Lane 4g + t has a part of
 * row g of each tile, where the rows of B are its columns:
 *
 *   - a tile of A or B is one register, of which that lane has word t of the row's four;
 *   - a tile of C or D has 8 columns, of which that lane has 2t and 2t + 1. They fill one register
 *     if they are halves, and two otherwise. */
#pragma once

#include "lanes.h"

/* X(CONSTANT, name, bits) */
#define GT_PTX_ELEMENTS(X)                                                                         \
    X(F16, "f16", 16)                                                                              \
    X(BF16, "bf16", 16)                                                                            \
    X(TF32, "tf32", 32)                                                                            \
    X(F32, "f32", 32)                                                                              \
    X(F64, "f64", 64)                                                                              \
    X(E4M3, "e4m3", 8)                                                                             \
    X(E5M2, "e5m2", 8)                                                                             \
    X(S32, "s32", 32)                                                                              \
    X(S8, "s8", 8)                                                                                 \
    X(U8, "u8", 8)                                                                                 \
    X(S4, "s4", 4)                                                                                 \
    X(U4, "u4", 4)                                                                                 \
    X(B1, "b1", 1)

typedef enum {
#define X(constant, ...) GT_PTX_OF_##constant,
    GT_PTX_ELEMENTS(X)
#undef X
} gt_ptx_element;

enum {
    GT_PTX_TILE = 8,         /* rows */
    GT_PTX_TILE_BYTES = 16,  /* in a row of A or B */
    GT_PTX_MAX_DEPTH = 4,    /* tiles along K */
    GT_PTX_MAX_COLUMNS = 32, /* tiles along N */
    GT_PTX_MAX_A = 8,        /* registers */
    GT_PTX_MAX_B = GT_PTX_MAX_DEPTH * GT_PTX_MAX_COLUMNS,
    GT_PTX_MAX_SUMS = 4 * GT_PTX_MAX_COLUMNS,
};

typedef struct {
    unsigned rows, columns, depth; /* in tiles */
    gt_ptx_element a, b, c, d;
    bool negates, saturates;
    bool counts_differences; /* of single bits, where it would count the ones in both */
} gt_ptx_product;

/* The registers, in the order of PTX's operands. None of D is one of the others. */
typedef struct {
    const gt_ptx_lanes *a[GT_PTX_MAX_A], *b[GT_PTX_MAX_B], *c[GT_PTX_MAX_SUMS];
    gt_ptx_lanes *d[GT_PTX_MAX_SUMS];
} gt_ptx_fragments;

typedef void gt_ptx_multiplier(const gt_ptx_product *product, const gt_ptx_fragments *fragments);

static inline unsigned gt_ptx_element_bits(gt_ptx_element element)
{
#define X(constant, name, bits) bits,
    static const uint8_t sizes[] = {GT_PTX_ELEMENTS(X)};
#undef X
    return sizes[element];
}

/* The place of a tile of A, C or D among all `rows` by `width` of them. Rows go in pairs. */
static inline unsigned gt_ptx_tile_number(unsigned rows, unsigned width, unsigned row,
                                          unsigned column)
{
    return rows == 1 ? column : (row / 2 * width + column) * 2 + row % 2;
}

static inline unsigned gt_ptx_registers_in_sum_tile(gt_ptx_element element)
{
    return element == GT_PTX_OF_F16 ? 1 : 2;
}
