/* cuBLAS's level 1. */
#include "context.h"

#include <math.h>

typedef enum {
    LARGEST,
    SMALLEST,
    ABSOLUTE_SUM,
    LENGTH,
    DOT,
    SCALE,
    ADD_SCALED,
    COPY,
    SWAP,
    ROTATE,
    ROTATE_MODIFIED
} operation;

typedef struct {
    operation op;
    cudaDataType type;
    int n;
    const void *x;
    int incx;
    const void *y; /* may be NULL */
    int incy;
    void *result;
    gt_sim_blas_scalar factors[5];
} vector_work;

/* With a negative increment a vector starts at its far end. */
static int64_t place(int i, int n, int increment)
{
    return (int64_t)(increment < 0 ? i - n + 1 : i) * increment;
}

static double x_at(const vector_work *w, int i)
{
    return gt_sim_blas_load(w->type, w->x, place(i, w->n, w->incx));
}

static double y_at(const vector_work *w, int i)
{
    return gt_sim_blas_load(w->type, w->y, place(i, w->n, w->incy));
}

static void set_x(const vector_work *w, int i, double value)
{
    gt_sim_blas_store(w->type, (void *)w->x, place(i, w->n, w->incx), value);
}

static void set_y(const vector_work *w, int i, double value)
{
    gt_sim_blas_store(w->type, (void *)w->y, place(i, w->n, w->incy), value);
}

static void find_extreme(const vector_work *w)
{
    int best = 0;
    for (int i = 1; i < w->n; i++) {
        double size = fabs(x_at(w, i)), so_far = fabs(x_at(w, best));
        if (w->op == LARGEST ? size > so_far : size < so_far)
            best = i;
    }
    *(int *)w->result = w->n > 0 ? best + 1 : 0;
}

static void add_up(const vector_work *w)
{
    long double total = 0;
    for (int i = 0; i < w->n; i++) {
        long double x = x_at(w, i);
        total += w->op == ABSOLUTE_SUM ? fabsl(x) : x * (w->op == DOT ? y_at(w, i) : x);
    }
    gt_sim_blas_store(w->type, w->result, 0, (double)(w->op == LENGTH ? sqrtl(total) : total));
}

static void update(const vector_work *w)
{
    double alpha = gt_sim_blas_scalar_value(w->factors[0]);
    for (int i = 0; i < w->n; i++) {
        double x = x_at(w, i), y = w->y ? y_at(w, i) : 0;
        if (w->op == SCALE)
            set_x(w, i, alpha * x);
        else if (w->op == ADD_SCALED)
            set_y(w, i, alpha * x + y);
        else if (w->op == COPY || w->op == SWAP)
            set_y(w, i, x);
        if (w->op == SWAP)
            set_x(w, i, y);
    }
}

/* rotm's first factor says which of the other four are given. */
static void rotate(const vector_work *w)
{
    double h[5];
    for (int i = 0; i < 5; i++)
        h[i] = gt_sim_blas_scalar_value(w->factors[i]);
    double xx = h[0], xy = h[1], yx = -h[1], yy = h[0];
    if (w->op == ROTATE_MODIFIED) {
        xx = h[0] == 0 ? 1 : h[1];
        yx = h[0] == 1 ? -1 : h[2];
        xy = h[0] == 1 ? 1 : h[3];
        yy = h[0] == 0 ? 1 : h[4];
    }
    for (int i = 0; i < w->n && (w->op == ROTATE || h[0] != -2); i++) {
        double x = x_at(w, i), y = y_at(w, i);
        set_x(w, i, xx * x + xy * y);
        set_y(w, i, yx * x + yy * y);
    }
}

static void run(const void *data)
{
    const vector_work *w = data;
    if (w->n > 0 && (!gt_sim_blas_reaches(w->x) || (w->y && !gt_sim_blas_reaches(w->y))))
        return;
    if (w->op <= SMALLEST)
        find_extreme(w);
    else if (w->op <= DOT)
        add_up(w);
    else if (w->op <= SWAP)
        update(w);
    else
        rotate(w);
}

/* `factors` holds the addresses of `count` of them. */
static cublasStatus_t submit(cublasHandle_t handle, vector_work work, int count,
                             const void *const *factors)
{
    GT_SIM_BLAS_ENTER(handle, (work.op > DOT || work.result) && (!count || factors[0]));
    if (!work.y && work.incx <= 0)
        work.n = 0;
    for (int i = 0; i < count; i++)
        work.factors[i] = gt_sim_blas_scalar_at(factors[i], work.type,
                                                handle->pointer_mode == CUBLAS_POINTER_MODE_DEVICE);
    return gt_sim_blas_submit(handle->stream, (gt_sim_call){run, &work, sizeof work},
                              16 * fmax(work.n, 0));
}

typedef struct {
    cudaDataType type;
    void *a, *b, *c, *s;
} givens_work;

static void make_rotation(const void *data)
{
    const givens_work *w = data;
    double a = gt_sim_blas_load(w->type, w->a, 0), b = gt_sim_blas_load(w->type, w->b, 0);
    double r = copysign(hypot(a, b), fabs(a) > fabs(b) ? a : b);
    double c = r != 0 ? a / r : 1, s = r != 0 ? b / r : 0;
    gt_sim_blas_store(w->type, w->a, 0, r);
    gt_sim_blas_store(w->type, w->b, 0, r == 0 || fabs(a) > fabs(b) ? s : c != 0 ? 1 / c : 1);
    gt_sim_blas_store(w->type, w->c, 0, c);
    gt_sim_blas_store(w->type, w->s, 0, s);
}

#define ON_X(op, TYPE, out)                                                                        \
    (vector_work)                                                                                  \
    {                                                                                              \
        op, TYPE, n, x, incx, .result = out                                                        \
    }
#define ON_XY(op, TYPE, out)                                                                       \
    (vector_work)                                                                                  \
    {                                                                                              \
        op, TYPE, n, x, incx, y, incy, .result = out                                               \
    }
#define FACTORS(count, ...)                                                                        \
    count, (const void *const[])                                                                   \
    {                                                                                              \
        __VA_ARGS__                                                                                \
    }

#define DEFINE_LEVEL_1(P, p, T, TYPE)                                                              \
    cublasStatus_t cublasI##p##amax(cublasHandle_t handle, int n, const T *x, int incx,            \
                                    int *result)                                                   \
    {                                                                                              \
        return submit(handle, ON_X(LARGEST, TYPE, result), 0, NULL);                               \
    }                                                                                              \
    cublasStatus_t cublasI##p##amin(cublasHandle_t handle, int n, const T *x, int incx,            \
                                    int *result)                                                   \
    {                                                                                              \
        return submit(handle, ON_X(SMALLEST, TYPE, result), 0, NULL);                              \
    }                                                                                              \
    cublasStatus_t cublas##P##asum(cublasHandle_t handle, int n, const T *x, int incx, T *result)  \
    {                                                                                              \
        return submit(handle, ON_X(ABSOLUTE_SUM, TYPE, result), 0, NULL);                          \
    }                                                                                              \
    cublasStatus_t cublas##P##nrm2(cublasHandle_t handle, int n, const T *x, int incx, T *result)  \
    {                                                                                              \
        return submit(handle, ON_X(LENGTH, TYPE, result), 0, NULL);                                \
    }                                                                                              \
    cublasStatus_t cublas##P##dot(cublasHandle_t handle, int n, const T *x, int incx, const T *y,  \
                                  int incy, T *result)                                             \
    {                                                                                              \
        return submit(handle, ON_XY(DOT, TYPE, result), 0, NULL);                                  \
    }                                                                                              \
    cublasStatus_t cublas##P##axpy(cublasHandle_t handle, int n, const T *alpha, const T *x,       \
                                   int incx, T *y, int incy)                                       \
    {                                                                                              \
        return submit(handle, ON_XY(ADD_SCALED, TYPE, NULL), FACTORS(1, alpha));                   \
    }                                                                                              \
    cublasStatus_t cublas##P##scal(cublasHandle_t handle, int n, const T *alpha, T *x, int incx)   \
    {                                                                                              \
        return submit(handle, ON_X(SCALE, TYPE, NULL), FACTORS(1, alpha));                         \
    }                                                                                              \
    cublasStatus_t cublas##P##copy(cublasHandle_t handle, int n, const T *x, int incx, T *y,       \
                                   int incy)                                                       \
    {                                                                                              \
        return submit(handle, ON_XY(COPY, TYPE, NULL), 0, NULL);                                   \
    }                                                                                              \
    cublasStatus_t cublas##P##swap(cublasHandle_t handle, int n, T *x, int incx, T *y, int incy)   \
    {                                                                                              \
        return submit(handle, ON_XY(SWAP, TYPE, NULL), 0, NULL);                                   \
    }                                                                                              \
    cublasStatus_t cublas##P##rot(cublasHandle_t handle, int n, T *x, int incx, T *y, int incy,    \
                                  const T *c, const T *s)                                          \
    {                                                                                              \
        return submit(handle, ON_XY(ROTATE, TYPE, NULL), FACTORS(2, c, s));                        \
    }                                                                                              \
    cublasStatus_t cublas##P##rotm(cublasHandle_t handle, int n, T *x, int incx, T *y, int incy,   \
                                   const T *param)                                                 \
    {                                                                                              \
        return submit(handle, ON_XY(ROTATE_MODIFIED, TYPE, NULL),                                  \
                      FACTORS(5, param, param + 1, param + 2, param + 3, param + 4));              \
    }                                                                                              \
    cublasStatus_t cublas##P##rotg(cublasHandle_t handle, T *a, T *b, T *c, T *s)                  \
    {                                                                                              \
        givens_work work = {TYPE, a, b, c, s};                                                     \
        GT_SIM_BLAS_ENTER(handle, a &&b &&c &&s);                                                  \
        return gt_sim_blas_submit(handle->stream,                                                  \
                                  (gt_sim_call){make_rotation, &work, sizeof work}, 1);            \
    }

DEFINE_LEVEL_1(S, s, float, CUDA_R_32F)
DEFINE_LEVEL_1(D, d, double, CUDA_R_64F)
