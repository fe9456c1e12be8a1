#include "product.h"

/* A block of each factor stays in the cache, and a group of sums in registers. */
enum { GROUP = 4, BLOCK_ROWS = 128, BLOCK_COLUMNS = 512, BLOCK_DEPTH = 128 };

/* The real or imaginary part of a matrix. */
typedef struct {
    gt_sim_matrix matrix;
    bool is_imaginary;
} plane;

static int64_t in_groups(int64_t count)
{
    return (count + GROUP - 1) / GROUP * GROUP;
}

static bool is_whole(const gt_sim_matrix *matrix)
{
    return matrix->below >= matrix->rows && matrix->above >= matrix->columns;
}

static bool is_plain(const gt_sim_matrix *matrix)
{
    return is_whole(matrix) && !gt_sim_type_is_complex(matrix->type);
}

static int64_t plain_index(const gt_sim_matrix *matrix, int64_t i, int64_t j)
{
    return matrix->first + i * matrix->row_stride + j * matrix->column_stride;
}

static double plain_element(const gt_sim_matrix *matrix, int64_t i, int64_t j)
{
    return gt_sim_load_real(matrix->type, matrix->data, plain_index(matrix, i, j));
}

/* Lays out some rows and columns by groups of rows, with zeros to fill the last group. */
static void pack(const plane *from, gt_sim_range rows, gt_sim_range columns, double *to)
{
    const gt_sim_matrix *m = &from->matrix;
    bool is_quick = is_plain(m);
    for (int64_t group = rows.start; group < rows.end; group += GROUP) {
        for (int64_t j = columns.start; j < columns.end; j++) {
            for (int64_t i = group; i < group + GROUP; i++) {
                if (i >= rows.end)
                    *to++ = 0;
                else if (is_quick)
                    *to++ = plain_element(m, i, j);
                else if (from->is_imaginary)
                    *to++ = cimag(gt_sim_matrix_get(m, i, j));
                else
                    *to++ = creal(gt_sim_matrix_get(m, i, j));
            }
        }
    }
}

/* Where one plane of the result lies, and the sign with which a product is added to it. */
typedef struct {
    double *data;
    int64_t row_stride, column_stride;
    double sign;
} target;

static void multiply_group(const double *a, const double *b, int64_t depth, target to)
{
    double sums[GROUP][GROUP] = {{0}};
    for (int64_t p = 0; p < depth; p++, a += GROUP, b += GROUP) {
#pragma GCC unroll 4
        for (int j = 0; j < GROUP; j++) {
#pragma GCC unroll 4
            for (int i = 0; i < GROUP; i++)
                sums[j][i] += a[i] * b[j];
        }
    }
    for (int j = 0; j < GROUP; j++) {
        for (int i = 0; i < GROUP; i++)
            to.data[i * to.row_stride + j * to.column_stride] += to.sign * sums[j][i];
    }
}

static void multiply_blocks(const double *a, gt_sim_range rows, const double *b,
                            gt_sim_range columns, int64_t depth, target to)
{
    for (int64_t j = columns.start; j < columns.end; j += GROUP) {
        for (int64_t i = rows.start; i < rows.end; i += GROUP) {
            target group = to;
            group.data += i * to.row_stride + j * to.column_stride;
            multiply_group(a + (i - rows.start) * depth, b + (j - columns.start) * depth, depth,
                           group);
        }
    }
}

static gt_sim_range block_at(int64_t start, int64_t size, int64_t end)
{
    return (gt_sim_range){start, gt_sim_min(start + size, end)};
}

/* `b` is the transpose of the second factor. */
static void multiply_planes(const plane *a, const plane *b, target to)
{
    int64_t m = a->matrix.rows, n = b->matrix.rows, k = a->matrix.columns;
    size_t line = (size_t)gt_sim_min(k, BLOCK_DEPTH) * sizeof(double);
    double *packed_a = gt_sim_scratch(gt_sim_min(in_groups(m), BLOCK_ROWS), line);
    double *packed_b = gt_sim_scratch(gt_sim_min(in_groups(n), BLOCK_COLUMNS), line);
    for (int64_t j = 0; j < n; j += BLOCK_COLUMNS) {
        for (int64_t p = 0; p < k; p += BLOCK_DEPTH) {
            gt_sim_range columns = block_at(j, BLOCK_COLUMNS, n),
                         depth = block_at(p, BLOCK_DEPTH, k);
            pack(b, columns, depth, packed_b);
            for (int64_t i = 0; i < m; i += BLOCK_ROWS) {
                gt_sim_range rows = block_at(i, BLOCK_ROWS, m);
                pack(a, rows, depth, packed_a);
                multiply_blocks(packed_a, rows, packed_b, columns, depth.end - p, to);
            }
        }
    }
}

static void multiply_dense(const gt_sim_matrix *a, const gt_sim_matrix *b,
                           const gt_sim_matrix *result)
{
    int64_t parts = gt_sim_type_is_complex(result->type) ? 2 : 1;
    for (int in_a = 0; in_a <= gt_sim_type_is_complex(a->type); in_a++) {
        for (int in_b = 0; in_b <= gt_sim_type_is_complex(b->type); in_b++)
            multiply_planes(&(plane){*a, in_a}, &(plane){gt_sim_matrix_under(1, *b), in_b},
                            (target){(double *)result->data + (in_a ^ in_b), parts,
                                     parts * result->column_stride, in_a && in_b ? -1 : 1});
    }
}

/* The columns in which a row may have anything but zeros. */
static gt_sim_range band_of(const gt_sim_matrix *matrix, int64_t row)
{
    int64_t widest = matrix->symmetry ? gt_sim_max(matrix->below, matrix->above) : 0;
    return (gt_sim_range){gt_sim_max(row - gt_sim_max(matrix->below, widest), 0),
                          gt_sim_min(row + gt_sim_max(matrix->above, widest) + 1, matrix->columns)};
}

/* Takes time only for the elements within both bands. */
static void multiply_banded(const gt_sim_matrix *a, const gt_sim_matrix *b,
                            const gt_sim_matrix *result)
{
    gt_sim_matrix transposed = gt_sim_matrix_under(1, *b);
    GT_SIM_EACH_STORED(i, j, result) {
        gt_sim_range in_a = band_of(a, i), in_b = band_of(&transposed, j);
        gt_sim_number sum = 0;
        for (int64_t p = gt_sim_max(in_a.start, in_b.start); p < gt_sim_min(in_a.end, in_b.end);
             p++)
            sum += gt_sim_matrix_get(a, i, p) * gt_sim_matrix_get(b, p, j);
        gt_sim_matrix_set(result, i, j, sum);
    }
}

static bool is_diagonal(const gt_sim_matrix *matrix)
{
    return !matrix->below && !matrix->above;
}

gt_sim_matrix gt_sim_multiply(const gt_sim_matrix *a, const gt_sim_matrix *b)
{
    gt_sim_matrix_reads(a);
    gt_sim_matrix_reads(b);
    bool is_complex = gt_sim_type_is_complex(a->type) || gt_sim_type_is_complex(b->type);
    gt_sim_matrix result = gt_sim_matrix_block(
        gt_sim_matrix_new(in_groups(a->rows), in_groups(b->columns), is_complex), 0, 0, a->rows,
        b->columns);
    if (is_diagonal(a) || is_diagonal(b) || (b->columns == 1 && !is_whole(a)))
        multiply_banded(a, b, &result);
    else
        multiply_dense(a, b, &result);
    return result;
}

gt_sim_matrix gt_sim_solve_triangular(const gt_sim_matrix *a, const gt_sim_matrix *b)
{
    gt_sim_matrix_reads(a);
    int64_t n = a->rows, count = b->columns;
    gt_sim_matrix x = gt_sim_matrix_under(1, gt_sim_matrix_new(count, n, true));
    gt_sim_matrix_assign(x, *b);
    for (int64_t step = 0; step < n; step++) {
        int64_t i = a->above ? n - 1 - step : step;
        gt_sim_number *row = (gt_sim_number *)x.data + i * count;
        gt_sim_range band = band_of(a, i);
        for (int64_t p = band.start; p < band.end; p++) {
            const gt_sim_number *known = (gt_sim_number *)x.data + p * count;
            gt_sim_number factor = gt_sim_matrix_get(a, i, p);
            for (int64_t j = 0; j < count && p != i; j++)
                row[j] -= factor * known[j];
        }
        gt_sim_number pivot = gt_sim_matrix_get(a, i, i);
        for (int64_t j = 0; j < count; j++)
            row[j] /= pivot;
    }
    return x;
}

/* The common case, without the cost of complex numbers and other forms. */
static void combine_plain(const gt_sim_matrix *d, double alpha, const gt_sim_matrix *x, double beta,
                          const gt_sim_matrix *c)
{
    for (int64_t j = 0; j < d->columns; j++) {
        for (int64_t i = 0; i < d->rows; i++) {
            double value = alpha != 0 ? alpha * plain_element(x, i, j) : 0;
            gt_sim_store_real(d->type, d->data, plain_index(d, i, j),
                              beta != 0 ? value + beta * plain_element(c, i, j) : value);
        }
    }
}

void gt_sim_combine(const gt_sim_matrix *d, gt_sim_number alpha, const gt_sim_matrix *x,
                    gt_sim_number beta, const gt_sim_matrix *c)
{
    if (alpha != 0)
        gt_sim_matrix_reads(x);
    if (beta != 0)
        gt_sim_matrix_reads(c);
    gt_sim_matrix_writes(d);
    if (is_plain(d) && (alpha == 0 || is_plain(x)) && (beta == 0 || is_plain(c))) {
        combine_plain(d, creal(alpha), x, creal(beta), c);
        return;
    }
    GT_SIM_EACH_STORED(i, j, d) {
        gt_sim_number value = alpha != 0 ? alpha * gt_sim_matrix_get(x, i, j) : 0;
        gt_sim_matrix_set(d, i, j, beta != 0 ? value + beta * gt_sim_matrix_get(c, i, j) : value);
    }
}
