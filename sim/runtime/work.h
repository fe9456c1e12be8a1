/* A piece of work that a stream runs at once, or that a graph keeps for later. */
#pragma once

#include "engine.h"
#include "state.h"

/* Pitched memory. A 1D range has a height and depth of 1. */
typedef struct {
    char *start;
    size_t pitch, slice_pitch;
} gt_sim_box;

typedef struct {
    gt_sim_box to, from;
    struct cudaExtent extent; /* the width is in bytes */
    enum cudaMemcpyKind kind;
} gt_sim_copy;

typedef struct {
    gt_sim_box to;
    struct cudaExtent extent;
    unsigned value, element_size;
} gt_sim_fill;

/* `run` gets a pointer to `size` bytes that are copied whenever the work is. */
typedef struct {
    void (*run)(const void *data);
    const void *data;
    size_t size;
} gt_sim_call;

typedef enum {
    GT_SIM_NO_WORK,
    GT_SIM_KERNEL_WORK,
    GT_SIM_COPY_WORK,
    GT_SIM_FILL_WORK,
    GT_SIM_LIBRARY_WORK, /* a call that stands for a library's kernel */
    GT_SIM_HOST_WORK,    /* a call that runs with no lock held */
} gt_sim_work_kind;

typedef struct {
    gt_sim_work_kind kind;
    int device;
    union {
        gt_sim_grid grid;
        gt_sim_copy copy;
        gt_sim_fill fill;
        gt_sim_call call;
    };
} gt_sim_work;

/* Does the work, unless a kernel has faulted. From inside a kernel, it is done after that. */
void gt_sim_work_run(const gt_sim_work *work);

/* Work borrows its arguments and data. A copy owns them until gt_sim_work_close. */
gt_sim_work gt_sim_work_copy(const gt_sim_work *work);
void gt_sim_work_close(gt_sim_work *work);
