/* cuBLASLt's product, with its epilogues, and its transform. There is one algorithm, whichever is
 * asked for. */
#include "common/product.h"
#include "context.h"
#include "lt_descriptors.h"

#include <math.h>

/* The bits of a cublasLtEpilogue_t. */
enum {
    RELU = CUBLASLT_EPILOGUE_RELU,
    BIAS = CUBLASLT_EPILOGUE_BIAS,
    GELU = CUBLASLT_EPILOGUE_GELU,
    AUX = CUBLASLT_EPILOGUE_RELU_AUX - CUBLASLT_EPILOGUE_RELU,
    DRELU = CUBLASLT_EPILOGUE_DRELU - AUX,
    DGELU = CUBLASLT_EPILOGUE_DGELU - AUX,
    BGRAD = CUBLASLT_EPILOGUE_DRELU_BGRAD - CUBLASLT_EPILOGUE_DRELU,
    BGRADA = CUBLASLT_EPILOGUE_BGRADA,
    BGRADB = CUBLASLT_EPILOGUE_BGRADB,
    USES_BIAS = BIAS | BGRAD | BGRADA | BGRADB,
};

typedef struct {
    gt_sim_matrix a, b, c, d;
    gt_sim_matrix bias;
    gt_sim_matrix aux;           /* for ReLU its elements are bytes, with a bit for each row */
    gt_sim_matrix alphas, betas; /* one for each row, if they have data */
    gt_sim_scalar alpha, beta, scales[4];
    float *amax;
    unsigned epilogue;
    int64_t batches;
    void *workspace; /* unused here, but on a GPU two calls that share one must not overlap */
    size_t workspace_size;
} matmul_job;

static const double GELU_CUBIC = 0.044715;

static double gelu_tanh(double x)
{
    return tanh(sqrt(M_2_PI) * (x + GELU_CUBIC * x * x * x));
}

static double gelu_slope(double x)
{
    double t = gelu_tanh(x);
    return (1 + t + x * (1 - t * t) * sqrt(M_2_PI) * (1 + 3 * GELU_CUBIC * x * x)) / 2;
}

static unsigned char *mask_byte(const gt_sim_matrix *mask, int64_t i, int64_t j)
{
    return (unsigned char *)mask->data + i / 8 + j * mask->column_stride;
}

static double activate(unsigned epilogue, const gt_sim_matrix *aux, int64_t i, int64_t j, double x)
{
    unsigned bit = 1U << i % 8;
    if (epilogue & DRELU)
        return *mask_byte(aux, i, j) & bit ? x : 0;
    if (epilogue & DGELU)
        return x * gelu_slope(creal(gt_sim_matrix_get(aux, i, j)));
    if (epilogue & GELU) {
        if (epilogue & AUX)
            gt_sim_matrix_set(aux, i, j, x);
        return x / 2 * (1 + gelu_tanh(x));
    }
    if (epilogue & AUX)
        *mask_byte(aux, i, j) = (unsigned char)((*mask_byte(aux, i, j) & ~bit) | (x > 0 ? bit : 0));
    return x < 0 ? 0 : x;
}

static void sum_rows(gt_sim_matrix to, const gt_sim_matrix *matrix)
{
    double one = 1;
    gt_sim_matrix ones = gt_sim_vector_of(NULL, &one, CUDA_R_64F, matrix->columns, 0);
    gt_sim_matrix_assign(to, gt_sim_multiply(matrix, &ones));
}

/* Sets `sums`, which is A B, to alpha A B + beta C. */
static void scale_and_add(const matmul_job *job, int64_t index, const gt_sim_matrix *sums)
{
    gt_sim_number alpha = gt_sim_scalar_read(job->alpha) * gt_sim_scalar_read(job->scales[0]) *
                          gt_sim_scalar_read(job->scales[1]);
    gt_sim_number beta = gt_sim_scalar_read(job->beta) * gt_sim_scalar_read(job->scales[2]);
    gt_sim_matrix c = beta != 0 ? gt_sim_matrix_member(job->c, index) : job->c;
    if (!job->alphas.data) {
        gt_sim_combine(sums, alpha, sums, beta, &c);
        return;
    }
    gt_sim_matrix alphas = gt_sim_matrix_fetch(gt_sim_matrix_member(job->alphas, index));
    gt_sim_matrix betas = job->betas.data ? gt_sim_matrix_fetch(job->betas) : job->betas;
    for (int64_t i = 0; i < sums->rows; i++) {
        gt_sim_matrix row = gt_sim_matrix_block(*sums, i, 0, 1, sums->columns);
        gt_sim_matrix added = gt_sim_matrix_block(c, i, 0, 1, sums->columns);
        gt_sim_combine(&row, alpha * gt_sim_matrix_get(&alphas, i, 0), &row,
                       betas.data ? beta * gt_sim_matrix_get(&betas, i, 0) : beta, &added);
    }
}

static void apply_epilogue(const matmul_job *job, int64_t index, const gt_sim_matrix *sums)
{
    gt_sim_matrix bias = gt_sim_matrix_member(job->bias, index);
    gt_sim_matrix aux = gt_sim_matrix_member(job->aux, index);
    if (job->epilogue & BIAS) {
        gt_sim_matrix columns =
            gt_sim_matrix_block(gt_sim_matrix_fetch(bias), 0, 0, sums->rows, sums->columns);
        columns.column_stride = 0;
        gt_sim_combine(sums, 1, sums, 1, &columns);
    }
    if (job->epilogue & (DRELU | DGELU))
        gt_sim_matrix_reads(&aux);
    else if (job->epilogue & AUX)
        gt_sim_matrix_writes(&aux);
    if (job->epilogue & (RELU | GELU | DRELU | DGELU)) {
        GT_SIM_EACH_STORED(i, j, sums)
            gt_sim_matrix_set(
                sums, i, j,
                activate(job->epilogue, &aux, i, j, creal(gt_sim_matrix_get(sums, i, j))));
    }
    if (job->epilogue & BGRAD)
        sum_rows(bias, sums);
    if (job->epilogue & (BGRADA | BGRADB)) {
        gt_sim_matrix input =
            job->epilogue & BGRADA ? job->a : gt_sim_matrix_under(CUBLAS_OP_T, job->b);
        input = gt_sim_matrix_member(input, index);
        sum_rows(bias, &input);
    }
}

static double largest_magnitude(const gt_sim_matrix *matrix)
{
    double largest = 0;
    GT_SIM_EACH_STORED(i, j, matrix)
        largest = fmax(largest, cabs(gt_sim_matrix_get(matrix, i, j)));
    return largest;
}

static void run_matmul(const void *data)
{
    const matmul_job *job = data;
    double amax = 0;
    gt_sim_library_borrows("workspace", job->workspace, job->workspace_size);
    for (int64_t index = 0; index < job->batches; index++) {
        gt_sim_matrix a = gt_sim_matrix_member(job->a, index),
                      b = gt_sim_matrix_member(job->b, index);
        gt_sim_matrix d = gt_sim_matrix_member(job->d, index);
        gt_sim_matrix sums =
            gt_sim_scalar_read(job->alpha) != 0
                ? gt_sim_multiply(&a, &b)
                : gt_sim_matrix_new(d.rows, d.columns, gt_sim_type_is_complex(d.type));
        scale_and_add(job, index, &sums);
        apply_epilogue(job, index, &sums);
        if (job->amax)
            amax = fmax(amax, largest_magnitude(&sums));
        gt_sim_combine(&d, gt_sim_scalar_read(job->scales[3]), &sums, 0, NULL);
        gt_sim_scratch_release();
    }
    if (job->amax)
        gt_sim_array_put("amax", job->amax, CUDA_R_32F, 0, amax);
}

static gt_sim_matrix view(const char *name, const void *data, cublasLtMatrixLayout_t opaque,
                          cublasOperation_t op)
{
    const gt_sim_lt_layout *layout = (const void *)opaque;
    gt_sim_matrix matrix =
        gt_sim_operand_of(name, data, layout->type, layout->order == CUBLASLT_ORDER_ROW,
                          layout->rows, layout->columns, layout->ld);
    matrix.batch_stride = layout->batch_stride;
    matrix.is_pointer_array = layout->batch_mode == CUBLASLT_BATCH_MODE_POINTER_ARRAY;
    return gt_sim_matrix_under(op, matrix);
}

/* `rows` and `columns` are those after the operation. */
static bool has_shape(const char *function, const char *name, cublasLtMatrixLayout_t opaque,
                      cublasOperation_t op, int64_t rows, int64_t columns)
{
    const gt_sim_lt_layout *layout = (const void *)opaque;
    if (layout->order > CUBLASLT_ORDER_ROW || layout->plane_offset ||
        !gt_sim_type_size(layout->type))
        gt_sim_library_lacks(function, "tiled or planar layouts, and types of under 8 bits");
    bool by_rows = layout->order == CUBLASLT_ORDER_ROW;
    int64_t length = by_rows ? layout->columns : layout->rows;
    int64_t count = by_rows ? layout->rows : layout->columns;
    if (count > 1 && layout->ld && layout->ld < length) /* an ld of 0 broadcasts */
        return gt_sim_library_reject(function, "the leading dimension of %s is too small", name);
    return ((unsigned)op <= CUBLAS_OP_C && rows >= 0 && columns >= 0 &&
            layout->rows == (op ? columns : rows) && layout->columns == (op ? rows : columns)) ||
           gt_sim_library_reject(function, "the shape of %s does not agree with the others", name);
}

static bool has_valid_shapes(const char *function, const gt_sim_lt_product *product,
                             const cublasLtMatrixLayout_t layouts[4])
{
    if (!product || !layouts[0] || !layouts[1] || !layouts[2] || !layouts[3])
        return gt_sim_library_reject(function, "a descriptor is NULL");
    gt_sim_matrix a = view("A", NULL, layouts[0], product->transa);
    gt_sim_matrix d = view("D", NULL, layouts[3], CUBLAS_OP_N);
    return has_shape(function, "A", layouts[0], product->transa, d.rows, a.columns) &&
           has_shape(function, "B", layouts[1], product->transb, a.columns, d.columns) &&
           has_shape(function, "C", layouts[2], product->transc, d.rows, d.columns) &&
           has_shape(function, "D", layouts[3], CUBLAS_OP_N, d.rows, d.columns);
}

static cudaDataType type_or(int32_t type, cudaDataType otherwise)
{
    return type == GT_SIM_LT_DEFAULT_TYPE ? otherwise : (cudaDataType)type;
}

static void take_epilogue(const gt_sim_lt_product *product, matmul_job *job)
{
    int64_t m = job->d.rows, n = job->d.columns;
    cudaDataType wide = gt_sim_type_size(job->d.type) == 1 ? job->c.type : job->d.type;
    bool has_bf16_bias = gt_sim_type_size(job->a.type) == 1 && wide == CUDA_R_32F;
    cudaDataType bias_type = job->a.type == CUDA_R_8I ? product->scalar_type
                             : has_bf16_bias          ? CUDA_R_16BF
                                                      : wide;
    job->epilogue = product->epilogue;
    job->bias = gt_sim_vector_of("bias", product->bias, type_or(product->bias_type, bias_type),
                                 job->epilogue & BGRADB ? n : m, 1);
    job->bias.batch_stride = product->bias_batch_stride;
    job->aux = gt_sim_matrix_of("aux", product->aux, type_or(product->aux_type, job->d.type), m, n,
                                product->aux_ld);
    job->aux.batch_stride = product->aux_batch_stride;
    if (job->epilogue & (RELU | DRELU)) {
        job->aux =
            gt_sim_matrix_of("aux", product->aux, CUDA_R_8I, (m + 7) / 8, n, product->aux_ld / 8);
        job->aux.batch_stride = product->aux_batch_stride / 8;
    }
    job->amax = product->amax;
    for (int i = 0; i < 4; i++)
        job->scales[i] = (gt_sim_scalar){1, "a scale", product->scales[i], CUDA_R_32F};
}

static void take_scalars(const char *function, const gt_sim_lt_product *product, const void *alpha,
                         const void *beta, matmul_job *job)
{
    cublasLtPointerMode_t mode = product->pointer_mode;
    cudaDataType type = product->scalar_type;
    bool on_device = mode == CUBLASLT_POINTER_MODE_DEVICE;
    job->alpha.value = 1;
    if (mode <= CUBLASLT_POINTER_MODE_DEVICE)
        job->alpha = gt_sim_scalar_take(function, "alpha", alpha, type, on_device);
    else
        job->alphas = gt_sim_vector_of("alpha", alpha, type, job->d.rows, 1);
    job->alphas.batch_stride = product->alpha_batch_stride;
    if (mode == CUBLASLT_POINTER_MODE_DEVICE_VECTOR) {
        job->beta.value = 1;
        job->betas = gt_sim_vector_of("beta", beta, type, job->d.rows, 1);
    } else if (mode != CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_ZERO) {
        job->beta = gt_sim_scalar_take(function, "beta", beta, type, on_device);
    }
}

static bool has_valid_operands(const char *function, const gt_sim_lt_product *product,
                               const matmul_job *job)
{
    for (size_t i = 0; i < sizeof product->scale_modes / sizeof *product->scale_modes; i++) {
        if (product->scale_modes[i] || product->aux_scale || product->aux_amax ||
            product->out_scale)
            gt_sim_library_lacks(function, "scaling by blocks, or of the auxiliary output");
    }
    if (!gt_sim_type_size(product->scalar_type) || !gt_sim_type_size(job->bias.type) ||
        !gt_sim_type_size(job->aux.type))
        return gt_sim_library_reject(function, "the type of its scalars or epilogue is invalid");
    return (!(job->epilogue & USES_BIAS) ||
            gt_sim_is_given(function, "the bias pointer", product->bias)) &&
           (!(job->epilogue & AUX) ||
            (gt_sim_is_given(function, "the auxiliary pointer", product->aux) &&
             gt_sim_is_within(function, "the auxiliary leading dimension", product->aux_ld,
                              job->d.rows, INT64_MAX)));
}

static cublasStatus_t submit(const char *function, cudaStream_t stream, void (*run)(const void *),
                             const matmul_job *job, int64_t depth)
{
    double cost =
        (16 + (double)depth) * (double)job->d.rows * (double)job->d.columns * (double)job->batches;
    return gt_sim_blas_status(gt_sim_library_submit(
        stream, (gt_sim_library_call){function, run, job, sizeof *job, cost}));
}

static int64_t batches_of(cublasLtMatrixLayout_t layout)
{
    return ((const gt_sim_lt_layout *)(const void *)layout)->batches;
}

cublasStatus_t cublasLtMatmul(cublasLtHandle_t lt, cublasLtMatmulDesc_t product, const void *alpha,
                              const void *A, cublasLtMatrixLayout_t a, const void *B,
                              cublasLtMatrixLayout_t b, const void *beta, const void *C,
                              cublasLtMatrixLayout_t c, void *D, cublasLtMatrixLayout_t d,
                              const cublasLtMatmulAlgo_t *algorithm, void *workspace,
                              size_t workspace_size, cudaStream_t stream)
{
    (void)algorithm;
    const gt_sim_lt_product *p = (const void *)product;
    GT_SIM_BLAS_ENTER(__func__, lt,
                      has_valid_shapes(__func__, p, (cublasLtMatrixLayout_t[]){a, b, c, d}) &&
                          gt_sim_is_given(__func__, "alpha", alpha) &&
                          (p->pointer_mode == CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_ZERO ||
                           gt_sim_is_given(__func__, "beta", beta)) &&
                          (!workspace_size || gt_sim_is_given(__func__, "workspace", workspace)));
    matmul_job job = {view("A", A, a, p->transa),      view("B", B, b, p->transb),
                      view("C", C, c, p->transc),      view("D", D, d, CUBLAS_OP_N),
                      .batches = batches_of(d),        .workspace = workspace,
                      .workspace_size = workspace_size};
    take_epilogue(p, &job);
    if (!has_valid_operands(__func__, p, &job))
        return CUBLAS_STATUS_INVALID_VALUE;
    bool is_complex = gt_sim_type_is_complex(job.d.type);
    if (is_complex != gt_sim_type_is_complex(job.a.type) ||
        is_complex != gt_sim_type_is_complex(job.b.type) ||
        (is_complex && job.epilogue > CUBLASLT_EPILOGUE_DEFAULT))
        return CUBLAS_STATUS_NOT_SUPPORTED;
    take_scalars(__func__, p, alpha, beta, &job);
    return submit(__func__, stream, run_matmul, &job, job.a.columns);
}

static void run_transform(const void *data)
{
    const matmul_job *job = data;
    gt_sim_number alpha = gt_sim_scalar_read(job->alpha), beta = gt_sim_scalar_read(job->beta);
    for (int64_t index = 0; index < job->batches; index++) {
        gt_sim_matrix a = gt_sim_matrix_member(job->a, index),
                      b = gt_sim_matrix_member(job->b, index);
        gt_sim_matrix d = gt_sim_matrix_member(job->d, index);
        gt_sim_combine(&d, alpha, &a, b.data ? beta : 0, &b);
    }
}

cublasStatus_t cublasLtMatrixTransform(cublasLtHandle_t lt, cublasLtMatrixTransformDesc_t transform,
                                       const void *alpha, const void *A, cublasLtMatrixLayout_t a,
                                       const void *beta, const void *B, cublasLtMatrixLayout_t b,
                                       void *C, cublasLtMatrixLayout_t c, cudaStream_t stream)
{
    const gt_sim_lt_transform *t = (const void *)transform;
    GT_SIM_BLAS_ENTER(__func__, lt, t && alpha && a && c && gt_sim_type_size(t->scalar_type));
    bool has_b = B && b && beta, on_device = t->pointer_mode == CUBLASLT_POINTER_MODE_DEVICE;
    matmul_job job = {view("A", A, a, t->transa), .d = view("C", C, c, CUBLAS_OP_N),
                      .alpha =
                          gt_sim_scalar_take(__func__, "alpha", alpha, t->scalar_type, on_device),
                      .batches = batches_of(c)};
    if (!has_shape(__func__, "C", c, CUBLAS_OP_N, job.d.rows, job.d.columns) ||
        !has_shape(__func__, "A", a, t->transa, job.d.rows, job.d.columns) ||
        (has_b && !has_shape(__func__, "B", b, t->transb, job.d.rows, job.d.columns)))
        return CUBLAS_STATUS_INVALID_VALUE;
    if (has_b) {
        job.b = view("B", B, b, t->transb);
        job.beta = gt_sim_scalar_take(__func__, "beta", beta, t->scalar_type, on_device);
    }
    return submit(__func__, stream, run_transform, &job, 0);
}

cublasStatus_t cublasLtMatmulAlgoCheck(cublasLtHandle_t lt, cublasLtMatmulDesc_t product,
                                       cublasLtMatrixLayout_t a, cublasLtMatrixLayout_t b,
                                       cublasLtMatrixLayout_t c, cublasLtMatrixLayout_t d,
                                       const cublasLtMatmulAlgo_t *algorithm,
                                       cublasLtMatmulHeuristicResult_t *result)
{
    GT_SIM_BLAS_ENTER(
        __func__, lt,
        has_valid_shapes(__func__, (const void *)product, (cublasLtMatrixLayout_t[]){a, b, c, d}) &&
            algorithm && result);
    *result = (cublasLtMatmulHeuristicResult_t){result->algo, .wavesCount = 1};
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t lt, cublasLtMatmulDesc_t product,
                                              cublasLtMatrixLayout_t a, cublasLtMatrixLayout_t b,
                                              cublasLtMatrixLayout_t c, cublasLtMatrixLayout_t d,
                                              cublasLtMatmulPreference_t preference, int wanted,
                                              cublasLtMatmulHeuristicResult_t *results, int *found)
{
    GT_SIM_BLAS_ENTER(
        __func__, lt,
        has_valid_shapes(__func__, (const void *)product, (cublasLtMatrixLayout_t[]){a, b, c, d}) &&
            preference && wanted > 0 && results && found);
    results[0] = (cublasLtMatmulHeuristicResult_t){.wavesCount = 1};
    *found = 1;
    return CUBLAS_STATUS_SUCCESS;
}

static bool are_types(cublasComputeType_t compute, const cudaDataType types[5])
{
    for (int i = 0; i < 5; i++) {
        if (!gt_sim_type_size(types[i]))
            return false;
    }
    return compute >= CUBLAS_COMPUTE_16F;
}

cublasStatus_t cublasLtMatmulAlgoGetIds(cublasLtHandle_t lt, cublasComputeType_t compute,
                                        cudaDataType scalar_type, cudaDataType typeA,
                                        cudaDataType typeB, cudaDataType typeC, cudaDataType typeD,
                                        int wanted, int *ids, int *found)
{
    GT_SIM_BLAS_ENTER(__func__, lt, wanted > 0 && ids && found);
    ids[0] = 0;
    *found = are_types(compute, (cudaDataType[]){scalar_type, typeA, typeB, typeC, typeD});
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtMatmulAlgoInit(cublasLtHandle_t lt, cublasComputeType_t compute,
                                      cudaDataType scalar_type, cudaDataType typeA,
                                      cudaDataType typeB, cudaDataType typeC, cudaDataType typeD,
                                      int id, cublasLtMatmulAlgo_t *algorithm)
{
    GT_SIM_BLAS_ENTER(__func__, lt, algorithm && id >= 0);
    if (!are_types(compute, (cudaDataType[]){scalar_type, typeA, typeB, typeC, typeD}))
        return CUBLAS_STATUS_NOT_SUPPORTED;
    *algorithm = (cublasLtMatmulAlgo_t){{0}};
    return cublasLtMatmulAlgoConfigSetAttribute(algorithm, CUBLASLT_ALGO_CONFIG_ID, &id, sizeof id);
}
