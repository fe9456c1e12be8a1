/* The simulated devices, and the error state that every call of the API goes through. */
#pragma once

#include "contexts.h"
#include "core/lock.h"
#include "core/settings.h"
#include "cuda_runtime_api.h"
#include "engine.h"
#include "gputest/abi.h"
#include "refusals.h"

/* Returns from an API function if `call` fails, and makes that the thread's last error. */
#define GT_SIM_TRY(call)                                                                           \
    do {                                                                                           \
        cudaError_t tried = (call);                                                                \
        if (tried)                                                                                 \
            return gt_sim_fail(tried);                                                             \
    } while (0)

/* These return `error` in the same way unless `condition` holds. They give the usual reason for
 * it, a reason of their own, or none, since programs call to find out whether it holds. */
#define GT_SIM_REQUIRE(condition, error) GT_SIM_UNLESS(condition, gt_sim_refuse(error), error)
#define GT_SIM_EXPECT(condition, error, ...)                                                       \
    GT_SIM_UNLESS(condition, gt_sim_refuse_because(__VA_ARGS__), error)
#define GT_SIM_ANSWER(condition, error) GT_SIM_TRY((condition) ? cudaSuccess : (error))
#define GT_SIM_UNLESS(condition, explanation, error)                                               \
    GT_SIM_TRY((condition) ? cudaSuccess : (explanation, error))

/* Prologue of an API function that needs a context on the current device. */
#define GT_SIM_ENTER(arguments_are_valid)                                                          \
    do {                                                                                           \
        GT_SIM_TRY(gt_sim_start());                                                                \
        GT_SIM_REQUIRE(arguments_are_valid, cudaErrorInvalidValue);                                \
    } while (0)

/* Prologue of one that does not create a context. */
#define GT_SIM_ENTER_IDLE(arguments_are_valid)                                                     \
    do {                                                                                           \
        GT_SIM_TRY(gt_sim_start_idle());                                                           \
        GT_SIM_REQUIRE(arguments_are_valid, cudaErrorInvalidValue);                                \
    } while (0)

cudaError_t gt_sim_last_error(void);
void gt_sim_set_last_error(cudaError_t error);

static inline cudaError_t gt_sim_fail(cudaError_t error)
{
    if (error)
        gt_sim_set_last_error(error);
    return error;
}

/* Initializes the simulator. Fails if there is no device, or after a fork of an initialized
 * process. */
cudaError_t gt_sim_start_driver(void);
/* Also fails with the sticky error, if there is one. */
cudaError_t gt_sim_start_idle(void);
/* Also creates the current device's context. Fails inside a host callback. */
cudaError_t gt_sim_start(void);
/* Whether one of those three has been called. */
bool gt_sim_has_started(void);
/* While this is set, the thread's calls create no context, as the driver API's never do. Returns
 * what it was. */
bool gt_sim_keep_context(bool keeps);
/* Writes a "context" record the first time that a device is used. */
void gt_sim_make_context(int device);

/* Runs a host function of a stream or graph, in which calls that need a context are refused. */
void gt_sim_run_callback(cudaHostFn_t function, void *data);

/* Records a kernel's fault. No more work runs, but as on a GPU the host sees the error only when it
 * next synchronizes. */
void gt_sim_set_fault(cudaError_t error);
/* From now on, cudaGetLastError gives the sticky error only if a call has just failed with it. */
void gt_sim_tell_faults_once(void);
/* Flushes device printf output, and returns a kernel's fault, which becomes the sticky error. */
cudaError_t gt_sim_synchronize(void);

/* Held while a device does a piece of work. Take it before gt_sim_lock. */
void gt_sim_lock_work(void);
void gt_sim_unlock_work(void);

int gt_sim_current_device(void);
void gt_sim_set_current_device(int device);
bool gt_sim_is_device(int device);
/* The compute capability, such as 90 for sm_90. */
int gt_sim_arch(void);
void gt_sim_note_compiled_arch(int arch);
/* For cudaDeviceReset: clears the last error. After a fault, the device stays unavailable. */
void gt_sim_reset_errors(void);
