/* The system's LAPACK, and the BLAS that it is linked with. Builds link the runtime with no help
 * from us, so it is loaded at the first call that needs it, and other programs never pay for it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

bool gt_sim_lapack_has(const char *routine);
/* Skips the case as sim-unsupported unless LAPACK is installed. */
void gt_sim_lapack_require(const char *function);

/* Calls the routine for doubles or that for complex ones, such as "dsyev" or "zheev". `arguments`
 * has the Fortran arguments before `info`, and then NULL. Returns `info`. */
int gt_sim_lapack_call(const char *routine, const void *const *arguments);
#define GT_SIM_LAPACK(routine, ...) gt_sim_lapack_call(routine, (const void *[]){__VA_ARGS__, NULL})

/* The same for any routine. `info` is NULL for those of BLAS, which have none. */
void gt_sim_fortran_call(const char *routine, const void *const *arguments, int *info);
#define GT_SIM_BLAS(routine, ...)                                                                  \
    gt_sim_fortran_call(routine, (const void *[]){__VA_ARGS__, NULL}, NULL)
