/* CUDA arrays, stored as plain rows. */
#pragma once

#include "work.h"

struct cudaArray {
    gt_sim_box box;
    struct cudaChannelFormatDesc format;
    struct cudaExtent extent; /* in elements; 0 for an unused dimension */
    unsigned flags;
};

bool gt_sim_array_is_open(cudaArray_const_t array);
/* The bytes in an element, or 0 if the format is invalid. */
size_t gt_sim_format_size(const struct cudaChannelFormatDesc *format);
