/* The steps that all of cuSOLVER's dense routines share. */
#pragma once

#include "routines.h"

/* Validates the handle, and whatever has the same rule in every routine. */
cusolverStatus_t gt_sim_solver_check(const gt_sim_solver_arguments *c);

#define GT_SIM_SOLVER_BEGIN(c, arguments_are_valid)                                                \
    do {                                                                                           \
        cusolverStatus_t checked = gt_sim_solver_check(c);                                         \
        if (checked)                                                                               \
            return checked;                                                                        \
        if (!(arguments_are_valid))                                                                \
            return CUSOLVER_STATUS_INVALID_VALUE;                                                  \
    } while (0)

/* Whether a leading dimension holds this many rows. */
#define GT_SIM_SOLVER_HOLDS(c, ld, rows) GT_SIM_AT_LEAST(c, ld, gt_sim_max(1, rows))

/* Does one member of a batch, which is 0 if there is no batch. Returns its `info`. */
typedef int gt_sim_solver_step(const gt_sim_solver_arguments *c, int64_t member);

enum {
    GT_SIM_USES_WORKSPACE = 1,
    GT_SIM_HAS_ONE_INFO = 2, /* for a whole batch */
};

/* This waits for a routine that tells the host how many values it has `found`. */
cusolverStatus_t gt_sim_solver_submit(const gt_sim_solver_arguments *c, gt_sim_solver_step *step,
                                      unsigned flags);

/* For a running call: a member of a batch, whose matrices follow one another unless they have an
 * array of pointers. */
gt_sim_matrix gt_sim_solver_member(const gt_sim_solver_arguments *c, gt_sim_matrix first,
                                   int64_t member);
/* The square matrix A, of which `uplo` says what is stored. */
gt_sim_matrix gt_sim_solver_triangle(const gt_sim_solver_arguments *c, int64_t member,
                                     gt_sim_symmetry symmetry);
