/* The simulated devices, and the error state that every call of the API goes through. */
#pragma once

#include "core/lock.h"
#include "core/settings.h"
#include "cuda_runtime_api.h"
#include "engine.h"
#include "gputest/abi.h"

/* Returns from an API function if `call` fails, and makes that the thread's last error. */
#define GT_SIM_TRY(call)                                                                           \
    do {                                                                                           \
        cudaError_t tried = (call);                                                                \
        if (tried)                                                                                 \
            return gt_sim_fail(tried);                                                             \
    } while (0)

/* The same for a condition that the caller must meet. */
#define GT_SIM_REQUIRE(condition, error) GT_SIM_TRY((condition) ? cudaSuccess : (error))

/* Starts an API function that needs a working device. */
#define GT_SIM_ENTER(arguments_are_valid)                                                          \
    do {                                                                                           \
        GT_SIM_TRY(gt_sim_start());                                                                \
        GT_SIM_REQUIRE(arguments_are_valid, cudaErrorInvalidValue);                                \
    } while (0)

/* Starts one that makes no context there. */
#define GT_SIM_ENTER_IDLE(arguments_are_valid)                                                     \
    do {                                                                                           \
        GT_SIM_TRY(gt_sim_start_idle());                                                           \
        GT_SIM_REQUIRE(arguments_are_valid, cudaErrorInvalidValue);                                \
    } while (0)

void gt_sim_set_last_error(cudaError_t error);

static inline cudaError_t gt_sim_fail(cudaError_t error)
{
    if (error)
        gt_sim_set_last_error(error);
    return error;
}

/* Starts the simulator if need be. Fails if it has no device, or only one that a fork broke. */
cudaError_t gt_sim_start_driver(void);
/* The same, but also fails once the host has learnt of a kernel's fault. */
cudaError_t gt_sim_start_idle(void);
/* The same, for a call that needs a context on the current device. */
cudaError_t gt_sim_start(void);
/* Tells gputest of it, the first time. */
void gt_sim_make_context(int device);

/* Keeps the error of a kernel that faulted. No more work runs, but as on a GPU the host learns of
 * it only when it next waits for the device. */
void gt_sim_set_fault(cudaError_t error);
/* What waiting for the device does: prints the kernels' output and gives their fault, if any. */
cudaError_t gt_sim_synchronize(void);

/* Held while a device does a piece of work. Take it before gt_sim_lock. */
void gt_sim_lock_work(void);
void gt_sim_unlock_work(void);

int gt_sim_current_device(void);
void gt_sim_set_current_device(int device);
bool gt_sim_is_device(int device);
/* Such as 90. */
int gt_sim_arch(void);
void gt_sim_note_compiled_arch(int arch);
/* Clears what cudaDeviceReset does of the error state. */
void gt_sim_reset_errors(void);
