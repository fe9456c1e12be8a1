/* Runs one launch of a kernel: the engine's face to the runtime API. */
#pragma once

#include "gputest/abi.h"

/* The simulated GPU's size, which is an H100's. */
enum {
    GT_SIM_MAX_BLOCK_THREADS = 1024,
    GT_SIM_PROCESSORS = 132,
    GT_SIM_PROCESSOR_THREADS = 2048,
    GT_SIM_PROCESSOR_BLOCKS = 32,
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
    const gt_sim_kernel *kernel;
    gt_sim_thread_loop *loop;
    const void *arguments;
    size_t argument_size;
    dim3 blocks, threads;
    size_t shared; /* dynamic shared memory, in bytes */
    bool cooperative;
    /* For the checkers: */
    bool on_one_thread;
    __typeof__(gt_sim_warp) *warp;     /* stands in where the runtime itself waits; may be NULL */
    void (*on_stop)(gt_sim_outcome *); /* called by the thread that stops it; may be NULL */
} gt_sim_grid;

/* Runs all blocks, spread over the cores, or stops at the first fault. The launch must be valid,
 * and only one grid may run at a time. */
void gt_sim_grid_run(const gt_sim_grid *grid, gt_sim_outcome *outcome);

/* Ends the running grid from one of its threads. The outcome's place defaults to the kernel's. */
_Noreturn void gt_sim_grid_stop(gt_sim_outcome *outcome);
