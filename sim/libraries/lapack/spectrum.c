#include "spectrum.h"

#include "lapack.h"
#include "operand.h"

#include <math.h>

/* The reference LAPACK ends the process, with status 0, if it has to scale such a matrix. */
static bool is_finite(const gt_sim_matrix *a)
{
    GT_SIM_EACH_STORED(i, j, a) {
        if (!isfinite(cabs(gt_sim_matrix_get(a, i, j))))
            return false;
    }
    return true;
}

static gt_sim_spectrum failed(gt_sim_spectrum s)
{
    GT_SIM_EACH_STORED(i, j, &s.values)
        gt_sim_matrix_set(&s.values, i, j, NAN);
    s.info = 1;
    return s;
}

static double *real_work(const gt_sim_operand *a)
{
    return gt_sim_scratch(5 * (int64_t)a->n + 1, sizeof(double));
}

static const char *job_of(bool wants_vectors)
{
    return wants_vectors ? "V" : "N";
}

gt_sim_spectrum gt_sim_syev(gt_sim_matrix a, bool wants_vectors)
{
    gt_sim_operand x = gt_sim_operand_fetch(a);
    gt_sim_spectrum s = {.values = gt_sim_matrix_new(x.n, 1, false), .right = x.view};
    const char *job = job_of(wants_vectors);
    if (!is_finite(&x.view))
        return failed(s);
    if (x.is_complex)
        s.info = GT_SIM_LAPACK("zheev", job, "L", &x.n, x.data, &x.ld, s.values.data, x.work,
                               &x.work_size, real_work(&x));
    else
        s.info = GT_SIM_LAPACK("dsyev", job, "L", &x.n, x.data, &x.ld, s.values.data, x.work,
                               &x.work_size);
    return s;
}

gt_sim_spectrum gt_sim_sygv(int problem, gt_sim_matrix a, gt_sim_matrix b, bool wants_vectors)
{
    gt_sim_operand x = gt_sim_operand_fetch(a), y = gt_sim_operand_fetch(b);
    gt_sim_spectrum s = {.values = gt_sim_matrix_new(x.n, 1, false), .right = x.view};
    const char *job = job_of(wants_vectors), *uplo = b.above ? "U" : "L";
    if (!is_finite(&x.view) || !is_finite(&y.view))
        return failed(s);
    if (x.is_complex)
        s.info = GT_SIM_LAPACK("zhegv", &problem, job, uplo, &x.n, x.data, &x.ld, y.data, &y.ld,
                               s.values.data, x.work, &x.work_size, real_work(&x));
    else
        s.info = GT_SIM_LAPACK("dsygv", &problem, job, uplo, &x.n, x.data, &x.ld, y.data, &y.ld,
                               s.values.data, x.work, &x.work_size);
    gt_sim_matrix_assign(b, y.view);
    return s;
}

gt_sim_spectrum gt_sim_geev(gt_sim_matrix a, bool wants_left, bool wants_right)
{
    gt_sim_operand x = gt_sim_operand_fetch(a);
    gt_sim_spectrum s = {0, gt_sim_matrix_new(x.n, 1, true),
                         gt_sim_matrix_new(x.n, x.n, x.is_complex),
                         gt_sim_matrix_new(x.n, x.n, x.is_complex)};
    const char *left = job_of(wants_left), *right = job_of(wants_right);
    double *parts = real_work(&x);
    if (!is_finite(&x.view))
        return failed(s);
    if (x.is_complex) {
        s.info =
            GT_SIM_LAPACK("zgeev", left, right, &x.n, x.data, &x.ld, s.values.data, s.left.data,
                          &x.ld, s.right.data, &x.ld, x.work, &x.work_size, parts);
        return s;
    }
    s.info = GT_SIM_LAPACK("dgeev", left, right, &x.n, x.data, &x.ld, parts, parts + x.n,
                           s.left.data, &x.ld, s.right.data, &x.ld, x.work, &x.work_size);
    for (int i = 0; i < x.n; i++)
        gt_sim_matrix_set(&s.values, i, 0, parts[i] + I * parts[x.n + i]);
    return s;
}

gt_sim_spectrum gt_sim_gesvd(gt_sim_matrix a, int64_t left_count, int64_t right_count)
{
    gt_sim_operand x = gt_sim_operand_fetch(a);
    int64_t rank = gt_sim_min(x.m, x.n);
    gt_sim_operand u = gt_sim_operand_from(gt_sim_matrix_new(x.m,
                                                             left_count > rank ? x.m
                                                             : left_count      ? rank
                                                                               : 0,
                                                             x.is_complex));
    gt_sim_operand vt = gt_sim_operand_from(gt_sim_matrix_new(right_count > rank ? x.n
                                                              : right_count      ? rank
                                                                                 : 0,
                                                              x.n, x.is_complex));
    gt_sim_spectrum s = {0, gt_sim_matrix_new(rank, 1, false), u.view,
                         gt_sim_matrix_under(2, vt.view)};
    const char *left = u.n > rank ? "A"
                       : u.n      ? "S"
                                  : "N",
               *right = vt.m > rank ? "A"
                        : vt.m      ? "S"
                                    : "N";
    if (!is_finite(&x.view))
        return failed(s);
    if (x.is_complex)
        s.info = GT_SIM_LAPACK("zgesvd", left, right, &x.m, &x.n, x.data, &x.ld, s.values.data,
                               u.data, &u.ld, vt.data, &vt.ld, x.work, &x.work_size, real_work(&x));
    else
        s.info = GT_SIM_LAPACK("dgesvd", left, right, &x.m, &x.n, x.data, &x.ld, s.values.data,
                               u.data, &u.ld, vt.data, &vt.ld, x.work, &x.work_size);
    return s;
}
