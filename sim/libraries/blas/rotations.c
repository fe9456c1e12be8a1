/* rotg and rotmg, which construct Givens rotations. */
#include "context.h"

#include <math.h>

static gt_sim_number take(const gt_sim_matrix *number)
{
    gt_sim_matrix_reads(number);
    return gt_sim_matrix_get(number, 0, 0);
}

static void put(const gt_sim_matrix *array, int index, gt_sim_number value)
{
    gt_sim_array_put(array->name, array->data, array->type, index, value);
}

typedef struct {
    gt_sim_matrix a, b, c, s;
} givens_job;

static void make_real_rotation(const void *data)
{
    const givens_job *job = data;
    double a = creal(take(&job->a)), b = creal(take(&job->b));
    double r = copysign(hypot(a, b), fabs(a) > fabs(b) ? a : b);
    double c = r != 0 ? a / r : 1, s = r != 0 ? b / r : 0;
    put(&job->a, 0, r);
    put(&job->b, 0, r == 0 || fabs(a) > fabs(b) ? s : c != 0 ? 1 / c : 1);
    put(&job->c, 0, c);
    put(&job->s, 0, s);
}

static void make_complex_rotation(const void *data)
{
    const givens_job *job = data;
    gt_sim_number a = take(&job->a), b = take(&job->b);
    double norm = hypot(cabs(a), cabs(b));
    put(&job->a, 0, a != 0 ? a / cabs(a) * norm : b);
    put(&job->c, 0, a != 0 ? cabs(a) / norm : 0);
    put(&job->s, 0, a != 0 ? a / cabs(a) * conj(b) / norm : 1);
}

cublasStatus_t gt_sim_blas_rotg(gt_sim_blas_arguments *c)
{
    GT_SIM_BLAS_BEGIN(c, c->x && c->y && c->alpha && c->beta);
    givens_job job = {gt_sim_blas_result(c, "a", c->x, c->type, 1),
                      gt_sim_blas_result(c, "b", c->y, c->type, 1),
                      gt_sim_blas_result(c, "c", c->alpha, gt_sim_type_part(c->type), 1),
                      gt_sim_blas_result(c, "s", c->beta, c->type, 1)};
    bool is_complex = gt_sim_type_is_complex(c->type);
    return gt_sim_blas_submit(
        c,
        (gt_sim_library_call){NULL, is_complex ? make_complex_rotation : make_real_rotation, &job,
                              sizeof job, 1},
        true);
}

typedef struct {
    gt_sim_matrix d1, d2, x1, y1, param;
} modified_job;

/* The matrix h, by columns, that takes (x1, y1) to (x1', 0) under the weights d. */
typedef struct {
    double flag, h[4], d[2], x1;
} modified_rotation;

static modified_rotation unscaled_rotation(double d1, double d2, double x1, double y1)
{
    double first = d1 * x1 * x1, second = d2 * y1 * y1;
    if (d1 >= 0 && fabs(first) > fabs(second)) {
        double growth = 1 + second / first;
        return (modified_rotation){
            0, {1, -y1 / x1, d2 * y1 / (d1 * x1), 1}, {d1 / growth, d2 / growth}, x1 * growth};
    }
    if (d1 < 0 || second < 0)
        return (modified_rotation){.flag = -1};
    double growth = 1 + first / second;
    return (modified_rotation){
        1, {d1 * x1 / (d2 * y1), -1, 1, x1 / y1}, {d2 / growth, d1 / growth}, y1 * growth};
}

/* Keeps the weights within the range that BLAS prescribes. */
static void rescale(modified_rotation *r)
{
    const double step = 4096, most = step * step;
    for (int row = 0; row < 2; row++) {
        while (r->d[row] != 0 && isfinite(r->d[row]) &&
               (fabs(r->d[row]) <= 1 / most || fabs(r->d[row]) >= most)) {
            double factor = fabs(r->d[row]) < 1 ? 1 / step : step;
            r->flag = -1;
            r->d[row] /= factor * factor;
            r->h[row] *= factor;
            r->h[row + 2] *= factor;
            r->x1 *= row ? 1 : factor;
        }
    }
}

static void make_modified_rotation(const void *data)
{
    const modified_job *job = data;
    double d1 = creal(take(&job->d1)), d2 = creal(take(&job->d2));
    double x1 = creal(take(&job->x1)), y1 = creal(take(&job->y1));
    if (d1 >= 0 && d2 * y1 == 0) {
        put(&job->param, 0, -2);
        return;
    }
    modified_rotation r = unscaled_rotation(d1, d2, x1, y1);
    rescale(&r);
    put(&job->d1, 0, r.d[0]);
    put(&job->d2, 0, r.d[1]);
    put(&job->x1, 0, r.x1);
    put(&job->param, 0, r.flag);
    for (int i = 0; i < 4; i++) {
        bool is_implied = r.flag == (i == 0 || i == 3 ? 0 : 1);
        if (!is_implied)
            put(&job->param, i + 1, r.h[i]);
    }
}

cublasStatus_t gt_sim_blas_rotmg(gt_sim_blas_arguments *c)
{
    GT_SIM_BLAS_BEGIN(c, c->d1 && c->d2 && c->x && c->y && c->param);
    modified_job job = {gt_sim_blas_result(c, "d1", c->d1, c->type, 1),
                        gt_sim_blas_result(c, "d2", c->d2, c->type, 1),
                        gt_sim_blas_result(c, "x1", c->x, c->type, 1),
                        gt_sim_blas_result(c, "y1", c->y, c->type, 1),
                        gt_sim_blas_result(c, "param", c->param, c->type, 5)};
    return gt_sim_blas_submit(
        c, (gt_sim_library_call){NULL, make_modified_rotation, &job, sizeof job, 1}, true);
}
