/* Texture and surface objects. The handle of one is its address. */
#pragma once

#include "work.h"

typedef struct {
    struct cudaResourceDesc resource;
    struct cudaTextureDesc sampling;
    /* What any kind of resource comes to. */
    gt_sim_box box;
    struct cudaChannelFormatDesc format;
    size_t element_size;
    long size[3]; /* in elements, and at least 1; the last also counts layers */
} gt_sim_texture;

/* NULL if `handle` is none. */
const gt_sim_texture *gt_sim_texture_of(unsigned long long handle);
