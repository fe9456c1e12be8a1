#include "state.h"

#include "core/budget.h"
#include "core/output.h"
#include "core/system.h"
#include "observer.h"
#include "record/record.h"

#include <pthread.h>
#include <stdatomic.h>

enum { DEFAULT_ARCH = 90 };

static _Thread_local cudaError_t last_error;
static _Thread_local int current_device;
static _Thread_local bool in_callback, keeps_context;

static bool tells_faults_once;
static _Atomic cudaError_t fault;  /* raised by a kernel */
static _Atomic cudaError_t sticky; /* returned by every call from now on */
static atomic_bool has_started, forked;
static atomic_int compiled_arch;

static pthread_mutex_t work_lock = PTHREAD_MUTEX_INITIALIZER;

void gt_sim_lock_work(void)
{
    pthread_mutex_lock(&work_lock);
}

void gt_sim_unlock_work(void)
{
    pthread_mutex_unlock(&work_lock);
}

/* The checkers may fork inside a kernel, whose thread has the work lock already. */
static void before_fork(void)
{
    if (gt_sim_in_kernel())
        return;
    gt_sim_lock_work();
    gt_sim_lock();
}

static void after_fork(void)
{
    if (gt_sim_in_kernel())
        return;
    gt_sim_unlock();
    gt_sim_unlock_work();
}

static void after_fork_in_child(void)
{
    after_fork();
    forked = !gt_sim_in_kernel() && !gt_sim_settings_get()->inherit;
    if (!gt_sim_in_kernel())
        gt_sim_budget_reset();
}

static void watch_for_forks(void)
{
    gt_sim_settings_get();
    gt_sim_on_fork(before_fork, after_fork, after_fork_in_child);
    has_started = true;
}

bool gt_sim_has_started(void)
{
    return has_started;
}

cudaError_t gt_sim_start_driver(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_for_forks);
    if (!gt_sim_settings_get()->gpus)
        return cudaErrorNoDevice;
    return forked ? cudaErrorInitializationError : cudaSuccess;
}

cudaError_t gt_sim_start_idle(void)
{
    cudaError_t error = gt_sim_start_driver();
    return error ? error : sticky;
}

void gt_sim_make_context(int device)
{
    static atomic_uint with_context;
    unsigned bit = 1U << device;
    if (with_context & bit || atomic_fetch_or(&with_context, bit) & bit)
        return;
    gt_record record;
    gt_record_start(&record, "context");
    gt_record_number(&record, "device", device);
    gt_record_write(&record);
}

cudaError_t gt_sim_start(void)
{
    cudaError_t error = in_callback ? cudaErrorNotPermitted : gt_sim_start_idle();
    if (error || keeps_context || gt_sim_in_kernel())
        return error;
    gt_sim_context_use(current_device);
    gt_sim_make_context(current_device);
    return gt_sim_context_current()->is_active ? cudaSuccess : cudaErrorContextIsDestroyed;
}

bool gt_sim_keep_context(bool keeps)
{
    bool before = keeps_context;
    keeps_context = keeps;
    return before;
}

void gt_sim_run_callback(cudaHostFn_t function, void *data)
{
    in_callback = true;
    function(data);
    in_callback = false;
}

void gt_sim_set_fault(cudaError_t error)
{
    gt_record record;
    gt_record_start(&record, "fault");
    gt_record_write(&record);
    fault = error;
}

/* Test harnesses refer to the next three weakly, which pulls nothing out of an archive. They must
 * stay in this file, which any use of the API links. */

int gt_sim_sticky_error(void)
{
    return (int)fault;
}

void gt_sim_begin_case(void)
{
    gt_sim_budget_reset();
    if (gt_sim_checks)
        gt_sim_checks->begin_case();
}

void gt_sim_end_case(void)
{
    if (gt_sim_checks)
        gt_sim_checks->end_case();
    gt_sim_budget_record();
}

cudaError_t gt_sim_synchronize(void)
{
    gt_sim_output_flush();
    if (fault && !sticky)
        sticky = fault;
    return sticky;
}

void gt_sim_reset_errors(void)
{
    last_error = cudaSuccess;
    if (fault)
        sticky = cudaErrorDevicesUnavailable;
}

cudaError_t gt_sim_last_error(void)
{
    return last_error;
}

void gt_sim_set_last_error(cudaError_t error)
{
    last_error = error;
}

void gt_sim_tell_faults_once(void)
{
    tells_faults_once = true;
}

cudaError_t cudaPeekAtLastError(void)
{
    if (gt_sim_checks && last_error)
        gt_sim_checks->error_read();
    if (sticky && sticky == fault && !tells_faults_once)
        return sticky;
    return last_error;
}

cudaError_t cudaGetLastError(void)
{
    cudaError_t error = cudaPeekAtLastError();
    last_error = cudaSuccess;
    return error;
}

int gt_sim_current_device(void)
{
    return current_device;
}

void gt_sim_set_current_device(int device)
{
    current_device = device;
}

bool gt_sim_is_device(int device)
{
    return device >= 0 && device < gt_sim_settings_get()->gpus;
}

void gt_sim_note_compiled_arch(int arch)
{
    if (arch > compiled_arch)
        compiled_arch = arch;
}

int gt_sim_arch(void)
{
    int chosen = gt_sim_settings_get()->arch, compiled = compiled_arch;
    return chosen ? chosen : compiled ? compiled : DEFAULT_ARCH;
}
