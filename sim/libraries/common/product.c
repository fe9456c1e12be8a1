#include "product.h"

#include "lapack/lapack.h"

/* The factors are converted to doubles a block at a time. */
enum { BLOCK = 1024, BLOCK_DEPTH = 256 };

/* The real or imaginary part of a matrix. */
typedef struct {
    gt_sim_matrix matrix;
    bool is_imaginary;
} plane;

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

/* Column-major, with no gaps. */
static void convert(const plane *from, gt_sim_range rows, gt_sim_range columns, double *to)
{
    const gt_sim_matrix *m = &from->matrix;
    bool is_quick = is_plain(m);
    for (int64_t j = columns.start; j < columns.end; j++) {
        for (int64_t i = rows.start; i < rows.end; i++) {
            if (is_quick)
                *to++ = plain_element(m, i, j);
            else if (from->is_imaginary)
                *to++ = cimag(gt_sim_matrix_get(m, i, j));
            else
                *to++ = creal(gt_sim_matrix_get(m, i, j));
        }
    }
}

static gt_sim_range block_at(int64_t start, int64_t size, int64_t end)
{
    return (gt_sim_range){start, gt_sim_min(start + size, end)};
}

/* C += A B, for blocks that have no gaps. */
static void add_product(int m, int n, int k, const double *a, const double *b, double *restrict c)
{
    static const double one = 1;
    if (gt_sim_lapack_has("dgemm")) {
        GT_SIM_BLAS("dgemm", "N", "N", &m, &n, &k, &one, a, &m, b, &k, &one, c, &m);
        return;
    }
    for (int j = 0; j < n; j++, b += k, c += m) {
        for (int p = 0; p < k; p++) {
            for (int i = 0; i < m; i++)
                c[i] += a[p * m + i] * b[p];
        }
    }
}

/* Adds the product of two planes to the real or imaginary part of `result`. */
static void multiply_planes(const plane *a, const plane *b, const gt_sim_matrix *result)
{
    int64_t m = result->rows, n = result->columns, k = a->matrix.columns;
    int64_t parts = gt_sim_type_is_complex(result->type) ? 2 : 1;
    int64_t height = gt_sim_min(m, BLOCK), width = gt_sim_min(n, BLOCK),
            depth = gt_sim_min(k, BLOCK_DEPTH);
    double *left = gt_sim_scratch(height * depth, sizeof *left);
    double *right = gt_sim_scratch(depth * width, sizeof *right);
    double *sums = gt_sim_scratch(height * width, sizeof *sums);
    double *to = (double *)result->data + (a->is_imaginary ^ b->is_imaginary);
    double sign = a->is_imaginary && b->is_imaginary ? -1 : 1;
    for (int64_t j = 0; j < n; j += BLOCK) {
        for (int64_t i = 0; i < m; i += BLOCK) {
            gt_sim_range rows = block_at(i, BLOCK, m), columns = block_at(j, BLOCK, n);
            for (int64_t p = 0; p < k; p += BLOCK_DEPTH) {
                gt_sim_range terms = block_at(p, BLOCK_DEPTH, k);
                convert(a, rows, terms, left);
                convert(b, terms, columns, right);
                add_product((int)(rows.end - i), (int)(columns.end - j), (int)(terms.end - p), left,
                            right, sums);
            }
            double *sum = sums;
            for (int64_t column = j; column < columns.end; column++) {
                for (int64_t row = i; row < rows.end; row++, *sum++ = 0)
                    to[(column * m + row) * parts] += sign * *sum;
            }
        }
    }
}

static void multiply_dense(const gt_sim_matrix *a, const gt_sim_matrix *b,
                           const gt_sim_matrix *result)
{
    for (int in_a = 0; in_a <= gt_sim_type_is_complex(a->type); in_a++) {
        for (int in_b = 0; in_b <= gt_sim_type_is_complex(b->type); in_b++)
            multiply_planes(&(plane){*a, in_a}, &(plane){*b, in_b}, result);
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
    gt_sim_matrix result = gt_sim_matrix_new(a->rows, b->columns, is_complex);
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
