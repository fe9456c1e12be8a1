/* The routines behind cusolver.api. Its entry points fill in the arguments that they have, by name,
 * and leave the rest zeroed. */
#pragma once

#include "common/matrix.h"
#include "cusolverDn.h"

typedef struct {
    const char *function;
    cusolverDnHandle_t handle;
    cudaDataType type, typeW;
    bool is_64_bit; /* `pivots` and `found` are */
    bool is_batched, has_pointer_arrays, has_b;

    cublasFillMode_t uplo;
    cublasOperation_t trans;
    cublasSideMode_t side;
    cublasDiagType_t diag;
    cusolverEigMode_t jobz, jobvl;
    cusolverEigType_t itype;
    cusolverEigRange_t range;
    signed char jobu, jobvt;
    int econ;

    int64_t m, n, k, nrhs, lda, ldb, ldu, ldv, il, iu, batches;
    double vl, vu, *perturbation;
    const void *vl_address, *vu_address;
    void *A, *B, *W, *U, *V, *tau, *pivots, *found;
    int *info;

    /* A workspace has `lwork` elements, or in the generic interface `work_bytes` bytes. */
    void *work;
    int lwork, *lwork_out;
    size_t work_bytes, *device_size, *host_size;
} gt_sim_solver_arguments;

/* Each serves all the element types of a routine, and may change its arguments. */
typedef cusolverStatus_t gt_sim_solver_routine(gt_sim_solver_arguments *c);

/* context.c */
gt_sim_solver_routine gt_sim_solver_size;
/* Rejects a handle that is not open. */
bool gt_sim_solver_is_open(const char *function, cusolverDnHandle_t handle);
cusolverStatus_t gt_sim_solver_open_options(void *address_of_handle);
cusolverStatus_t gt_sim_solver_check_options(const void *options);
cusolverStatus_t gt_sim_solver_close_options(void *options);
/* linear.c */
gt_sim_solver_routine gt_sim_solver_getrf, gt_sim_solver_getrs, gt_sim_solver_potrf,
    gt_sim_solver_potrs, gt_sim_solver_potri, gt_sim_solver_trtri, gt_sim_solver_geqrf,
    gt_sim_solver_orgqr, gt_sim_solver_ormqr;
/* eigen.c */
gt_sim_solver_routine gt_sim_solver_syev, gt_sim_solver_syevx, gt_sim_solver_geev,
    gt_sim_solver_gesvd, gt_sim_solver_gesvdj, gt_sim_solver_gesvdr;
