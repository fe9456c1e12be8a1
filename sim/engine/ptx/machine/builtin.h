/* How PTX calls a function that is written in C: vprintf, malloc, the math library and the like.
 * One call serves all the lanes of a warp that make it together. */
#pragma once

#include "code/lanes.h"
#include "runtime/engine.h"

typedef struct gt_ptx_warp gt_ptx_warp;

/* A scalar parameter is one value: in u64 or f64 if it has 64 bits, or else in u32, s32 or f32. An
 * aggregate (`.b8 name[N]`) is one value for each 32-bit word of it. The result is laid out alike.
 * Lanes outside `mask` hold anything, and what is written to them is dropped. */
typedef struct {
    gt_ptx_warp *warp;
    uint32_t mask;
    const gt_ptx_lanes *const *arguments;
    gt_ptx_lanes *results;
    const void *data; /* of the builtin's row */
} gt_ptx_call;

enum {
    /* The result depends on the arguments alone, and any arguments are harmless. Such a call may
     * be moved or dropped. */
    GT_PTX_BUILTIN_PURE = 1,
    /* A loop that calls it may be waiting for another thread, so it gives way. */
    GT_PTX_BUILTIN_POLLS = 2,
    /* Its only effects are through gt_ptx_write. Any other builtin that is not pure makes a checked
     * launch run on one system thread, since what it did could not be undone. */
    GT_PTX_BUILTIN_REPEATABLE = 4,
};

typedef struct {
    const char *name;
    /* The results, a colon and the arguments, with 4 or 8 for each value's bytes: "4:48". A call
     * that PTX declares otherwise is sim-unsupported. */
    const char *signature;
    void (*run)(const gt_ptx_call *call);
    unsigned flags;
    const void *data;
} gt_ptx_builtin;

/* Generic addresses of shared and local memory are not the host's, so a builtin reaches all memory
 * through these. They tell the checkers, and a bad address ends the grid. */
void gt_ptx_read(const gt_ptx_call *call, unsigned lane, uint64_t address, void *to, size_t size);
void gt_ptx_write(const gt_ptx_call *call, unsigned lane, uint64_t address, const void *from,
                  size_t size);
/* The string at `address`, from malloc. */
char *gt_ptx_read_string(const gt_ptx_call *call, unsigned lane, uint64_t address);

typedef struct {
    const gt_sim_grid *grid;
    uint64_t block_number;
    uint3 block, thread;
    const char *file; /* of the call; NULL if the PTX has no line table */
    int line;
} gt_ptx_caller;

gt_ptx_caller gt_ptx_caller_of(const gt_ptx_call *call, unsigned lane);
/* Ends the grid. Fills in the thread, and the place if there is none. gt_sim_fault and
 * gt_sim_unsupported work too, and blame the first lane of the call. */
_Noreturn void gt_ptx_stop(gt_ptx_warp *warp, unsigned lane, gt_sim_outcome *outcome);
