/* Mipmapped arrays. Each level is an array, half as large as the one before. */
#pragma once

#include "arrays.h"

enum { GT_SIM_MAX_LEVELS = 18 };

struct cudaMipmappedArray {
    cudaArray_t levels[GT_SIM_MAX_LEVELS];
    unsigned count;
};

bool gt_sim_mipmap_is_open(cudaMipmappedArray_const_t mipmap);
