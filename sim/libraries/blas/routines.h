/* The routines behind cublas.api. Its entry points fill in the arguments that they have, by name,
 * and leave the rest zeroed. */
#pragma once

#include "common/matrix.h"
#include "cublasXt.h"

typedef struct {
    const char *function;
    union {
        cublasHandle_t handle;
        cublasXtHandle_t xt;
    };
    cudaStream_t stream;

    /* What the routine's name says. */
    cudaDataType type;
    gt_sim_symmetry symmetry; /* GT_SIM_HERMITIAN also marks dotc and gerc */
    bool is_64_bit, is_xt;
    bool is_mixed; /* it takes each operand's type, and so has no `type` */
    bool is_banded, is_packed, is_rank_2, solves;
    bool has_real_alpha, has_real_beta, has_pointer_arrays;

    cublasOperation_t trans, transb;
    cublasFillMode_t uplo;
    cublasDiagType_t diag;
    cublasSideMode_t side;
    cublasComputeType_t compute;
    cublasGemmAlgo_t algorithm;
    cudaDataType typeA, typeB, typeC, typeX, typeY, scalar_type, result_type, execution_type;

    int64_t m, n, k, kl, ku, nrhs, element_size;
    int64_t lda, ldb, ldc, incx, incy;
    int64_t batches, strideA, strideB, strideC; /* gemv's x and y go as B and C */
    void *alpha, *beta;                         /* also a rotation's cosine and sine */
    void *A, *B, *C, *x, *y, *result, *param, *d1, *d2;
    int *pivots, *infos, *info;

    /* A grouped gemm has these for each group. */
    int64_t groups;
    const cublasOperation_t *transas, *transbs;
    const void *ms, *ns, *ks, *ldas, *ldbs, *ldcs, *group_sizes;
} gt_sim_blas_arguments;

/* Each serves all the element types and forms of a routine, and may change its arguments. */
typedef cublasStatus_t gt_sim_blas_routine(gt_sim_blas_arguments *c);

/* context.c */
gt_sim_blas_routine gt_sim_blas_transfer, gt_sim_blas_transfer_async;
/* level1.c */
gt_sim_blas_routine gt_sim_blas_amax, gt_sim_blas_amin, gt_sim_blas_asum, gt_sim_blas_nrm2,
    gt_sim_blas_dot, gt_sim_blas_scal, gt_sim_blas_axpy, gt_sim_blas_copy, gt_sim_blas_swap,
    gt_sim_blas_rot, gt_sim_blas_rotm;
/* rotations.c */
gt_sim_blas_routine gt_sim_blas_rotg, gt_sim_blas_rotmg;
/* level2.c */
gt_sim_blas_routine gt_sim_blas_gemv, gt_sim_blas_symv, gt_sim_blas_trmv, gt_sim_blas_ger,
    gt_sim_blas_syr, gt_sim_blas_tpttr, gt_sim_blas_trttp;
/* level3.c */
gt_sim_blas_routine gt_sim_blas_gemm, gt_sim_blas_gemm_ex, gt_sim_blas_gemm_grouped,
    gt_sim_blas_symm, gt_sim_blas_syrk, gt_sim_blas_herk, gt_sim_blas_syrkx, gt_sim_blas_trmm,
    gt_sim_blas_geam, gt_sim_blas_dgmm;
/* factorizations.c */
gt_sim_blas_routine gt_sim_blas_getrf, gt_sim_blas_getrs, gt_sim_blas_getri, gt_sim_blas_matinv,
    gt_sim_blas_geqrf, gt_sim_blas_gels;
