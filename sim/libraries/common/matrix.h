/* A view of a dense matrix or vector, in any of the forms in which BLAS stores one. Strides are in
 * elements, so a transposed, row-major or banded matrix is just another view. */
#pragma once

#include "call.h"
#include "elements.h"

typedef enum { GT_SIM_GENERAL, GT_SIM_SYMMETRIC, GT_SIM_HERMITIAN } gt_sim_symmetry;
typedef enum { GT_SIM_UNPACKED, GT_SIM_PACKED_COLUMNS, GT_SIM_PACKED_ROWS } gt_sim_packing;

typedef struct {
    const char *name; /* of the parameter; NULL for the simulator's own memory */
    void *data;
    cudaDataType type;
    int64_t rows, columns;
    int64_t first, row_stride, column_stride; /* `first` is the index of row 0, column 0 */
    /* How many diagonals are stored below and above the main one. The other elements are 0, or
     * mirror those that are stored. */
    int64_t below, above;
    gt_sim_symmetry symmetry;
    gt_sim_packing packing; /* of a triangle, which then has no strides */
    bool has_unit_diagonal, is_conjugate;
    int64_t batch_stride;
    bool is_pointer_array; /* `data` has a pointer for each member of a batch */
} gt_sim_matrix;

/* Column-major, and stored whole. */
gt_sim_matrix gt_sim_matrix_of(const char *name, const void *data, cudaDataType type, int64_t rows,
                               int64_t columns, int64_t ld);
/* One column. With a negative increment it starts at its far end. */
gt_sim_matrix gt_sim_vector_of(const char *name, const void *data, cudaDataType type, int64_t count,
                               int64_t increment);
/* `op` is 0, 1 or 2 for none, the transpose and the conjugate transpose, as in every library. */
gt_sim_matrix gt_sim_matrix_under(int op, gt_sim_matrix matrix);
/* The view of a matrix that has this many rows and columns once `op` is applied. */
gt_sim_matrix gt_sim_operand_of(const char *name, const void *data, cudaDataType type, int op,
                                int64_t rows, int64_t columns, int64_t ld);
gt_sim_matrix gt_sim_matrix_triangle(gt_sim_matrix matrix, bool is_upper, gt_sim_symmetry symmetry);
/* Of a matrix that is stored whole. */
gt_sim_matrix gt_sim_matrix_block(gt_sim_matrix matrix, int64_t row, int64_t column, int64_t rows,
                                  int64_t columns);

/* A range of indices, without `end`. */
typedef struct {
    int64_t start, end;
} gt_sim_range;

gt_sim_range gt_sim_matrix_stored_rows(const gt_sim_matrix *matrix, int64_t column);

/* Loops over the stored elements of a view, by columns. */
#define GT_SIM_EACH_STORED(i, j, matrix)                                                           \
    for (int64_t j = 0; j < (matrix)->columns; j++)                                                \
        for (int64_t i = gt_sim_matrix_stored_rows(matrix, j).start,                               \
                     i##_end = gt_sim_matrix_stored_rows(matrix, j).end;                           \
             i < i##_end; i++)

/* The rest is for a running call. */

gt_sim_matrix gt_sim_matrix_member(gt_sim_matrix batch, int64_t index);
/* Declares no use, but faults unless all of it lies in one allocation. */
void gt_sim_matrix_spans(const gt_sim_matrix *matrix);
/* Declare a use of the stored elements. */
void gt_sim_matrix_reads(const gt_sim_matrix *matrix);
void gt_sim_matrix_writes(const gt_sim_matrix *matrix);

/* Any element may be read, but only a stored one set. Neither declares its use. */
gt_sim_number gt_sim_matrix_get(const gt_sim_matrix *matrix, int64_t row, int64_t column);
void gt_sim_matrix_set(const gt_sim_matrix *matrix, int64_t row, int64_t column,
                       gt_sim_number value);

/* Zeros in scratch memory: column-major doubles, or complex ones, with no gaps. */
gt_sim_matrix gt_sim_matrix_new(int64_t rows, int64_t columns, bool is_complex);
/* Such a copy of a view. */
gt_sim_matrix gt_sim_matrix_fetch(gt_sim_matrix from);
/* Sets the stored elements of `to`. Both declare their uses. */
void gt_sim_matrix_assign(gt_sim_matrix to, gt_sim_matrix from);
/* Declares and makes a write of one element of an array. */
void gt_sim_array_put(const char *name, void *array, cudaDataType type, int64_t index,
                      gt_sim_number value);
/* Copies bits between views of one type and shape, so that `to` is as initialised as `from`. */
void gt_sim_matrix_copy(const gt_sim_matrix *to, const gt_sim_matrix *from);
