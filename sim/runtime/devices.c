#include "devices.h"

#include "allocations.h"
#include "device_limits.h"
#include "streams.h"
#include "variables.h"

/* All zeros after a reset. */
typedef struct {
    unsigned peers;
    enum cudaFuncCache cache_config;
} device_settings;

static device_settings devices[GT_SIM_MAX_DEVICES];

static device_settings *current(void)
{
    return &devices[gt_sim_current_device()];
}

cudaError_t cudaGetDeviceCount(int *count)
{
    GT_SIM_TRY(gt_sim_start_driver());
    GT_SIM_REQUIRE(count, cudaErrorInvalidValue);
    *count = gt_sim_settings_get()->gpus;
    return cudaSuccess;
}

cudaError_t cudaGetDevice(int *device)
{
    GT_SIM_TRY(gt_sim_start_driver());
    GT_SIM_REQUIRE(device, cudaErrorInvalidValue);
    *device = gt_sim_current_device();
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int device)
{
    GT_SIM_ENTER_IDLE(true);
    GT_SIM_REQUIRE(gt_sim_is_device(device), cudaErrorInvalidDevice);
    gt_sim_set_current_device(device);
    gt_sim_context_set_current(NULL);
    gt_sim_context_use(device);
    gt_sim_make_context(device);
    return cudaSuccess;
}

bool gt_sim_are_context_flags(unsigned flags)
{
    unsigned schedule = flags & cudaDeviceScheduleMask;
    return flags <= cudaDeviceMask && !(schedule & (schedule - 1));
}

cudaError_t cudaInitDevice(int device, unsigned int deviceFlags, unsigned int flags)
{
    GT_SIM_ENTER_IDLE(!flags || (flags == 1 && gt_sim_are_context_flags(deviceFlags)));
    GT_SIM_REQUIRE(gt_sim_is_device(device), cudaErrorInvalidDevice);
    if (flags)
        gt_sim_context_primary(device)->flags = deviceFlags;
    gt_sim_gpu_context *before = gt_sim_context_current();
    gt_sim_context_set_current(NULL);
    gt_sim_context_use(device);
    gt_sim_context_set_current(before);
    gt_sim_make_context(device);
    return cudaSuccess;
}

cudaError_t cudaChooseDevice(int *device, const cudaDeviceProp *wanted)
{
    GT_SIM_ENTER_IDLE(device && wanted);
    *device = 0; /* all devices are identical */
    return cudaSuccess;
}

cudaError_t cudaSetValidDevices(int *list, int count)
{
    GT_SIM_ENTER_IDLE(count >= 0 && (list || !count));
    for (int i = 0; i < count; i++)
        GT_SIM_REQUIRE(gt_sim_is_device(list[i]), cudaErrorInvalidDevice);
    if (count && !gt_sim_context_current())
        gt_sim_set_current_device(list[0]);
    return cudaSuccess;
}

cudaError_t cudaSetDeviceFlags(unsigned int flags)
{
    GT_SIM_ENTER_IDLE(gt_sim_are_context_flags(flags));
    gt_sim_context_primary(gt_sim_current_device())->flags = flags;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceFlags(unsigned int *flags)
{
    GT_SIM_ENTER_IDLE(flags);
    *flags = gt_sim_context_on(gt_sim_current_device())->flags | cudaDeviceMapHost;
    return cudaSuccess;
}

cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache config)
{
    GT_SIM_ENTER((unsigned)config <= cudaFuncCachePreferEqual);
    current()->cache_config = config;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *config)
{
    GT_SIM_ENTER(config);
    *config = current()->cache_config;
    return cudaSuccess;
}

cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig config)
{
    GT_SIM_ENTER((unsigned)config <= cudaSharedMemBankSizeEightByte);
    return cudaSuccess;
}

cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *config)
{
    GT_SIM_ENTER(config);
    *config = cudaSharedMemBankSizeFourByte;
    return cudaSuccess;
}

/* There is no cache to reset and no profiler to control. */

cudaError_t cudaCtxResetPersistingL2Cache(void)
{
    return gt_sim_fail(gt_sim_start());
}

cudaError_t cudaProfilerStart(void)
{
    return gt_sim_fail(gt_sim_start());
}

cudaError_t cudaProfilerStop(void)
{
    return gt_sim_fail(gt_sim_start());
}

cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer)
{
    GT_SIM_ENTER_IDLE(can);
    GT_SIM_REQUIRE(gt_sim_is_device(device) && gt_sim_is_device(peer), cudaErrorInvalidDevice);
    *can = device != peer;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetP2PAttribute(int *value, enum cudaDeviceP2PAttr attribute, int device,
                                      int peer)
{
    GT_SIM_TRY(cudaDeviceCanAccessPeer(value, device, peer));
    GT_SIM_REQUIRE(device != peer, cudaErrorInvalidDevice);
    GT_SIM_REQUIRE(attribute >= cudaDevP2PAttrPerformanceRank &&
                       attribute <= cudaDevP2PAttrOnlyPartialNativeAtomicSupported,
                   cudaErrorInvalidValue);
    *value = attribute != cudaDevP2PAttrPerformanceRank &&
             attribute != cudaDevP2PAttrOnlyPartialNativeAtomicSupported;
    return cudaSuccess;
}

bool gt_sim_has_peer_access(int device, int peer)
{
    return devices[device].peers >> peer & 1;
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned int flags)
{
    GT_SIM_ENTER(!flags);
    GT_SIM_REQUIRE(gt_sim_is_device(peer) && peer != gt_sim_current_device(),
                   cudaErrorInvalidDevice);
    GT_SIM_REQUIRE(!(current()->peers >> peer & 1), cudaErrorPeerAccessAlreadyEnabled);
    current()->peers |= 1U << peer;
    return cudaSuccess;
}

cudaError_t cudaDeviceDisablePeerAccess(int peer)
{
    GT_SIM_ENTER(true);
    GT_SIM_REQUIRE(gt_sim_is_device(peer), cudaErrorInvalidDevice);
    GT_SIM_REQUIRE(current()->peers >> peer & 1, cudaErrorPeerAccessNotEnabled);
    current()->peers &= ~(1U << peer);
    return cudaSuccess;
}

void gt_sim_context_end(gt_sim_gpu_context *context)
{
    gt_sim_devices_await(1U << context->device);
    gt_sim_lock_work();
    gt_sim_allocations_reset(context);
    gt_sim_unlock_work();
    context->generation++;
    context->is_active = false;
    context->flags = 0;
}

cudaError_t cudaDeviceReset(void)
{
    GT_SIM_TRY(gt_sim_start_driver());
    int device = gt_sim_current_device();
    gt_sim_context_end(gt_sim_context_primary(device));
    gt_sim_captures_reset(device);
    gt_sim_lock_work();
    gt_sim_variables_reset(device);
    gt_sim_unlock_work();
    gt_sim_limits_reset(device);
    for (int other = 0; other < GT_SIM_MAX_DEVICES; other++)
        devices[other].peers &= ~(1U << device);
    *current() = (device_settings){0};
    gt_sim_reset_errors();
    return cudaSuccess;
}

cudaError_t cudaThreadExit(void)
{
    return cudaDeviceReset();
}
