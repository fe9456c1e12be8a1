/* cuSOLVER's eigenvalues and singular values. */
#include "context.h"
#include "lapack/spectrum.h"

#include <string.h>

enum { LARGEST_BATCHED_SVD = 32 };

/* Stores some columns of `from`, starting at `first`, in a member of the batch that `to` begins. */
static void give_columns(const gt_sim_solver_arguments *c, int64_t member, gt_sim_matrix to,
                         gt_sim_matrix from, int64_t first)
{
    gt_sim_matrix_assign(gt_sim_solver_member(c, to, member),
                         gt_sim_matrix_block(from, 0, first, to.rows, to.columns));
}

static void give_values(const gt_sim_solver_arguments *c, int64_t member, gt_sim_matrix values,
                        gt_sim_range wanted)
{
    gt_sim_matrix to =
        gt_sim_matrix_of("W", c->W, gt_sim_type_part(c->type), 1, wanted.end - wanted.start, 1);
    give_columns(c, member, to, gt_sim_matrix_under(CUBLAS_OP_T, values), wanted.start);
}

static gt_sim_range range_of(const gt_sim_solver_arguments *c, const gt_sim_matrix *values)
{
    gt_sim_range range = {0, c->range == CUSOLVER_EIG_RANGE_V ? 0 : c->n};
    if (c->range == CUSOLVER_EIG_RANGE_I)
        return (gt_sim_range){c->il - 1, c->iu};
    for (int64_t i = 0; c->range == CUSOLVER_EIG_RANGE_V && i < c->n; i++) {
        range.start += creal(gt_sim_matrix_get(values, i, 0)) <= c->vl;
        range.end += creal(gt_sim_matrix_get(values, i, 0)) <= c->vu;
    }
    return range;
}

static void give_eigenpairs(const gt_sim_solver_arguments *c, int64_t member,
                            const gt_sim_spectrum *s, gt_sim_range range)
{
    int64_t count = c->jobz ? range.end - range.start : 0;
    give_values(c, member, s->values, range);
    give_columns(c, member, gt_sim_matrix_of("A", c->A, c->type, c->n, count, c->lda), s->right,
                 range.start);
}

static int syev(const gt_sim_solver_arguments *c, int64_t member)
{
    gt_sim_matrix a = gt_sim_solver_triangle(c, member, GT_SIM_HERMITIAN);
    gt_sim_matrix b =
        gt_sim_matrix_triangle(gt_sim_matrix_of("B", c->B, c->type, c->n, c->n, c->ldb),
                               c->uplo == CUBLAS_FILL_MODE_UPPER, GT_SIM_HERMITIAN);
    gt_sim_spectrum s =
        c->has_b ? gt_sim_sygv((int)c->itype, a, b, c->jobz) : gt_sim_syev(a, c->jobz);
    gt_sim_range range = range_of(c, &s.values);
    /* As in the output that NVIDIA's samples show, the others remain behind those in the range. */
    give_eigenpairs(c, member, &s, (gt_sim_range){0, c->n});
    if (range.start)
        give_eigenpairs(c, member, &s, range);
    if (!c->jobz) /* a GPU destroys it */
        gt_sim_matrix_writes(&a);
    if (c->found)
        gt_sim_store(c->is_64_bit ? CUDA_R_64I : CUDA_R_32I, c->found, 0,
                     (double)(range.end - range.start));
    return s.info;
}

cusolverStatus_t gt_sim_solver_syev(gt_sim_solver_arguments *c)
{
    GT_SIM_SOLVER_BEGIN(
        c, GT_SIM_SOLVER_HOLDS(c, lda, c->n) &&
               (!c->has_b || (GT_SIM_SOLVER_HOLDS(c, ldb, c->n) &&
                              GT_SIM_WITHIN(c, itype, CUSOLVER_EIG_TYPE_1, CUSOLVER_EIG_TYPE_3))));
    return gt_sim_solver_submit(c, syev, GT_SIM_USES_WORKSPACE);
}

static bool has_valid_range(gt_sim_solver_arguments *c)
{
    if (c->range == CUSOLVER_EIG_RANGE_I)
        return GT_SIM_WITHIN(c, il, 1, gt_sim_max(1, c->n)) &&
               GT_SIM_WITHIN(c, iu, gt_sim_min(c->n, c->il), c->n);
    if (c->range != CUSOLVER_EIG_RANGE_V)
        return GT_SIM_WITHIN(c, range, CUSOLVER_EIG_RANGE_ALL, CUSOLVER_EIG_RANGE_V);
    if (c->vl_address && c->vu_address) {
        c->vl = gt_sim_load_real(gt_sim_type_part(c->type), c->vl_address, 0);
        c->vu = gt_sim_load_real(gt_sim_type_part(c->type), c->vu_address, 0);
    }
    return c->vl <= c->vu || gt_sim_library_reject(c->function, "vl is greater than vu");
}

cusolverStatus_t gt_sim_solver_syevx(gt_sim_solver_arguments *c)
{
    GT_SIM_SOLVER_BEGIN(c, has_valid_range(c) && gt_sim_is_given(c->function, "meig", c->found));
    gt_sim_expect_on_host(c->function, "meig", c->found);
    return gt_sim_solver_syev(c);
}

/* A real W has the real parts, and then the imaginary ones. */
static int geev(const gt_sim_solver_arguments *c, int64_t member)
{
    gt_sim_matrix a = gt_sim_matrix_of("A", c->A, c->type, c->n, c->n, c->lda);
    gt_sim_spectrum s = gt_sim_geev(a, c->jobvl, c->jobz);
    gt_sim_matrix_writes(&a);
    if (gt_sim_type_is_complex(c->typeW))
        gt_sim_matrix_assign(gt_sim_vector_of("W", c->W, c->typeW, c->n, 1), s.values);
    else
        gt_sim_matrix_assign(
            gt_sim_matrix_of("W", c->W, c->typeW, c->n, 2, c->n),
            gt_sim_operand_of(NULL, s.values.data, CUDA_R_64F, CUBLAS_OP_T, c->n, 2, 2));
    give_columns(c, member,
                 gt_sim_matrix_of("VL", c->U, c->type, c->n, c->jobvl ? c->n : 0, c->ldu), s.left,
                 0);
    give_columns(c, member, gt_sim_matrix_of("VR", c->V, c->type, c->n, c->jobz ? c->n : 0, c->ldv),
                 s.right, 0);
    return s.info;
}

cusolverStatus_t gt_sim_solver_geev(gt_sim_solver_arguments *c)
{
    GT_SIM_SOLVER_BEGIN(c, GT_SIM_SOLVER_HOLDS(c, lda, c->n) &&
                               (!c->jobvl || GT_SIM_SOLVER_HOLDS(c, ldu, c->n)) &&
                               (!c->jobz || GT_SIM_SOLVER_HOLDS(c, ldv, c->n)) &&
                               gt_sim_type_part(c->typeW) == gt_sim_type_part(c->type));
    return gt_sim_solver_submit(c, geev, GT_SIM_USES_WORKSPACE);
}

/* How many vectors of this length a job such as 'A' asks for. `k` is the number of values. */
static int64_t vectors_of(const gt_sim_solver_arguments *c, int job, int64_t length)
{
    return job == 'A' ? length : job == 'N' ? 0 : c->k;
}

/* `op` is how V is stored. The job 'O' puts its vectors in A. */
static int decompose(const gt_sim_solver_arguments *c, int64_t member, cublasOperation_t op)
{
    gt_sim_matrix a =
        gt_sim_solver_member(c, gt_sim_matrix_of("A", c->A, c->type, c->m, c->n, c->lda), member);
    int64_t left = vectors_of(c, c->jobu, c->m), right = vectors_of(c, c->jobvt, c->n);
    gt_sim_spectrum s = gt_sim_gesvd(a, left, right);
    gt_sim_matrix u = gt_sim_matrix_of("U", c->U, c->type, c->m, left, c->ldu);
    gt_sim_matrix v = gt_sim_operand_of(op ? "VT" : "V", c->V, c->type, op, c->n, right, c->ldv);
    gt_sim_matrix_writes(&a);
    give_values(c, member, s.values, (gt_sim_range){0, c->k});
    give_columns(c, member, c->jobu == 'O' ? gt_sim_matrix_block(a, 0, 0, c->m, left) : u, s.left,
                 0);
    give_columns(
        c, member,
        c->jobvt == 'O' ? gt_sim_matrix_under(op, gt_sim_matrix_block(a, 0, 0, right, c->n)) : v,
        s.right, 0);
    return s.info;
}

static int give_v(const gt_sim_solver_arguments *c, int64_t member)
{
    return decompose(c, member, CUBLAS_OP_N);
}

static int give_v_transposed(const gt_sim_solver_arguments *c, int64_t member)
{
    return decompose(c, member, CUBLAS_OP_C);
}

static bool has_valid_jobs(const gt_sim_solver_arguments *c, const char *jobs)
{
    if (!c->jobu || !c->jobvt || !strchr(jobs, c->jobu) || !strchr(jobs, c->jobvt) ||
        (c->jobu == 'O' && c->jobvt == 'O'))
        return gt_sim_library_reject(c->function, "it does not take these jobs");
    return GT_SIM_SOLVER_HOLDS(c, lda, c->m) &&
           (strchr("NO", c->jobu) || GT_SIM_SOLVER_HOLDS(c, ldu, c->m)) &&
           (strchr("NO", c->jobvt) || GT_SIM_SOLVER_HOLDS(c, ldv, c->n));
}

cusolverStatus_t gt_sim_solver_gesvd(gt_sim_solver_arguments *c)
{
    c->k = gt_sim_min(c->m, c->n);
    GT_SIM_SOLVER_BEGIN(c, GT_SIM_AT_LEAST(c, m, c->n) && has_valid_jobs(c, "ASON"));
    return gt_sim_solver_submit(c, give_v_transposed, GT_SIM_USES_WORKSPACE);
}

/* And gesvdp. */
cusolverStatus_t gt_sim_solver_gesvdj(gt_sim_solver_arguments *c)
{
    c->k = gt_sim_min(c->m, c->n);
    c->jobu = c->jobvt = !c->jobz ? 'N' : c->econ ? 'S' : 'A';
    GT_SIM_SOLVER_BEGIN(c, has_valid_jobs(c, "ASN") &&
                               (!c->is_batched || (GT_SIM_WITHIN(c, m, 0, LARGEST_BATCHED_SVD) &&
                                                   GT_SIM_WITHIN(c, n, 0, LARGEST_BATCHED_SVD))));
    if (c->perturbation)
        *c->perturbation = 0;
    return gt_sim_solver_submit(c, give_v, GT_SIM_USES_WORKSPACE);
}

/* Gives the exact triplets that a GPU's randomised method approximates. */
cusolverStatus_t gt_sim_solver_gesvdr(gt_sim_solver_arguments *c)
{
    GT_SIM_SOLVER_BEGIN(c,
                        GT_SIM_WITHIN(c, k, 0, gt_sim_min(c->m, c->n)) && has_valid_jobs(c, "SN"));
    return gt_sim_solver_submit(c, give_v, GT_SIM_USES_WORKSPACE);
}
