/* A piece of work that is submitted to a stream, or that a graph keeps for later. */
#pragma once

#include "engine.h"
#include "state.h"
#include "work_observer.h"

/* Pitched memory. A 1D range has a height and depth of 1. */
typedef struct {
    char *start;
    size_t pitch, slice_pitch;
    const gt_sim_lifetime *lifetime; /* only in a graph, and with the checks on */
} gt_sim_box;

typedef struct {
    gt_sim_box to, from;
    struct cudaExtent extent; /* the width is in bytes */
    enum cudaMemcpyKind kind;
    bool is_staged; /* the source is pageable, and is read before the call returns */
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
    const char *name; /* of a library, for findings */
    /* Of a host function: the program's own function, and what that is passed. */
    const void *identity, *argument;
    const gt_sim_lifetime *lifetime;
    bool is_uncounted; /* a framework's operator is no launch of the program's */
} gt_sim_call;

/* A stream-ordered allocation or free. */
typedef struct {
    void *pointer;
    bool (*release)(const void *pointer); /* NULL if the storage stays */
} gt_sim_memory_work;

typedef enum {
    GT_SIM_NO_WORK,
    GT_SIM_KERNEL_WORK,
    GT_SIM_COPY_WORK,
    GT_SIM_FILL_WORK,
    GT_SIM_LIBRARY_WORK, /* a call that stands for a library's kernel */
    GT_SIM_HOST_WORK,    /* a call of a host function, which may block */
    GT_SIM_RUNTIME_WORK, /* a call of the runtime's own, such as one that notes the time */
    GT_SIM_ALLOC_WORK,
    GT_SIM_FREE_WORK,
} gt_sim_work_kind;

typedef struct {
    gt_sim_work_kind kind;
    int device;
    union {
        gt_sim_grid grid;
        gt_sim_copy copy;
        gt_sim_fill fill;
        gt_sim_call call;
        gt_sim_memory_work memory;
    };
    const gt_sim_origin *origin; /* NULL without the checks */
} gt_sim_work;

/* Does the work. Once a kernel has faulted, the device does nothing more. `is_beside_kernel` is
 * whether a stalled kernel holds the work lock. */
void gt_sim_work_run(const gt_sim_work *work, bool is_beside_kernel);
/* For work that a kernel submits. It is done after that kernel, as a part of it. */
void gt_sim_work_defer(const gt_sim_work *work);

/* The bytes from the first of a box to its last. */
size_t gt_sim_box_span(gt_sim_box box, struct cudaExtent extent);
/* Whether its arguments point to memory that the host may use too. */
bool gt_sim_work_points_to_host(const gt_sim_work *work);
/* Prepares work that will run later: notes the caller's place, and the memory that it points to. */
void gt_sim_work_keep(gt_sim_work *work);

/* Work borrows its arguments and data. A copy owns them until gt_sim_work_close. */
gt_sim_work gt_sim_work_copy(const gt_sim_work *work);
void gt_sim_work_close(gt_sim_work *work);

static inline gt_sim_work gt_sim_alloc_work(void *pointer)
{
    return (gt_sim_work){GT_SIM_ALLOC_WORK, .memory = {.pointer = pointer}};
}

static inline gt_sim_work gt_sim_free_work(void *pointer, bool (*release)(const void *))
{
    return (gt_sim_work){GT_SIM_FREE_WORK, .memory = {pointer, release}};
}
