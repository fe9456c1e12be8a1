#include "device_limits.h"

#include "core/output.h"

#include <stdatomic.h>
#include <string.h>

enum { LIMITS = cudaLimitPersistingL2CacheSize + 1, MAX_STACK = 512 << 10, MAX_L2_FETCH = 128 };

static struct {
    size_t value;
    bool is_set, is_frozen;
} limits[GT_SIM_MAX_DEVICES][LIMITS];

static atomic_bool heap_was_used;

size_t gt_sim_limit(enum cudaLimit limit)
{
    static const size_t defaults[LIMITS] = {1024, 8 << 20, 8 << 20, 2, 2048, 64, 0};
    int device = gt_sim_current_device();
    return limits[device][limit].is_set ? limits[device][limit].value : defaults[limit];
}

void gt_sim_limits_note_heap_use(void)
{
    heap_was_used = true;
}

void gt_sim_limits_freeze_used(int device)
{
    if (atomic_exchange(&heap_was_used, false))
        limits[device][cudaLimitMallocHeapSize].is_frozen = true;
    if (gt_sim_output_take_printf_use())
        limits[device][cudaLimitPrintfFifoSize].is_frozen = true;
}

void gt_sim_limits_reset(int device)
{
    memset(limits[device], 0, sizeof limits[device]);
}

static bool is_supported(enum cudaLimit limit)
{
    return (unsigned)limit < LIMITS &&
           (limit != cudaLimitDevRuntimeSyncDepth || gt_sim_arch() < 90);
}

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value)
{
    int device = gt_sim_current_device();
    GT_SIM_ENTER((limit != cudaLimitStackSize || value <= MAX_STACK) &&
                 (limit != cudaLimitMaxL2FetchGranularity || value <= MAX_L2_FETCH));
    GT_SIM_REQUIRE(is_supported(limit), cudaErrorUnsupportedLimit);
    GT_SIM_REQUIRE(!limits[device][limit].is_frozen, cudaErrorInvalidValue);
    limits[device][limit].value = value;
    limits[device][limit].is_set = true;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit)
{
    GT_SIM_ENTER(value);
    GT_SIM_REQUIRE(is_supported(limit), cudaErrorUnsupportedLimit);
    *value = gt_sim_limit(limit);
    return cudaSuccess;
}
