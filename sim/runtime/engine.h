/* What the runtime and an engine, which runs device code, know of each other. */
#pragma once

#include "driver_types.h"
#include "vector_types.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The simulated GPU's size, which is an H100's. */
enum {
    GT_SIM_WARP_SIZE = 32,
    GT_SIM_MAX_BLOCK_THREADS = 1024,
    GT_SIM_MAX_WARPS = GT_SIM_MAX_BLOCK_THREADS / GT_SIM_WARP_SIZE,
    GT_SIM_PROCESSORS = 132,
    GT_SIM_PROCESSOR_THREADS = 2048,
    GT_SIM_PROCESSOR_BLOCKS = 32,
    GT_SIM_PORTABLE_CLUSTER_BLOCKS = 8,
    GT_SIM_MAX_CLUSTER_BLOCKS = 16,
    GT_SIM_DEFAULT_SHARED = 48 << 10,
    GT_SIM_MAX_SHARED = 227 << 10,
};

typedef enum {
    GT_SIM_FINISHED,
    GT_SIM_FAULTED,
    GT_SIM_UNSUPPORTED,
    GT_SIM_OVER_BUDGET
} gt_sim_ending;

/* How a grid ended. The other members are set if it faulted or met something unsupported. */
typedef struct {
    gt_sim_ending ending;
    cudaError_t error; /* what a GPU would report */
    const char *cause; /* a cause id of gputest */
    const char *file;
    int line;
    char what[512];
    uint3 block, thread;
    bool is_reported; /* a checker has said why already */
} gt_sim_outcome;

typedef struct {
    size_t offset, size;
} gt_sim_parameter;

/* A pointer to one is a kernel's handle. It must last until the process ends. */
typedef struct {
    const struct gt_sim_engine *engine;
    const void *entry; /* the engine's own */
    const char *name, *file;
    int line;
    int max_threads;  /* from __launch_bounds__, or 0 */
    const char *code; /* what nvcc would have put in the binary, such as "sm_80 compute_80" */
    size_t static_shared;
    /* Where each argument lies in a launch's bytes. None is listed if a host stub packs them. */
    const gt_sim_parameter *parameters;
    size_t parameter_count, parameter_size;
    bool never_spins;  /* it has no polling loop, so it cannot be waiting for the host */
    bool has_clusters; /* its engine can run them */
    dim3 cluster;      /* from __cluster_dims__, or zeros */
    bool is_triton;
} gt_sim_kernel;

/* One launch. */
typedef struct {
    const gt_sim_kernel *kernel;
    const void *parameters;
    size_t parameter_size;
    dim3 blocks, threads;
    size_t shared; /* dynamic shared memory, in bytes */
    bool cooperative;
    const struct gt_sim_origin *origin; /* the host's call; NULL without the checks */
    dim3 cluster;                       /* blocks in each, or zeros if the launch has no clusters */
    bool is_dependent; /* it may start before the kernel that precedes it in its stream has ended */
} gt_sim_grid;

typedef struct gt_sim_engine {
    const char *name;
    /* Runs all blocks, or stops at the first fault. The launch is valid, and only one runs at a
     * time. */
    void (*run)(const gt_sim_grid *grid, gt_sim_outcome *outcome);
    /* The runtime calls the next two from a function that device code has called. */
    /* Ends the grid, and does not return. Fills in the thread, and the place if there is none. */
    void (*stop)(gt_sim_outcome *outcome);
    /* Counts work against the budget. */
    void (*charge)(uint64_t steps);
    /* Fills in what takes work to find out: a kernel's place and shared memory. May be NULL. */
    void (*prepare)(const gt_sim_kernel *kernel);
    bool refuses; /* it runs nothing, so what it is given counts as no launch */
} gt_sim_engine;

/* An engine calls this on each system thread before it runs device code, and with NULL after. */
void gt_sim_set_running_engine(const gt_sim_engine *engine);
bool gt_sim_in_kernel(void);

/* These two are for use in a kernel. A fault is reported at the kernel's line. */
_Noreturn void gt_sim_fault(cudaError_t error, const char *cause, const char *what);
void gt_sim_kernel_charge(uint64_t steps);

/* An engine calls this from a worker whose threads keep polling while none of its blocks ends. If
 * that goes on, the kernel is taken to be waiting for the host, which then runs beside it. */
void gt_sim_kernel_spins(void);
/* Sets what that calls. */
void gt_sim_on_spin(void (*handler)(void));
