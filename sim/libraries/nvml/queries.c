/* NVML's view of the simulated GPUs, which is the runtime's. */
#include "queries.h"

#include "runtime/allocations.h"
#include "runtime/properties.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct nvmlDevice {
    char unused;
};

static struct nvmlDevice devices[GT_SIM_MAX_DEVICES];
static atomic_int users;

#define ENTER(device, out)                                                                         \
    do {                                                                                           \
        nvmlReturn_t checked = gt_sim_nvml_check(device, out);                                     \
        if (checked)                                                                               \
            return checked;                                                                        \
    } while (0)

static unsigned device_count(void)
{
    return (unsigned)gt_sim_settings_get()->gpus;
}

nvmlReturn_t nvmlInit_v2(void)
{
    users++;
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlShutdown(void)
{
    if (!users)
        return NVML_ERROR_UNINITIALIZED;
    users--;
    return NVML_SUCCESS;
}

static nvmlReturn_t check(bool arguments_are_valid)
{
    return !users                ? NVML_ERROR_UNINITIALIZED
           : arguments_are_valid ? NVML_SUCCESS
                                 : NVML_ERROR_INVALID_ARGUMENT;
}

nvmlReturn_t gt_sim_nvml_check(nvmlDevice_t device, const void *out)
{
    return check(out && (uintptr_t)device - (uintptr_t)devices < device_count());
}

nvmlReturn_t gt_sim_nvml_give_text(char *out, unsigned size, const char *text)
{
    nvmlReturn_t result = check(out);
    return result                                             ? result
           : (unsigned)snprintf(out, size, "%s", text) < size ? NVML_SUCCESS
                                                              : NVML_ERROR_INSUFFICIENT_SIZE;
}

const char *nvmlErrorString(nvmlReturn_t result)
{
    static const char *const texts[] = {[NVML_SUCCESS] = "Success",
                                        [NVML_ERROR_UNINITIALIZED] = "Uninitialized",
                                        [NVML_ERROR_INVALID_ARGUMENT] = "Invalid Argument",
                                        [NVML_ERROR_NOT_SUPPORTED] = "Not Supported",
                                        [NVML_ERROR_NOT_FOUND] = "Not Found",
                                        [NVML_ERROR_INSUFFICIENT_SIZE] = "Insufficient Size"};
    return (size_t)result < sizeof texts / sizeof *texts && texts[result] ? texts[result]
                                                                          : "Unknown Error";
}

static cudaDeviceProp properties_of(nvmlDevice_t device)
{
    return gt_sim_properties((int)(device - devices));
}

nvmlReturn_t nvmlDeviceGetCount_v2(unsigned *value)
{
    nvmlReturn_t result = check(value);
    if (!result)
        *value = device_count();
    return result;
}

nvmlReturn_t nvmlDeviceGetHandleByIndex_v2(unsigned index, nvmlDevice_t *device)
{
    nvmlReturn_t result = check(device && index < device_count());
    if (!result)
        *device = &devices[index];
    return result;
}

nvmlReturn_t nvmlDeviceGetIndex(nvmlDevice_t device, unsigned *value)
{
    return GT_SIM_NVML_GIVE(device, value, (unsigned)(device - devices));
}

nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t device, char *text, unsigned size)
{
    ENTER(device, text);
    cudaDeviceProp properties = properties_of(device);
    return gt_sim_nvml_give_text(text, size, properties.name);
}

nvmlReturn_t nvmlDeviceGetUUID(nvmlDevice_t device, char *text, unsigned size)
{
    ENTER(device, text);
    cudaUUID_t uuid = properties_of(device).uuid;
    char made[NVML_DEVICE_UUID_BUFFER_SIZE] = "GPU";
    for (size_t i = 0; i < sizeof uuid.bytes; i++) {
        bool starts_group = i == 0 || (i >= 4 && i <= 10 && i % 2 == 0);
        snprintf(made + strlen(made), sizeof "-00", "%s%02x", starts_group ? "-" : "",
                 (unsigned char)uuid.bytes[i]);
    }
    return gt_sim_nvml_give_text(text, size, made);
}

nvmlReturn_t nvmlDeviceGetPciInfo_v3(nvmlDevice_t device, nvmlPciInfo_t *pci)
{
    enum { NVIDIA = 0x10de };
    ENTER(device, pci);
    cudaDeviceProp p = properties_of(device);
    *pci = (nvmlPciInfo_t){.domain = (uint16_t)p.pciDomainID,
                           .bus = (uint8_t)p.pciBusID,
                           .device = (uint8_t)p.pciDeviceID,
                           .pciDeviceId = NVIDIA};
    snprintf(pci->busIdLegacy, sizeof pci->busIdLegacy, "%04X:%02X:%02X.0", pci->domain, pci->bus,
             pci->device);
    snprintf(pci->busId, sizeof pci->busId, "%08X:%02X:%02X.0", pci->domain, pci->bus, pci->device);
    return NVML_SUCCESS;
}

static bool has_uuid(nvmlDevice_t device, const char *id)
{
    char own[NVML_DEVICE_UUID_BUFFER_SIZE];
    return !nvmlDeviceGetUUID(device, own, sizeof own) && strcmp(own, id) == 0;
}

static bool has_bus_id(nvmlDevice_t device, const char *id)
{
    char *end;
    nvmlPciInfo_t pci;
    return !nvmlDeviceGetPciInfo_v3(device, &pci) && strtoul(id, &end, 16) == pci.domain &&
           *end == ':' && strtoul(end + 1, &end, 16) == pci.bus && *end == ':' &&
           strtoul(end + 1, &end, 16) == pci.device;
}

static nvmlReturn_t find(const char *id, nvmlDevice_t *device,
                         bool (*has_id)(nvmlDevice_t, const char *))
{
    nvmlReturn_t result = check(id && device);
    for (unsigned i = 0; !result && i < device_count(); i++) {
        if (has_id(&devices[i], id))
            return nvmlDeviceGetHandleByIndex_v2(i, device);
    }
    return result ? result : NVML_ERROR_NOT_FOUND;
}

nvmlReturn_t nvmlDeviceGetHandleByUUID(const char *id, nvmlDevice_t *device)
{
    return find(id, device, has_uuid);
}

nvmlReturn_t nvmlDeviceGetHandleByPciBusId_v2(const char *id, nvmlDevice_t *device)
{
    return find(id, device, has_bus_id);
}

nvmlReturn_t nvmlDeviceGetCudaComputeCapability(nvmlDevice_t device, int *major, int *minor)
{
    ENTER(device, minor);
    *minor = gt_sim_arch() % 10;
    return GT_SIM_NVML_GIVE(device, major, gt_sim_arch() / 10);
}

nvmlReturn_t nvmlDeviceGetArchitecture(nvmlDevice_t device, unsigned *value)
{
    static const int firsts[] = {70, 75, 80, 89, 90, 100}; /* from Volta on */
    unsigned architecture = NVML_DEVICE_ARCH_VOLTA - 1;
    for (size_t i = 0; i < sizeof firsts / sizeof *firsts; i++)
        architecture += gt_sim_arch() >= firsts[i];
    return GT_SIM_NVML_GIVE(device, value, architecture);
}

nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t device, nvmlMemory_t *memory)
{
    ENTER(device, memory);
    int current = gt_sim_current_device();
    gt_sim_set_current_device((int)(device - devices));
    unsigned long long total = gt_sim_settings_get()->memory,
                       available = gt_sim_allocations_available();
    gt_sim_set_current_device(current);
    *memory = (nvmlMemory_t){total, available, total - available};
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetMemoryInfo_v2(nvmlDevice_t device, nvmlMemory_v2_t *memory)
{
    nvmlMemory_t plain = {0};
    ENTER(device, memory);
    nvmlDeviceGetMemoryInfo(device, &plain);
    *memory = (nvmlMemory_v2_t){memory->version, plain.total, 0, plain.free, plain.used};
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetMemoryBusWidth(nvmlDevice_t device, unsigned *value)
{
    return GT_SIM_NVML_GIVE(device, value, (unsigned)properties_of(device).memoryBusWidth);
}

nvmlReturn_t nvmlDeviceGetClockInfo(nvmlDevice_t device, nvmlClockType_t clock, unsigned *value)
{
    ENTER(device, (unsigned)clock < NVML_CLOCK_COUNT ? value : NULL);
    cudaDeviceProp p = properties_of(device);
    *value = (unsigned)(clock == NVML_CLOCK_MEM ? p.memoryClockRate : p.clockRate) / 1000;
    return NVML_SUCCESS;
}

/* Of the utilizations there is one sample, which is 0. */
nvmlReturn_t nvmlDeviceGetSamples(nvmlDevice_t device, nvmlSamplingType_t kind,
                                  unsigned long long since, nvmlValueType_t *type, unsigned *count,
                                  nvmlSample_t *samples)
{
    ENTER(device, type && count && (!samples || *count) ? count : NULL);
    if (kind != NVML_GPU_UTILIZATION_SAMPLES && kind != NVML_MEMORY_UTILIZATION_SAMPLES)
        return NVML_ERROR_NOT_SUPPORTED;
    *type = NVML_VALUE_TYPE_UNSIGNED_INT;
    *count = 1;
    if (samples)
        *samples = (nvmlSample_t){.timeStamp = since + 1};
    return NVML_SUCCESS;
}
