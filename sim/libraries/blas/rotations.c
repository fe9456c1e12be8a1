/* rotg and rotmg, which construct Givens rotations. */
#include "context.h"

#include <math.h>

typedef struct {
    cudaDataType type;
    void *a, *b, *c, *s;
} givens_work;

static void declare_writes(cudaDataType type, const void *const *scalars, int count)
{
    for (int i = 0; i < count; i++)
        gt_sim_blas_uses(scalars[i], type, 1, 1, true);
}

static void make_rotation(const void *data)
{
    const givens_work *w = data;
    declare_writes(w->type, (const void *[]){w->a, w->b, w->c, w->s}, 4);
    double a = gt_sim_blas_load(w->type, w->a, 0), b = gt_sim_blas_load(w->type, w->b, 0);
    double r = copysign(hypot(a, b), fabs(a) > fabs(b) ? a : b);
    double c = r != 0 ? a / r : 1, s = r != 0 ? b / r : 0;
    gt_sim_blas_store(w->type, w->a, 0, r);
    gt_sim_blas_store(w->type, w->b, 0, r == 0 || fabs(a) > fabs(b) ? s : c != 0 ? 1 / c : 1);
    gt_sim_blas_store(w->type, w->c, 0, c);
    gt_sim_blas_store(w->type, w->s, 0, s);
}

typedef struct {
    cudaDataType type;
    void *d1, *d2, *x1;
    const void *y1;
    void *param;
} modified_work;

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
    const modified_work *w = data;
    declare_writes(w->type, (const void *[]){w->d1, w->d2, w->x1}, 3);
    gt_sim_blas_uses(w->y1, w->type, 1, 1, false);
    gt_sim_blas_uses(w->param, w->type, 5, 1, true);
    double d1 = gt_sim_blas_load(w->type, w->d1, 0), d2 = gt_sim_blas_load(w->type, w->d2, 0);
    double x1 = gt_sim_blas_load(w->type, w->x1, 0), y1 = gt_sim_blas_load(w->type, w->y1, 0);
    if (d1 >= 0 && d2 * y1 == 0) {
        gt_sim_blas_store(w->type, w->param, 0, -2);
        return;
    }
    modified_rotation r = unscaled_rotation(d1, d2, x1, y1);
    rescale(&r);
    gt_sim_blas_store(w->type, w->d1, 0, r.d[0]);
    gt_sim_blas_store(w->type, w->d2, 0, r.d[1]);
    gt_sim_blas_store(w->type, w->x1, 0, r.x1);
    gt_sim_blas_store(w->type, w->param, 0, r.flag);
    for (int i = 0; i < 4; i++) {
        bool is_implied = r.flag == (i == 0 || i == 3 ? 0 : 1);
        if (!is_implied)
            gt_sim_blas_store(w->type, w->param, i + 1, r.h[i]);
    }
}

#define DEFINE_ROTATIONS(P, T, TYPE)                                                               \
    cublasStatus_t cublas##P##rotg(cublasHandle_t handle, T *a, T *b, T *c, T *s)                  \
    {                                                                                              \
        givens_work work = {TYPE, a, b, c, s};                                                     \
        GT_SIM_BLAS_ENTER(handle, a &&b &&c &&s);                                                  \
        return gt_sim_blas_submit_for_result(                                                      \
            handle, (gt_sim_call){make_rotation, &work, .size = sizeof work}, 1);                  \
    }                                                                                              \
    cublasStatus_t cublas##P##rotmg(cublasHandle_t handle, T *d1, T *d2, T *x1, const T *y1,       \
                                    T *param)                                                      \
    {                                                                                              \
        modified_work work = {TYPE, d1, d2, x1, y1, param};                                        \
        GT_SIM_BLAS_ENTER(handle, d1 &&d2 &&x1 &&y1 &&param);                                      \
        return gt_sim_blas_submit_for_result(                                                      \
            handle, (gt_sim_call){make_modified_rotation, &work, .size = sizeof work}, 1);         \
    }

DEFINE_ROTATIONS(S, float, CUDA_R_32F)
DEFINE_ROTATIONS(D, double, CUDA_R_64F)
