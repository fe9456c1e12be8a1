/* cuFFT's plans. The entry points of cufft.api fill in the arguments that they have, by name. */
#pragma once

#include "core/settings.h"
#include "cufftXt.h"

enum { GT_SIM_FFT_AXES = 3 };

typedef struct {
    const char *function;
    cufftHandle plan, *created;
    cufftType type; /* 0 in a call that takes a plan of any */
    bool is_64_bit, has_data_types;
    cudaDataType input_type, output_type, execution_type;
    int rank, direction;
    int64_t nx, ny, nz, batch, istride, idist, ostride, odist;
    const void *n, *inembed, *onembed;
    size_t *work_size;
    void *input, *output;
} gt_sim_fft_arguments;

/* One side of a transform. */
typedef struct {
    cudaDataType type;
    int64_t embed[GT_SIM_FFT_AXES], stride, distance;
} gt_sim_fft_layout;

/* The last axis is the contiguous one, and a plan of a lower rank has 1 for its first sizes. */
typedef struct {
    int rank;
    int64_t n[GT_SIM_FFT_AXES], batch;
    gt_sim_fft_layout input, output;
    bool is_basic; /* the layouts are the default ones, which differ for a transform in place */
} gt_sim_fft_shape;

typedef struct {
    gt_sim_fft_shape shape; /* its rank is 0 until the plan is made */
    cufftType type;         /* 0 for 16-bit floats */
    cudaStream_t stream;
    bool needs_work_area;
    void *work_area;
    size_t work_size;
    int device_count, devices[GT_SIM_MAX_DEVICES]; /* from cufftXtSetGPUs */
} gt_sim_fft_plan_state;

/* The plan, or NULL after rejecting the handle. The second also needs it to be made. */
gt_sim_fft_plan_state *gt_sim_fft_find(const char *function, cufftHandle plan);
gt_sim_fft_plan_state *gt_sim_fft_find_made(const char *function, cufftHandle plan);

cufftResult gt_sim_fft_plan(gt_sim_fft_arguments *c);
cufftResult gt_sim_fft_make_plan(const gt_sim_fft_arguments *c);
cufftResult gt_sim_fft_estimate(const gt_sim_fft_arguments *c);
