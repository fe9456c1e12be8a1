/* cuBLAS level 3, geam and dgmm. */
#include "update.h"

/* The dimensions are those after the routine's operation. */
static gt_sim_matrix a_of(const gt_sim_blas_arguments *c, int64_t rows, int64_t columns)
{
    return gt_sim_operand_of("A", c->A, c->typeA, c->trans, rows, columns, c->lda);
}

static gt_sim_matrix b_of(const gt_sim_blas_arguments *c, int64_t rows, int64_t columns)
{
    return gt_sim_operand_of("B", c->B, c->typeB, c->transb, rows, columns, c->ldb);
}

static gt_sim_matrix c_of(const gt_sim_blas_arguments *c)
{
    return gt_sim_matrix_of("C", c->C, c->typeC, c->m, c->n, c->ldc);
}

static bool has_valid_result(const gt_sim_blas_arguments *c)
{
    return GT_SIM_AT_LEAST(c, n, 0) && GT_SIM_AT_LEAST(c, m, 0) && GT_SIM_AT_LEAST(c, k, 0) &&
           GT_SIM_BLAS_HOLDS(c, ldc, c->m);
}

static bool has_scalars(const gt_sim_blas_arguments *c)
{
    return GT_SIM_GIVEN(c, alpha) && GT_SIM_GIVEN(c, beta);
}

cublasStatus_t gt_sim_blas_gemm(gt_sim_blas_arguments *c)
{
    GT_SIM_BLAS_BEGIN(c, has_valid_result(c) && has_scalars(c) &&
                             GT_SIM_BLAS_HOLDS(c, lda, c->trans ? c->k : c->m) &&
                             GT_SIM_BLAS_HOLDS(c, ldb, c->transb ? c->n : c->k));
    return gt_sim_blas_update_submit(c, (gt_sim_blas_update){GT_SIM_A_TIMES_B, a_of(c, c->m, c->k),
                                                             b_of(c, c->k, c->n), c_of(c),
                                                             .is_batched = true});
}

/* The type of alpha and beta. */
static cudaDataType scalar_type_of(const gt_sim_blas_arguments *c)
{
    if (gt_sim_type_is_complex(c->typeC))
        return c->typeC;
    switch (c->compute) {
    case CUBLAS_COMPUTE_16F:
    case CUBLAS_COMPUTE_16F_PEDANTIC:
        return CUDA_R_16F;
    case CUBLAS_COMPUTE_64F:
    case CUBLAS_COMPUTE_64F_PEDANTIC:
    case CUBLAS_COMPUTE_64F_EMULATED_FIXEDPOINT:
        return CUDA_R_64F;
    case CUBLAS_COMPUTE_32I:
    case CUBLAS_COMPUTE_32I_PEDANTIC:
        return CUDA_R_32I;
    default:
        return CUDA_R_32F;
    }
}

/* The combinations that cublasGemmEx documents. */
static bool has_supported_types(const gt_sim_blas_arguments *c)
{
    cudaDataType in = c->typeA, out = c->typeC;
    bool is_double = c->compute == CUBLAS_COMPUTE_64F ||
                     c->compute == CUBLAS_COMPUTE_64F_PEDANTIC ||
                     c->compute == CUBLAS_COMPUTE_64F_EMULATED_FIXEDPOINT;
    if (c->typeB != in || is_double != (gt_sim_type_part(out) == CUDA_R_64F))
        return false;
    switch (c->scalar_type) {
    case CUDA_R_32I:
        return in == CUDA_R_8I && out == CUDA_R_32I && c->lda % 4 == 0 && c->ldb % 4 == 0;
    case CUDA_R_32F:
        if (in == CUDA_R_16F || in == CUDA_R_16BF)
            return out == in || out == CUDA_R_32F;
        return (in == CUDA_R_32F || in == CUDA_R_8I) && out == CUDA_R_32F;
    case CUDA_C_32F:
        return in == CUDA_C_32F || in == CUDA_C_8I;
    case CUDA_R_16F:
    case CUDA_R_64F:
    case CUDA_C_64F:
        return in == c->scalar_type && out == in;
    default:
        return false;
    }
}

/* There is one algorithm, whichever is asked for. */
cublasStatus_t gt_sim_blas_gemm_ex(gt_sim_blas_arguments *c)
{
    c->is_mixed = true;
    c->scalar_type = scalar_type_of(c);
    GT_SIM_BLAS_BEGIN(c, GT_SIM_AT_LEAST(c, algorithm, CUBLAS_GEMM_DEFAULT));
    if (has_supported_types(c))
        return gt_sim_blas_gemm(c);
    gt_sim_library_reject(c->function, "it does not take this combination of types%s",
                          c->typeA == CUDA_R_8I ? " and leading dimensions" : "");
    return CUBLAS_STATUS_NOT_SUPPORTED;
}

static int64_t of_group(const gt_sim_blas_arguments *c, const void *array, int64_t group)
{
    return c->is_64_bit ? ((const int64_t *)array)[group] : ((const int *)array)[group];
}

/* The arguments of one group, whose matrices come after `before` others. */
static gt_sim_blas_arguments group_of(const gt_sim_blas_arguments *c, int64_t group, int64_t before)
{
    gt_sim_blas_arguments one = *c;
    size_t scalar_size = gt_sim_type_size(c->is_mixed ? scalar_type_of(c) : c->type);
    one.trans = c->transas[group];
    one.transb = c->transbs[group];
    one.m = of_group(c, c->ms, group);
    one.n = of_group(c, c->ns, group);
    one.k = of_group(c, c->ks, group);
    one.lda = of_group(c, c->ldas, group);
    one.ldb = of_group(c, c->ldbs, group);
    one.ldc = of_group(c, c->ldcs, group);
    one.batches = of_group(c, c->group_sizes, group);
    one.alpha = (char *)c->alpha + (size_t)group * scalar_size;
    one.beta = (char *)c->beta + (size_t)group * scalar_size;
    one.A = (void **)c->A + before;
    one.B = (void **)c->B + before;
    one.C = (void **)c->C + before;
    one.has_pointer_arrays = true;
    return one;
}

cublasStatus_t gt_sim_blas_gemm_grouped(gt_sim_blas_arguments *c)
{
    GT_SIM_BLAS_BEGIN(
        c, GT_SIM_AT_LEAST(c, groups, 0) &&
               (!c->groups || (c->transas && c->transbs && c->ms && c->ns && c->ks && c->ldas &&
                               c->ldbs && c->ldcs && c->group_sizes && has_scalars(c))));
    cublasStatus_t status = CUBLAS_STATUS_SUCCESS;
    for (int64_t group = 0, before = 0; group < c->groups && !status; group++) {
        gt_sim_blas_arguments one = group_of(c, group, before);
        status = c->is_mixed ? gt_sim_blas_gemm_ex(&one) : gt_sim_blas_gemm(&one);
        before += one.batches;
    }
    return status;
}

static int64_t order_of_a(const gt_sim_blas_arguments *c)
{
    return c->side == CUBLAS_SIDE_LEFT ? c->m : c->n;
}

/* With A on the right, the transposes make the same problem with A on the left. */
static cublasStatus_t apply_from_side(const gt_sim_blas_arguments *c, gt_sim_matrix a,
                                      gt_sim_matrix b, gt_sim_matrix d)
{
    int op = c->side == CUBLAS_SIDE_LEFT ? CUBLAS_OP_N : CUBLAS_OP_T;
    return gt_sim_blas_update_submit(
        c, (gt_sim_blas_update){c->solves ? GT_SIM_B_SOLVED_BY_A : GT_SIM_A_TIMES_B,
                                gt_sim_matrix_under(op, a), gt_sim_matrix_under(op, b),
                                gt_sim_matrix_under(op, d), .is_batched = c->has_pointer_arrays});
}

static bool has_valid_sides(const gt_sim_blas_arguments *c)
{
    return GT_SIM_BLAS_HOLDS(c, lda, order_of_a(c)) && GT_SIM_BLAS_HOLDS(c, ldb, c->m) &&
           has_valid_result(c) && GT_SIM_GIVEN(c, alpha);
}

cublasStatus_t gt_sim_blas_symm(gt_sim_blas_arguments *c)
{
    GT_SIM_BLAS_BEGIN(c, has_valid_sides(c) && GT_SIM_GIVEN(c, beta));
    return apply_from_side(c, gt_sim_blas_triangle(c, order_of_a(c)), b_of(c, c->m, c->n), c_of(c));
}

/* And trsm, whose result replaces B. */
cublasStatus_t gt_sim_blas_trmm(gt_sim_blas_arguments *c)
{
    if (c->solves)
        c->ldc = c->ldb;
    GT_SIM_BLAS_BEGIN(c, has_valid_sides(c));
    gt_sim_matrix b = b_of(c, c->m, c->n);
    return apply_from_side(c, gt_sim_matrix_under(c->trans, gt_sim_blas_triangle(c, order_of_a(c))),
                           b, c->solves ? b : c_of(c));
}

/* The manual has CUBLAS_OP_C mean the transpose in a symmetric update, and CUBLAS_OP_T the
 * conjugate transpose in a Hermitian one. */
static cublasStatus_t update_rank(gt_sim_blas_arguments *c, bool has_b)
{
    c->m = c->n;
    GT_SIM_BLAS_BEGIN(c, has_valid_result(c) && has_scalars(c) &&
                             GT_SIM_BLAS_HOLDS(c, lda, c->trans ? c->k : c->n) &&
                             (!has_b || GT_SIM_BLAS_HOLDS(c, ldb, c->trans ? c->k : c->n)));
    if (c->is_mixed &&
        ((c->typeA != CUDA_C_32F && c->typeA != CUDA_C_8I) || c->typeC != CUDA_C_32F))
        return CUBLAS_STATUS_NOT_SUPPORTED;
    if (c->trans)
        c->transb = c->trans = c->symmetry == GT_SIM_HERMITIAN ? CUBLAS_OP_C : CUBLAS_OP_T;
    gt_sim_matrix a = a_of(c, c->n, c->k), b = has_b ? b_of(c, c->n, c->k) : a;
    return gt_sim_blas_update_submit(
        c, (gt_sim_blas_update){c->is_rank_2 ? GT_SIM_A_TIMES_B_AND_MIRROR : GT_SIM_A_TIMES_B, a,
                                gt_sim_blas_mirror(c->symmetry, b),
                                .d = gt_sim_matrix_triangle(
                                    c_of(c), c->uplo == CUBLAS_FILL_MODE_UPPER, c->symmetry)});
}

cublasStatus_t gt_sim_blas_syrk(gt_sim_blas_arguments *c)
{
    return update_rank(c, false);
}

cublasStatus_t gt_sim_blas_herk(gt_sim_blas_arguments *c)
{
    c->symmetry = GT_SIM_HERMITIAN;
    c->has_real_alpha = c->has_real_beta = true;
    return update_rank(c, false);
}

cublasStatus_t gt_sim_blas_syrkx(gt_sim_blas_arguments *c)
{
    return update_rank(c, true);
}

/* geam may overwrite an input only if that is not transposed and has the output's layout. */
static bool allows_in_place(const gt_sim_blas_arguments *c, const void *input, cublasOperation_t op,
                            int64_t ld)
{
    return !c->C || input != c->C || (op == CUBLAS_OP_N && ld == c->ldc) ||
           gt_sim_library_reject(c->function, "C is also an input, with another layout");
}

cublasStatus_t gt_sim_blas_geam(gt_sim_blas_arguments *c)
{
    GT_SIM_BLAS_BEGIN(c, has_valid_result(c) && has_scalars(c) &&
                             GT_SIM_BLAS_HOLDS(c, lda, c->trans ? c->n : c->m) &&
                             GT_SIM_BLAS_HOLDS(c, ldb, c->transb ? c->n : c->m) &&
                             allows_in_place(c, c->A, c->trans, c->lda) &&
                             allows_in_place(c, c->B, c->transb, c->ldb));
    return gt_sim_blas_update_submit(c,
                                     (gt_sim_blas_update){GT_SIM_A_ALONE, a_of(c, c->m, c->n),
                                                          .d = c_of(c), .c = b_of(c, c->m, c->n)});
}

cublasStatus_t gt_sim_blas_dgmm(gt_sim_blas_arguments *c)
{
    GT_SIM_BLAS_BEGIN(c, has_valid_result(c) && GT_SIM_BLAS_HOLDS(c, lda, c->m));
    gt_sim_matrix diagonal = gt_sim_vector_of("x", c->x, c->type, order_of_a(c), c->incx);
    diagonal.columns = diagonal.rows;
    diagonal.below = diagonal.above = 0;
    return apply_from_side(c, diagonal, a_of(c, c->m, c->n), c_of(c));
}
