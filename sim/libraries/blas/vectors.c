/* cuBLAS level 1, except rotg and rotmg. Real numbers are handled as complex ones. */
#include "context.h"

#include <complex.h>
#include <math.h>
#include <stdlib.h>

typedef enum { AMAX, AMIN, ASUM, NRM2, DOTC, DOT, SCAL, AXPY, COPY, SWAP, ROT, ROTM } operation;

typedef struct {
    operation op;
    cudaDataType type;
    int n;
    const void *x;
    int incx;
    const void *y; /* may be NULL */
    int incy;
    void *result;
    gt_sim_blas_scalar scalars[5];
} vector_work;

/* With a negative increment a vector starts at its far end. */
static int64_t index_of(int i, int n, int increment)
{
    return (int64_t)(increment < 0 ? i - n + 1 : i) * increment;
}

static double complex x_at(const vector_work *w, int i)
{
    return gt_sim_blas_load_complex(w->type, w->x, index_of(i, w->n, w->incx));
}

static double complex y_at(const vector_work *w, int i)
{
    return gt_sim_blas_load_complex(w->type, w->y, index_of(i, w->n, w->incy));
}

static void set_x(const vector_work *w, int i, double complex value)
{
    gt_sim_blas_store_complex(w->type, (void *)w->x, index_of(i, w->n, w->incx), value);
}

static void set_y(const vector_work *w, int i, double complex value)
{
    gt_sim_blas_store_complex(w->type, (void *)w->y, index_of(i, w->n, w->incy), value);
}

/* The magnitude that BLAS uses: |re| + |im|. */
static double abs1(double complex x)
{
    return fabs(creal(x)) + fabs(cimag(x));
}

static void find_extreme(const vector_work *w)
{
    int best = 0;
    for (int i = 1; i < w->n; i++) {
        double size = abs1(x_at(w, i)), so_far = abs1(x_at(w, best));
        if (w->op == AMAX ? size > so_far : size < so_far)
            best = i;
    }
    *(int *)w->result = w->n > 0 ? best + 1 : 0;
}

static void norm(const vector_work *w)
{
    long double total = 0;
    for (int i = 0; i < w->n; i++) {
        double complex x = x_at(w, i);
        long double real = creal(x), imaginary = cimag(x);
        total += w->op == ASUM ? abs1(x) : real * real + imaginary * imaginary;
    }
    gt_sim_blas_store(gt_sim_blas_part(w->type), w->result, 0,
                      (double)(w->op == NRM2 ? sqrtl(total) : total));
}

static void dot(const vector_work *w)
{
    long double complex total = 0;
    for (int i = 0; i < w->n; i++)
        total += (long double complex)(w->op == DOT ? x_at(w, i) : conj(x_at(w, i))) * y_at(w, i);
    gt_sim_blas_store_complex(w->type, w->result, 0, (double complex)total);
}

static void update(const vector_work *w)
{
    double complex alpha = gt_sim_blas_scalar_value(w->scalars[0]);
    for (int i = 0; i < w->n; i++) {
        double complex x = x_at(w, i), y = w->y ? y_at(w, i) : 0;
        if (w->op == SCAL)
            set_x(w, i, alpha * x);
        else if (w->op == AXPY)
            set_y(w, i, alpha * x + y);
        else if (w->op == COPY || w->op == SWAP)
            set_y(w, i, x);
        if (w->op == SWAP)
            set_x(w, i, y);
    }
}

/* rotm's first scalar says which of the other four are given. */
static void rotate(const vector_work *w)
{
    double h[5];
    for (int i = 0; i < 5; i++)
        h[i] = creal(gt_sim_blas_scalar_value(w->scalars[i]));
    double xx = h[0], xy = h[1], yx = -h[1], yy = h[0];
    if (w->op == ROTM) {
        xx = h[0] == 0 ? 1 : h[1];
        yx = h[0] == 1 ? -1 : h[2];
        xy = h[0] == 1 ? 1 : h[3];
        yy = h[0] == 0 ? 1 : h[4];
    }
    for (int i = 0; i < w->n && (w->op == ROT || h[0] != -2); i++) {
        double complex x = x_at(w, i), y = y_at(w, i);
        set_x(w, i, xx * x + xy * y);
        set_y(w, i, yx * x + yy * y);
    }
}

static void declare_uses(const vector_work *w)
{
    bool writes_x = w->op == SCAL || w->op >= SWAP, writes_y = w->op >= AXPY;
    cudaDataType result = w->op <= AMIN   ? CUDA_R_32I
                          : w->op <= NRM2 ? gt_sim_blas_part(w->type)
                                          : w->type;
    gt_sim_blas_uses(w->x, w->type, w->n, llabs(w->incx), writes_x);
    gt_sim_blas_uses(w->y, w->type, w->n, llabs(w->incy), writes_y);
    gt_sim_blas_uses(w->result, result, 1, 1, true);
}

static void run(const void *data)
{
    const vector_work *w = data;
    if (w->n > 0 && (!gt_sim_blas_check_access(w->x) || (w->y && !gt_sim_blas_check_access(w->y))))
        return;
    declare_uses(w);
    if (w->op <= AMIN)
        find_extreme(w);
    else if (w->op <= NRM2)
        norm(w);
    else if (w->op <= DOT)
        dot(w);
    else if (w->op <= SWAP)
        update(w);
    else
        rotate(w);
}

/* `scalars` holds the addresses of `count` of them. */
static cublasStatus_t submit(cublasHandle_t handle, vector_work work, cudaDataType scalar_type,
                             int count, const void *const *scalars)
{
    GT_SIM_BLAS_ENTER(handle, (work.op > DOT || work.result) && (!count || scalars[0]));
    if (!work.y && work.incx <= 0)
        work.n = 0;
    for (int i = 0; i < count; i++)
        work.scalars[i] = gt_sim_blas_scalar_at(scalars[i], scalar_type,
                                                handle->pointer_mode == CUBLAS_POINTER_MODE_DEVICE);
    gt_sim_call call = {run, &work, .size = sizeof work};
    double cost = 16 * fmax(work.n, 0);
    return work.result ? gt_sim_blas_submit_for_result(handle, call, cost)
                       : gt_sim_blas_submit(handle->stream, call, cost);
}

#define ON_X(op, TYPE, out) ((vector_work){op, TYPE, n, x, incx, .result = out})
#define ON_XY(op, TYPE, out) ((vector_work){op, TYPE, n, x, incx, y, incy, .result = out})
#define SCALARS(TYPE, count, ...) TYPE, count, ((const void *const[]){__VA_ARGS__})
#define NO_SCALARS CUDA_R_32F, 0, NULL

#define DEFINE_COMMON(P, p, T, TYPE, Q, R)                                                         \
    cublasStatus_t cublasI##p##amax(cublasHandle_t handle, int n, const T *x, int incx,            \
                                    int *result)                                                   \
    {                                                                                              \
        return submit(handle, ON_X(AMAX, TYPE, result), NO_SCALARS);                               \
    }                                                                                              \
    cublasStatus_t cublasI##p##amin(cublasHandle_t handle, int n, const T *x, int incx,            \
                                    int *result)                                                   \
    {                                                                                              \
        return submit(handle, ON_X(AMIN, TYPE, result), NO_SCALARS);                               \
    }                                                                                              \
    cublasStatus_t cublas##Q##asum(cublasHandle_t handle, int n, const T *x, int incx, R *result)  \
    {                                                                                              \
        return submit(handle, ON_X(ASUM, TYPE, result), NO_SCALARS);                               \
    }                                                                                              \
    cublasStatus_t cublas##Q##nrm2(cublasHandle_t handle, int n, const T *x, int incx, R *result)  \
    {                                                                                              \
        return submit(handle, ON_X(NRM2, TYPE, result), NO_SCALARS);                               \
    }                                                                                              \
    cublasStatus_t cublas##P##axpy(cublasHandle_t handle, int n, const T *alpha, const T *x,       \
                                   int incx, T *y, int incy)                                       \
    {                                                                                              \
        return submit(handle, ON_XY(AXPY, TYPE, NULL), SCALARS(TYPE, 1, alpha));                   \
    }                                                                                              \
    cublasStatus_t cublas##P##scal(cublasHandle_t handle, int n, const T *alpha, T *x, int incx)   \
    {                                                                                              \
        return submit(handle, ON_X(SCAL, TYPE, NULL), SCALARS(TYPE, 1, alpha));                    \
    }                                                                                              \
    cublasStatus_t cublas##P##copy(cublasHandle_t handle, int n, const T *x, int incx, T *y,       \
                                   int incy)                                                       \
    {                                                                                              \
        return submit(handle, ON_XY(COPY, TYPE, NULL), NO_SCALARS);                                \
    }                                                                                              \
    cublasStatus_t cublas##P##swap(cublasHandle_t handle, int n, T *x, int incx, T *y, int incy)   \
    {                                                                                              \
        return submit(handle, ON_XY(SWAP, TYPE, NULL), NO_SCALARS);                                \
    }
#define DEFINE_REAL(P, T, TYPE)                                                                    \
    cublasStatus_t cublas##P##dot(cublasHandle_t handle, int n, const T *x, int incx, const T *y,  \
                                  int incy, T *result)                                             \
    {                                                                                              \
        return submit(handle, ON_XY(DOT, TYPE, result), NO_SCALARS);                               \
    }                                                                                              \
    cublasStatus_t cublas##P##rot(cublasHandle_t handle, int n, T *x, int incx, T *y, int incy,    \
                                  const T *c, const T *s)                                          \
    {                                                                                              \
        return submit(handle, ON_XY(ROT, TYPE, NULL), SCALARS(TYPE, 2, c, s));                     \
    }                                                                                              \
    cublasStatus_t cublas##P##rotm(cublasHandle_t handle, int n, T *x, int incx, T *y, int incy,   \
                                   const T *param)                                                 \
    {                                                                                              \
        return submit(handle, ON_XY(ROTM, TYPE, NULL),                                             \
                      SCALARS(TYPE, 5, param, param + 1, param + 2, param + 3, param + 4));        \
    }
#define DEFINE_COMPLEX(P, T, TYPE, r, R)                                                           \
    cublasStatus_t cublas##P##dotu(cublasHandle_t handle, int n, const T *x, int incx, const T *y, \
                                   int incy, T *result)                                            \
    {                                                                                              \
        return submit(handle, ON_XY(DOT, TYPE, result), NO_SCALARS);                               \
    }                                                                                              \
    cublasStatus_t cublas##P##dotc(cublasHandle_t handle, int n, const T *x, int incx, const T *y, \
                                   int incy, T *result)                                            \
    {                                                                                              \
        return submit(handle, ON_XY(DOTC, TYPE, result), NO_SCALARS);                              \
    }                                                                                              \
    cublasStatus_t cublas##P##r##scal(cublasHandle_t handle, int n, const R *alpha, T *x,          \
                                      int incx)                                                    \
    {                                                                                              \
        return submit(handle, ON_X(SCAL, TYPE, NULL), SCALARS(gt_sim_blas_part(TYPE), 1, alpha));  \
    }                                                                                              \
    cublasStatus_t cublas##P##r##rot(cublasHandle_t handle, int n, T *x, int incx, T *y, int incy, \
                                     const R *c, const R *s)                                       \
    {                                                                                              \
        return submit(handle, ON_XY(ROT, TYPE, NULL), SCALARS(gt_sim_blas_part(TYPE), 2, c, s));   \
    }

DEFINE_COMMON(S, s, float, CUDA_R_32F, S, float)
DEFINE_COMMON(D, d, double, CUDA_R_64F, D, double)
DEFINE_COMMON(C, c, cuComplex, CUDA_C_32F, Sc, float)
DEFINE_COMMON(Z, z, cuDoubleComplex, CUDA_C_64F, Dz, double)
DEFINE_REAL(S, float, CUDA_R_32F)
DEFINE_REAL(D, double, CUDA_R_64F)
DEFINE_COMPLEX(C, cuComplex, CUDA_C_32F, s, float)
DEFINE_COMPLEX(Z, cuDoubleComplex, CUDA_C_64F, d, double)

static bool is_supported(cudaDataType type, cudaDataType compute)
{
    return gt_sim_blas_size(type) && gt_sim_blas_size(compute);
}

cublasStatus_t cublasNrm2Ex(cublasHandle_t handle, int n, const void *x, cudaDataType typeX,
                            int incx, void *result, cudaDataType typeResult, cudaDataType compute)
{
    if (!is_supported(typeX, compute) || typeResult != gt_sim_blas_part(typeX))
        return CUBLAS_STATUS_NOT_SUPPORTED;
    return submit(handle, ON_X(NRM2, typeX, result), NO_SCALARS);
}

cublasStatus_t cublasDotEx(cublasHandle_t handle, int n, const void *x, cudaDataType typeX,
                           int incx, const void *y, cudaDataType typeY, int incy, void *result,
                           cudaDataType typeResult, cudaDataType compute)
{
    if (!is_supported(typeX, compute) || typeY != typeX || typeResult != typeX)
        return CUBLAS_STATUS_NOT_SUPPORTED;
    return submit(handle, ON_XY(DOT, typeX, result), NO_SCALARS);
}

cublasStatus_t cublasAxpyEx(cublasHandle_t handle, int n, const void *alpha, cudaDataType typeAlpha,
                            const void *x, cudaDataType typeX, int incx, void *y,
                            cudaDataType typeY, int incy, cudaDataType compute)
{
    if (!is_supported(typeX, compute) || typeY != typeX || typeAlpha != compute)
        return CUBLAS_STATUS_NOT_SUPPORTED;
    return submit(handle, ON_XY(AXPY, typeX, NULL), SCALARS(typeAlpha, 1, alpha));
}

cublasStatus_t cublasScalEx(cublasHandle_t handle, int n, const void *alpha, cudaDataType typeAlpha,
                            void *x, cudaDataType typeX, int incx, cudaDataType compute)
{
    if (!is_supported(typeX, compute) || typeAlpha != compute)
        return CUBLAS_STATUS_NOT_SUPPORTED;
    return submit(handle, ON_X(SCAL, typeX, NULL), SCALARS(typeAlpha, 1, alpha));
}
