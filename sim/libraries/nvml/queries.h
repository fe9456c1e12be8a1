/* What the rows of nvml.api use to answer a query. */
#pragma once

#include "cuda_runtime_api.h"
#include "nvml.h"

/* Validates a query of a device, whose answer goes to `out`. */
nvmlReturn_t gt_sim_nvml_check(nvmlDevice_t device, const void *out);
nvmlReturn_t gt_sim_nvml_give_text(char *out, unsigned size, const char *text);

#define GT_SIM_NVML_GIVE(device, out, value)                                                       \
    (gt_sim_nvml_check(device, out) ? gt_sim_nvml_check(device, out)                               \
                                    : (*(out) = (value), NVML_SUCCESS))
