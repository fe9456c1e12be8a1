#include "factor.h"

#include "common/product.h"
#include "lapack.h"
#include "operand.h"

#include <inttypes.h>

enum { ADJOINT = 2 };

static gt_sim_matrix unit_lower(gt_sim_matrix matrix)
{
    matrix.has_unit_diagonal = true;
    return gt_sim_matrix_triangle(matrix, false, GT_SIM_GENERAL);
}

static gt_sim_matrix upper(gt_sim_matrix matrix)
{
    return gt_sim_matrix_triangle(matrix, true, GT_SIM_GENERAL);
}

static gt_sim_matrix identity(int64_t order)
{
    return (gt_sim_matrix){.rows = order, .columns = order, .has_unit_diagonal = true};
}

static gt_sim_matrix solve(gt_sim_matrix triangle, gt_sim_matrix b)
{
    return gt_sim_solve_triangular(&triangle, &b);
}

/* The position of the first 0 on the diagonal, from 1, or 0. */
static int first_zero(const gt_sim_matrix *matrix)
{
    for (int64_t i = 0; i < gt_sim_min(matrix->rows, matrix->columns); i++) {
        if (gt_sim_matrix_get(matrix, i, i) == 0)
            return (int)i + 1;
    }
    return 0;
}

/* LAPACK has no LU without pivoting. */
static int eliminate(const gt_sim_matrix *a)
{
    for (int64_t k = 0; k < gt_sim_min(a->rows, a->columns); k++) {
        gt_sim_number pivot = gt_sim_matrix_get(a, k, k);
        for (int64_t i = k + 1; i < a->rows && pivot != 0; i++) {
            gt_sim_number factor = gt_sim_matrix_get(a, i, k) / pivot;
            gt_sim_matrix row = gt_sim_matrix_block(*a, i, k + 1, 1, a->columns - k - 1);
            gt_sim_matrix pivot_row = gt_sim_matrix_block(*a, k, k + 1, 1, row.columns);
            gt_sim_matrix_set(a, i, k, factor);
            gt_sim_combine(&row, -factor, &pivot_row, 1, &row);
        }
    }
    return first_zero(a);
}

int gt_sim_getrf(gt_sim_matrix a, gt_sim_matrix pivots)
{
    gt_sim_operand lu = gt_sim_operand_fetch(a);
    int *rows = gt_sim_scratch(pivots.rows, sizeof *rows);
    int info = pivots.data ? GT_SIM_LAPACK(lu.is_complex ? "zgetrf" : "dgetrf", &lu.m, &lu.n,
                                           lu.data, &lu.ld, rows)
                           : eliminate(&lu.view);
    gt_sim_matrix_assign(a, lu.view);
    if (pivots.data)
        gt_sim_matrix_assign(pivots, gt_sim_vector_of(NULL, rows, CUDA_R_32I, pivots.rows, 1));
    return info;
}

static void exchange_rows(const gt_sim_matrix *x, const gt_sim_matrix *pivots, bool backwards)
{
    if (!pivots->data)
        return;
    gt_sim_matrix_reads(pivots);
    for (int64_t step = 0; step < x->rows; step++) {
        int64_t i = backwards ? x->rows - 1 - step : step;
        int64_t other = (int64_t)creal(gt_sim_matrix_get(pivots, i, 0));
        if (other < 1 || other > x->rows)
            gt_sim_library_fault(
                "has %" PRId64 " as pivot %" PRId64 ", which is no row of its matrix", other, i);
        for (int64_t j = 0; j < x->columns; j++) {
            gt_sim_number kept = gt_sim_matrix_get(x, i, j);
            gt_sim_matrix_set(x, i, j, gt_sim_matrix_get(x, other - 1, j));
            gt_sim_matrix_set(x, other - 1, j, kept);
        }
    }
}

static gt_sim_matrix solve_lu(int op, gt_sim_matrix lu, gt_sim_matrix pivots, gt_sim_matrix b)
{
    gt_sim_matrix l = gt_sim_matrix_under(op, unit_lower(lu)),
                  u = gt_sim_matrix_under(op, upper(lu));
    gt_sim_matrix x = op ? solve(l, solve(u, b)) : gt_sim_matrix_fetch(b);
    exchange_rows(&x, &pivots, op);
    return op ? x : solve(u, solve(l, x));
}

void gt_sim_getrs(int op, gt_sim_matrix lu, gt_sim_matrix pivots, gt_sim_matrix b)
{
    gt_sim_matrix_assign(b, solve_lu(op, lu, pivots, b));
}

int gt_sim_getri(gt_sim_matrix lu, gt_sim_matrix pivots, gt_sim_matrix inverse)
{
    gt_sim_matrix x = solve_lu(0, lu, pivots, identity(lu.rows));
    int info = first_zero(&lu);
    gt_sim_matrix_assign(inverse, x);
    return info;
}

/* The L of A = L L', whichever triangle holds it. */
static gt_sim_matrix lower_factor(gt_sim_matrix a)
{
    return gt_sim_matrix_under(a.above ? ADJOINT : 0, a);
}

int gt_sim_potrf(gt_sim_matrix a)
{
    gt_sim_operand l = gt_sim_operand_fetch(lower_factor(a));
    int info = GT_SIM_LAPACK(l.is_complex ? "zpotrf" : "dpotrf", "L", &l.n, l.data, &l.ld);
    gt_sim_matrix_assign(lower_factor(a), l.view);
    return info;
}

static gt_sim_matrix solve_cholesky(gt_sim_matrix a, gt_sim_matrix b)
{
    gt_sim_matrix l = lower_factor(a);
    return solve(gt_sim_matrix_under(ADJOINT, l), solve(l, b));
}

void gt_sim_potrs(gt_sim_matrix a, gt_sim_matrix b)
{
    gt_sim_matrix_assign(b, solve_cholesky(a, b));
}

static int replace_unless_singular(gt_sim_matrix a, gt_sim_matrix inverse)
{
    int info = first_zero(&a);
    if (!info)
        gt_sim_matrix_assign(a, inverse);
    return info;
}

int gt_sim_potri(gt_sim_matrix a)
{
    return replace_unless_singular(a, solve_cholesky(a, identity(a.rows)));
}

int gt_sim_trtri(gt_sim_matrix a)
{
    return replace_unless_singular(a, solve(a, identity(a.rows)));
}

void gt_sim_geqrf(gt_sim_matrix a, gt_sim_matrix tau)
{
    gt_sim_operand qr = gt_sim_operand_fetch(a);
    gt_sim_matrix factors = gt_sim_matrix_new(tau.rows, 1, qr.is_complex);
    GT_SIM_LAPACK(qr.is_complex ? "zgeqrf" : "dgeqrf", &qr.m, &qr.n, qr.data, &qr.ld, factors.data,
                  qr.work, &qr.work_size);
    gt_sim_matrix_assign(a, qr.view);
    gt_sim_matrix_assign(tau, factors);
}

void gt_sim_orgqr(gt_sim_matrix a, gt_sim_matrix tau)
{
    gt_sim_operand q =
        gt_sim_operand_from(gt_sim_matrix_new(a.rows, a.columns, gt_sim_type_is_complex(a.type)));
    gt_sim_operand factors = gt_sim_operand_fetch(tau);
    gt_sim_matrix_assign(gt_sim_matrix_block(q.view, 0, 0, a.rows, tau.rows),
                         unit_lower(gt_sim_matrix_block(a, 0, 0, a.rows, tau.rows)));
    GT_SIM_LAPACK(q.is_complex ? "zungqr" : "dorgqr", &q.m, &q.n, &factors.m, q.data, &q.ld,
                  factors.data, q.work, &q.work_size);
    gt_sim_matrix_assign(a, q.view);
}

void gt_sim_ormqr(bool from_left, bool transposes, gt_sim_matrix reflectors, gt_sim_matrix tau,
                  gt_sim_matrix c)
{
    gt_sim_operand q = gt_sim_operand_fetch(unit_lower(reflectors)), x = gt_sim_operand_fetch(c);
    const char *op = !transposes ? "N" : x.is_complex ? "C" : "T";
    GT_SIM_LAPACK(x.is_complex ? "zunmqr" : "dormqr", from_left ? "L" : "R", op, &x.m, &x.n, &q.n,
                  q.data, &q.ld, gt_sim_matrix_fetch(tau).data, x.data, &x.ld, x.work,
                  &x.work_size);
    gt_sim_matrix_assign(c, x.view);
}

int gt_sim_gels(gt_sim_matrix a, gt_sim_matrix b)
{
    gt_sim_matrix tau = gt_sim_matrix_new(a.columns, 1, gt_sim_type_is_complex(a.type));
    gt_sim_matrix r = upper(gt_sim_matrix_block(a, 0, 0, a.columns, a.columns));
    gt_sim_matrix x = gt_sim_matrix_block(b, 0, 0, a.columns, b.columns);
    gt_sim_geqrf(a, tau);
    gt_sim_ormqr(true, true, a, tau, b);
    gt_sim_matrix_assign(x, solve(r, x));
    return first_zero(&r);
}
