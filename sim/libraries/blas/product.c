#include "product.h"

#include "core/report.h"

#include <complex.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TILE = 128, GROUP = 4 };

/* Column-major, and padded with zeros to whole groups. */
typedef struct {
    double a[TILE][TILE], b[TILE][TILE], sums[TILE][TILE];
} tiles;

/* Where a tile lies in its matrix. */
typedef struct {
    int64_t row, column;
    int rows, columns;
} window;

gt_sim_matrix gt_sim_matrix_of(const void *data, cudaDataType type, int64_t ld,
                               cublasOperation_t op)
{
    return (gt_sim_matrix){data, type, .row_stride = op == CUBLAS_OP_N ? 1 : ld,
                           .column_stride = op == CUBLAS_OP_N ? ld : 1,
                           .is_conjugate = op == CUBLAS_OP_C};
}

static gt_sim_matrix batch_member(gt_sim_matrix matrix, int64_t index)
{
    if (matrix.is_pointer_array) { /* and then it has no batch_stride */
        const void *const *pointer = (const void *const *)matrix.data + index;
        gt_sim_work_uses(pointer, sizeof *pointer, false);
        matrix.data = *pointer;
    }
    if (matrix.data)
        matrix.data = (const char *)matrix.data + (matrix.first + index * matrix.batch_stride) *
                                                      (int64_t)gt_sim_blas_size(matrix.type);
    return matrix;
}

static double element(const gt_sim_matrix *matrix, int64_t row, int64_t column)
{
    return gt_sim_blas_load(matrix->type, matrix->data,
                            row * matrix->row_stride + column * matrix->column_stride);
}

static int in_groups(int count)
{
    return (count + GROUP - 1) / GROUP * GROUP;
}

static int tile_part(int64_t size, int64_t from)
{
    return size - from < TILE ? (int)(size - from) : TILE;
}

static void load_tile(const gt_sim_matrix *matrix, window w, double tile[TILE][TILE])
{
    for (int j = 0; j < in_groups(w.columns); j++) {
        for (int i = 0; i < in_groups(w.rows); i++)
            tile[j][i] = i < w.rows && j < w.columns ? element(matrix, w.row + i, w.column + j) : 0;
    }
}

/* A group of sums small enough to stay in registers. */
static void multiply_group(tiles *t, int row, int column, int depth)
{
    double sums[GROUP][GROUP] = {{0}};
    for (int p = 0; p < depth; p++) {
#pragma GCC unroll 4
        for (int j = 0; j < GROUP; j++) {
#pragma GCC unroll 4
            for (int i = 0; i < GROUP; i++)
                sums[j][i] += t->a[p][row + i] * t->b[column + j][p];
        }
    }
    for (int j = 0; j < GROUP; j++) {
        for (int i = 0; i < GROUP; i++)
            t->sums[column + j][row + i] += sums[j][i];
    }
}

static void multiply_tile(const gt_sim_product *p, window w, tiles *t)
{
    for (int64_t from = 0; from < p->k; from += TILE) {
        int depth = tile_part(p->k, from);
        load_tile(&p->a, (window){w.row, from, w.rows, depth}, t->a);
        load_tile(&p->b, (window){from, w.column, depth, w.columns}, t->b);
        for (int i = 0; i < w.rows; i += GROUP) {
            for (int j = 0; j < w.columns; j += GROUP)
                multiply_group(t, i, j, depth);
        }
    }
}

static double activate(gt_sim_activation activation, double x)
{
    if (activation == GT_SIM_GELU)
        return x / 2 * (1 + tanh(sqrt(M_2_PI) * (x + 0.044715 * x * x * x)));
    return activation == GT_SIM_RELU && x < 0 ? 0 : x;
}

/* A matrix that is scaled by 0 is not read, so it may hold anything. */
static void compute_tile(const gt_sim_product *p, window w, tiles *t)
{
    double alpha = creal(gt_sim_blas_scalar_value(p->alpha));
    double beta = creal(gt_sim_blas_scalar_value(p->beta));
    memset(t->sums, 0, (size_t)in_groups(w.columns) * sizeof t->sums[0]);
    if (alpha != 0 && p->b_is_identity)
        load_tile(&p->a, w, t->sums);
    else if (alpha != 0)
        multiply_tile(p, w, t);
    for (int64_t j = w.column; j < w.column + w.columns; j++) {
        for (int64_t i = w.row; i < w.row + w.rows; i++) {
            double value = alpha * t->sums[j - w.column][i - w.row];
            value += beta != 0 ? beta * element(&p->c, i, j) : 0;
            value += p->bias.data ? element(&p->bias, i, 0) : 0;
            gt_sim_blas_store(p->d.type, (void *)p->d.data,
                              i * p->d.row_stride + j * p->d.column_stride,
                              activate(p->activation, value));
        }
    }
}

static double complex complex_element(const gt_sim_matrix *matrix, int64_t row, int64_t column)
{
    double complex value = gt_sim_blas_load_complex(
        matrix->type, matrix->data, row * matrix->row_stride + column * matrix->column_stride);
    return matrix->is_conjugate ? conj(value) : value;
}

static void compute_complex(const gt_sim_product *p)
{
    double complex alpha = gt_sim_blas_scalar_value(p->alpha);
    double complex beta = gt_sim_blas_scalar_value(p->beta);
    for (int64_t j = 0; j < p->n; j++) {
        for (int64_t i = 0; i < p->m; i++) {
            double complex sum = 0;
            for (int64_t at = 0; alpha != 0 && at < p->k; at++)
                sum += complex_element(&p->a, i, at) * complex_element(&p->b, at, j);
            sum = alpha * sum + (beta != 0 ? beta * complex_element(&p->c, i, j) : 0);
            gt_sim_blas_store_complex(p->d.type, (void *)p->d.data,
                                      i * p->d.row_stride + j * p->d.column_stride, sum);
        }
    }
}

/* Goes along whichever dimension is contiguous. */
static void declare_use(gt_sim_matrix matrix, int64_t rows, int64_t columns, bool is_write)
{
    bool by_rows = matrix.column_stride == 1 && matrix.row_stride != 1;
    int64_t step = by_rows ? matrix.row_stride : matrix.column_stride;
    int64_t size = (int64_t)gt_sim_blas_size(matrix.type);
    for (int64_t i = 0; matrix.data && i < (by_rows ? rows : columns); i++)
        gt_sim_blas_uses((const char *)matrix.data + i * step * size, matrix.type,
                         by_rows ? columns : rows, by_rows ? 1 : matrix.row_stride, is_write);
}

static void declare_uses(const gt_sim_product *p, bool reads_ab)
{
    if (reads_ab)
        declare_use(p->a, p->m, p->k, false);
    if (reads_ab && !p->b_is_identity)
        declare_use(p->b, p->k, p->n, false);
    if (gt_sim_blas_scalar_value(p->beta) != 0)
        declare_use(p->c, p->m, p->n, false);
    declare_use(p->bias, p->m, 1, false);
    declare_use(p->d, p->m, p->n, true);
}

static void compute(const gt_sim_product *p, tiles *t)
{
    bool reads_ab = p->k && gt_sim_blas_scalar_value(p->alpha) != 0;
    if (!gt_sim_blas_check_access(p->d.data) ||
        (reads_ab && (!gt_sim_blas_check_access(p->a.data) ||
                      (!p->b_is_identity && !gt_sim_blas_check_access(p->b.data)))))
        return;
    if (gt_sim_work_checks)
        declare_uses(p, reads_ab);
    if (gt_sim_blas_is_complex(p->d.type)) {
        compute_complex(p);
        return;
    }
    for (int64_t j = 0; j < p->n; j += TILE) {
        for (int64_t i = 0; i < p->m; i += TILE)
            compute_tile(p, (window){i, j, tile_part(p->m, i), tile_part(p->n, j)}, t);
    }
}

static void run(const void *data)
{
    const gt_sim_product *whole = data;
    gt_sim_work_uses(whole->workspace, whole->workspace_size, true);
    tiles *t = gt_sim_realloc(NULL, sizeof *t);
    for (int64_t i = 0; i < whole->batches && !gt_sim_sticky_error(); i++) {
        gt_sim_product one = *whole;
        one.a = batch_member(whole->a, i);
        one.b = batch_member(whole->b, i);
        one.c = batch_member(whole->c, i);
        one.d = batch_member(whole->d, i);
        compute(&one, t);
    }
    free(t);
}

cublasStatus_t gt_sim_product_submit(cudaStream_t stream, const gt_sim_product *product)
{
    if (!gt_sim_blas_size(product->a.type) || !gt_sim_blas_size(product->b.type) ||
        !gt_sim_blas_size(product->d.type))
        gt_sim_unsupported("cuBLAS on 8-bit floats or narrow complex numbers", NULL, 0);
    bool is_complex = gt_sim_blas_is_complex(product->d.type);
    if (is_complex != gt_sim_blas_is_complex(product->a.type) ||
        is_complex != gt_sim_blas_is_complex(product->b.type) ||
        (is_complex && (product->bias.data || product->activation)))
        return CUBLAS_STATUS_NOT_SUPPORTED;
    if (!product->m || !product->n)
        return CUBLAS_STATUS_SUCCESS;
    double per_element =
        product->b_is_identity ? 16 : 16 + (double)product->k * (is_complex ? 16 : 1);
    return gt_sim_blas_submit(stream, (gt_sim_call){run, product, .size = sizeof *product},
                              per_element * (double)product->m * (double)product->n *
                                  (double)product->batches);
}
