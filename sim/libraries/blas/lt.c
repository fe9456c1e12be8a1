/* cuBLASLt: matmul and its descriptors. */
#include "core/report.h"
#include "cublasLt.h"
#include "product.h"

#include <stdlib.h>
#include <string.h>

/* Descriptors hold each attribute's bits, by its number. */
enum { ATTRIBUTES = CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE + 1, SAME_AS_OUTPUT = -1 };

struct cublasLtMatmulDescOpaque {
    int64_t values[ATTRIBUTES];
};
struct cublasLtMatrixLayoutOpaque {
    int64_t values[ATTRIBUTES];
};
struct cublasLtMatmulPreferenceOpaque {
    int64_t values[ATTRIBUTES];
};

#define DESC(name) CUBLASLT_MATMUL_DESC_##name
#define LAYOUT(name) CUBLASLT_MATRIX_LAYOUT_##name

/* `required_size` is the size of the attribute's type, or 0 if either size is accepted. */
static cublasStatus_t set(int64_t *values, unsigned attribute, const void *value, size_t size,
                          size_t required_size)
{
    int32_t narrow;
    if (!values || !value || attribute >= ATTRIBUTES || (required_size && size != required_size) ||
        (size != sizeof narrow && size != sizeof *values))
        return CUBLAS_STATUS_INVALID_VALUE;
    memcpy(size == sizeof narrow ? (void *)&narrow : &values[attribute], value, size);
    if (size == sizeof narrow)
        values[attribute] = narrow;
    return CUBLAS_STATUS_SUCCESS;
}

static cublasStatus_t destroy(void *descriptor)
{
    free(descriptor);
    return CUBLAS_STATUS_SUCCESS;
}

/* cuBLASLt accepts a cuBLAS handle, so both have the same object. */
cublasStatus_t cublasLtCreate(cublasLtHandle_t *handle)
{
    cublasHandle_t made = NULL;
    cublasStatus_t status = handle ? cublasCreate(&made) : CUBLAS_STATUS_INVALID_VALUE;
    if (made)
        *handle = (cublasLtHandle_t)made;
    return status;
}

cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle)
{
    return cublasDestroy((cublasHandle_t)handle);
}

cublasStatus_t cublasLtMatmulDescCreate(cublasLtMatmulDesc_t *product, cublasComputeType_t compute,
                                        cudaDataType scale)
{
    struct cublasLtMatmulDescOpaque made = {{[DESC(COMPUTE_TYPE)] = compute,
                                             [DESC(SCALE_TYPE)] = scale,
                                             [DESC(BIAS_DATA_TYPE)] = SAME_AS_OUTPUT}};
    if (!product)
        return CUBLAS_STATUS_INVALID_VALUE;
    *product = gt_sim_duplicate(&made, sizeof made);
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtMatmulDescSetAttribute(cublasLtMatmulDesc_t product,
                                              cublasLtMatmulDescAttributes_t attribute,
                                              const void *value, size_t size)
{
    size_t required_size = attribute <= DESC(EPILOGUE)       ? sizeof(int32_t)
                           : attribute == DESC(BIAS_POINTER) ? sizeof(void *)
                                                             : 0;
    return set(product ? product->values : NULL, attribute, value, size, required_size);
}

cublasStatus_t cublasLtMatmulDescDestroy(cublasLtMatmulDesc_t product)
{
    return destroy(product);
}

cublasStatus_t cublasLtMatrixLayoutCreate(cublasLtMatrixLayout_t *layout, cudaDataType type,
                                          uint64_t rows, uint64_t columns, int64_t ld)
{
    struct cublasLtMatrixLayoutOpaque made = {{[LAYOUT(TYPE)] = type,
                                               [LAYOUT(ROWS)] = (int64_t)rows,
                                               [LAYOUT(COLS)] = (int64_t)columns,
                                               [LAYOUT(LD)] = ld,
                                               [LAYOUT(BATCH_COUNT)] = 1}};
    if (!layout)
        return CUBLAS_STATUS_INVALID_VALUE;
    *layout = gt_sim_duplicate(&made, sizeof made);
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtMatrixLayoutSetAttribute(cublasLtMatrixLayout_t layout,
                                                cublasLtMatrixLayoutAttribute_t attribute,
                                                const void *value, size_t size)
{
    bool is_32_bit = attribute <= LAYOUT(ORDER) || attribute == LAYOUT(BATCH_COUNT);
    size_t required_size = is_32_bit                                   ? sizeof(int32_t)
                           : attribute <= LAYOUT(STRIDED_BATCH_OFFSET) ? sizeof(int64_t)
                                                                       : 0;
    return set(layout ? layout->values : NULL, attribute, value, size, required_size);
}

cublasStatus_t cublasLtMatrixLayoutDestroy(cublasLtMatrixLayout_t layout)
{
    return destroy(layout);
}

cublasStatus_t cublasLtMatmulPreferenceCreate(cublasLtMatmulPreference_t *preference)
{
    if (!preference)
        return CUBLAS_STATUS_INVALID_VALUE;
    *preference = gt_sim_alloc(sizeof **preference);
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtMatmulPreferenceSetAttribute(cublasLtMatmulPreference_t preference,
                                                    cublasLtMatmulPreferenceAttributes_t attribute,
                                                    const void *value, size_t size)
{
    return set(preference ? preference->values : NULL, attribute, value, size, 0);
}

cublasStatus_t cublasLtMatmulPreferenceDestroy(cublasLtMatmulPreference_t preference)
{
    return destroy(preference);
}

cublasStatus_t cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t handle, cublasLtMatmulDesc_t product,
                                              cublasLtMatrixLayout_t a, cublasLtMatrixLayout_t b,
                                              cublasLtMatrixLayout_t c, cublasLtMatrixLayout_t d,
                                              cublasLtMatmulPreference_t preference, int wanted,
                                              cublasLtMatmulHeuristicResult_t results[], int *found)
{
    GT_SIM_BLAS_ENTER((cublasHandle_t)handle,
                      product && a && b && c && d && preference && wanted > 0 && results && found);
    results[0] = (cublasLtMatmulHeuristicResult_t){.wavesCount = 1};
    *found = 1;
    return CUBLAS_STATUS_SUCCESS;
}

static gt_sim_matrix view(const void *data, cublasLtMatrixLayout_t layout, bool transposed)
{
    const int64_t *values = layout->values;
    bool by_rows = (values[LAYOUT(ORDER)] == CUBLASLT_ORDER_ROW) != transposed;
    gt_sim_matrix matrix =
        gt_sim_matrix_of(data, (cudaDataType)values[LAYOUT(TYPE)], values[LAYOUT(LD)],
                         by_rows ? CUBLAS_OP_T : CUBLAS_OP_N);
    matrix.batch_stride = values[LAYOUT(STRIDED_BATCH_OFFSET)];
    return matrix;
}

static bool has_shape(cublasLtMatrixLayout_t layout, bool transposed, int64_t rows, int64_t columns)
{
    const int64_t *values = layout->values;
    bool by_rows = values[LAYOUT(ORDER)] == CUBLASLT_ORDER_ROW;
    int64_t length = values[by_rows ? LAYOUT(COLS) : LAYOUT(ROWS)];
    int64_t count = values[by_rows ? LAYOUT(ROWS) : LAYOUT(COLS)];
    if (count > 1 && values[LAYOUT(LD)] && values[LAYOUT(LD)] < length) /* an ld of 0 broadcasts */
        return false;
    return layout->values[LAYOUT(ROWS)] == (transposed ? columns : rows) &&
           layout->values[LAYOUT(COLS)] == (transposed ? rows : columns);
}

static void add_epilogue(const int64_t *values, gt_sim_product *p)
{
    int64_t epilogue = values[DESC(EPILOGUE)], bias_type = values[DESC(BIAS_DATA_TYPE)];
    p->activation = epilogue & CUBLASLT_EPILOGUE_GELU   ? GT_SIM_GELU
                    : epilogue & CUBLASLT_EPILOGUE_RELU ? GT_SIM_RELU
                                                        : GT_SIM_LINEAR;
    if (epilogue & CUBLASLT_EPILOGUE_BIAS)
        p->bias = gt_sim_matrix_of(
            (const void *)(intptr_t)values[DESC(BIAS_POINTER)],
            bias_type == SAME_AS_OUTPUT ? p->d.type : (cudaDataType)bias_type, 0, CUBLAS_OP_N);
}

cublasStatus_t cublasLtMatmul(cublasLtHandle_t handle, cublasLtMatmulDesc_t product,
                              const void *alpha, const void *A, cublasLtMatrixLayout_t a,
                              const void *B, cublasLtMatrixLayout_t b, const void *beta,
                              const void *C, cublasLtMatrixLayout_t c, void *D,
                              cublasLtMatrixLayout_t d, const cublasLtMatmulAlgo_t *algorithm,
                              void *workspace, size_t workspace_size, cudaStream_t stream)
{
    (void)algorithm;
    GT_SIM_BLAS_ENTER((cublasHandle_t)handle, product && alpha && beta && a && b && c && d &&
                                                  (workspace || !workspace_size));
    const int64_t *values = product->values;
    bool transa = values[DESC(TRANSA)], transb = values[DESC(TRANSB)],
         on_device = values[DESC(POINTER_MODE)];
    cudaDataType scale = (cudaDataType)values[DESC(SCALE_TYPE)];
    gt_sim_product p = {
        .m = d->values[LAYOUT(ROWS)],
        .n = d->values[LAYOUT(COLS)],
        .k = a->values[transa ? LAYOUT(ROWS) : LAYOUT(COLS)],
        .batches = d->values[LAYOUT(BATCH_COUNT)],
        .alpha = gt_sim_blas_scalar_at(alpha, scale, on_device),
        .beta = gt_sim_blas_scalar_at(beta, scale, on_device),
        .a = view(A, a, transa),
        .b = view(B, b, transb),
        .c = view(C, c, false),
        .d = view(D, d, false),
        .workspace = workspace,
        .workspace_size = workspace_size,
    };
    if (!has_shape(a, transa, p.m, p.k) || !has_shape(b, transb, p.k, p.n) ||
        !has_shape(c, false, p.m, p.n) || !has_shape(d, false, p.m, p.n))
        return CUBLAS_STATUS_INVALID_VALUE;
    add_epilogue(values, &p);
    return gt_sim_product_submit(stream, &p);
}
