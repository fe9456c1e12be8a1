/* Texture and surface objects. A handle is the address of its object. */
#pragma once

#include "work.h"

typedef struct gt_sim_texture {
    struct cudaResourceDesc resource;
    struct cudaTextureDesc sampling;
    struct cudaResourceViewDesc view;
    /* The same view for every type of resource. */
    gt_sim_box box;
    struct cudaChannelFormatDesc format;
    size_t element_size;
    long size[3]; /* in elements, and at least 1; the last also counts layers */
    /* Owned. Those of a mipmap's further levels, which have none of their own. */
    struct gt_sim_texture *smaller;
    unsigned smaller_count;
    bool has_view;
} gt_sim_texture;

/* NULL for an invalid handle. */
const gt_sim_texture *gt_sim_texture_of(unsigned long long handle);
/* The same for a running kernel, which an invalid handle ends. */
const gt_sim_texture *gt_sim_texture_in_kernel(unsigned long long handle);
