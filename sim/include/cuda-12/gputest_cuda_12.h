/* gputest/device_properties.h includes this if it can be found. An extension reads the properties
 * that its PyTorch has stored, so both must agree on their layout. */
#pragma once

#include "../gputest/properties_in_12.h"

typedef struct cudaDeviceProp {
    GT_SIM_MEMBERS_IN_12
} cudaDeviceProp;

#define cudaGetDeviceProperties cudaGetDeviceProperties_v2
