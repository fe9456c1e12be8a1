/* What compiled kernels and the simulator's runtime agree on. Programs do not call it themselves:
 * the other headers and the code that gputest-nvcc writes do. */
#pragma once

#include "../device_launch_parameters.h"
#include "../driver_types.h"
#include "../texture_types.h"
#include "thread.h"
#include "unsupported.h"

#include <gputest/config.h>
#include <stdbool.h>
#include <stdint.h>

GT_SIM_BEGIN_C

/* The state of a system thread that inline code needs. */
typedef struct {
    struct gt_sim_thread *thread; /* the running GPU thread; NULL until it first has to wait */
    struct gt_sim_block *block;   /* NULL on the host */
    uint64_t steps;               /* work not yet charged to the budget */
    unsigned polls;
    unsigned
        row_end;    /* blockDim.x while `thread` is NULL, else 0: one test serves the plain loop */
    bool unnoticed; /* some thread's `op` has GT_SIM_UNNOTICED */
} gt_sim_state;

extern GT_SIM_PER_THREAD gt_sim_state gt_sim_self;

/* Launching */

typedef struct {
    const char *name, *file;
    int line;
    int max_threads;  /* from __launch_bounds__, or 0 */
    const char *code; /* what nvcc would have put in the binary, such as "sm_80 compute_80" */
    bool counted;     /* has coverage counters, which stay exact and cheap on one core */
    bool optimized;
    const size_t *static_shared; /* the bytes that its own body declares; may be NULL */
} gt_sim_source_kernel;

/* Runs the block's threads in order from threadIdx on. After one that has had to wait it calls
 * gt_sim_thread_exit, since another loop has taken over the rest. If that returns, it starts anew.
 */
typedef void gt_sim_thread_loop(const void *arguments);
/* Calls a __global__ function with the values that `arguments` point to. */
typedef void gt_sim_caller(const void *function, void **arguments);

/* A launch is a call of gt_sim_configure and then of the __global__ function, whose rewritten
 * body hands its arguments to gt_sim_launch. */
void gt_sim_configure(dim3 grid, dim3 block, size_t shared GT_SIM_DEFAULT(0),
                      cudaStream_t stream GT_SIM_DEFAULT(0)) GT_SIM_NOTHROW;
void gt_sim_launch(const gt_sim_source_kernel *kernel, gt_sim_thread_loop *loop,
                   const void *arguments, size_t size) GT_SIM_NOTHROW;

/* Each object file announces what it holds before main() starts. */
void gt_sim_add_module(int arch) GT_SIM_NOTHROW;
void gt_sim_add_function(const void *function, gt_sim_caller *caller,
                         int max_threads) GT_SIM_NOTHROW;
void gt_sim_add_static_shared(const void *function, const size_t *size) GT_SIM_NOTHROW;
enum { GT_SIM_MANAGED = 1, GT_SIM_READ_ONLY = 2 };
void gt_sim_add_variable(const volatile void *address, size_t size, unsigned flags) GT_SIM_NOTHROW;

/* Inside kernels */

/* The storage of a __shared__ variable, which is the same for all blocks of this system thread. */
void *gt_sim_shared(size_t size) GT_SIM_NOTHROW;
void *gt_sim_dynamic_shared(void) GT_SIM_NOTHROW;

typedef enum { GT_SIM_GLOBAL_SPACE, GT_SIM_SHARED_SPACE, GT_SIM_LOCAL_SPACE } gt_sim_space;
gt_sim_space gt_sim_space_of(const void *address) GT_SIM_NOTHROW;

/* Returns only to have the caller run as the same thread of a later block. */
void gt_sim_thread_exit(void) GT_SIM_NOTHROW;
void gt_sim_barrier(void) GT_SIM_NOTHROW;
int gt_sim_barrier_count(int predicate) GT_SIM_NOTHROW;
/* A barrier for the `count` threads from rank `first`, which are whole warps. */
void gt_sim_sync_warps(unsigned first, unsigned count) GT_SIM_NOTHROW;
void gt_sim_sync_grid(const char *file, int line) GT_SIM_NOTHROW;
bool gt_sim_grid_is_cooperative(void) GT_SIM_NOTHROW;

typedef enum {
    GT_SIM_WARP_SYNC,
    GT_SIM_WARP_SHUFFLE, /* gives the value of lane `source` */
    GT_SIM_WARP_BALLOT,  /* gives the lanes whose value is not 0 */
    GT_SIM_WARP_MATCH,   /* gives the lanes with the caller's value */
    GT_SIM_WARP_ADD,
    GT_SIM_WARP_MIN, /* of int64_t, as is MAX */
    GT_SIM_WARP_MAX,
    GT_SIM_WARP_AND,
    GT_SIM_WARP_OR,
    GT_SIM_WARP_XOR,
    GT_SIM_WARP_CONVERGE /* the value is a source line; gives the lanes that reach it together */
} gt_sim_warp_op;

/* Waits for the lanes of `mask` that have not exited, and combines their values. */
uint64_t gt_sim_warp(gt_sim_warp_op op, unsigned mask, uint64_t value,
                     unsigned source) GT_SIM_NOTHROW;

/* Stores 16 bytes if `expected` is NULL or holds what is there. `value` gets what was there. */
void gt_sim_swap_wide(void *address, const void *expected, void *value) GT_SIM_NOTHROW;

/* Lets others run if this thread may be waiting for them. `watched` is the address that it has
 * just read and left as it was, or NULL. */
void gt_sim_poll(const volatile void *watched) GT_SIM_NOTHROW;
/* Lets others run, since this thread is waiting for them. */
void gt_sim_yield(void) GT_SIM_NOTHROW;
/* Simulated cycles: it grows with the work done, and with each call. On the host, clock(). */
long long gt_sim_clock64(void) GT_SIM_NOTHROW;
long gt_sim_clock(void) GT_SIM_NOTHROW;

typedef enum { GT_SIM_FETCH, GT_SIM_FILTER, GT_SIM_CUBE, GT_SIM_GATHER } gt_sim_lookup_kind;
typedef struct {
    gt_sim_lookup_kind kind;
    int dimensions;
    float at[3];
    int index;   /* of the element to fetch, the layer, or the channel to gather */
    float level; /* of a mipmap */
} gt_sim_lookup;

void gt_sim_sample(cudaTextureObject_t texture, const gt_sim_lookup *lookup,
                   uint32_t channels[4]) GT_SIM_NOTHROW;
/* The level of a mipmap at which a step of the coordinates is one element long. */
GT_SIM_BOTH_SIDES float gt_sim_texture_level(cudaTextureObject_t texture, float x, float y,
                                             float z) GT_SIM_NOTHROW;
/* `x` is in bytes. Returns NULL for an access that is to be left out. */
void *gt_sim_surface_at(cudaSurfaceObject_t surface, int x, int y, int z, size_t size,
                        enum cudaSurfaceBoundaryMode mode) GT_SIM_NOTHROW;

/* The C library's functions as device code has them. On the host they are the usual ones. */
int gt_sim_printf(int line, const char *format, ...) GT_SIM_NOTHROW
    __attribute__((format(GT_SIM_PRINTF_STYLE, 2, 3)));
void *gt_sim_malloc(size_t size) GT_SIM_NOTHROW;
void gt_sim_free(void *pointer) GT_SIM_NOTHROW;
void gt_sim_assert_fail(const char *condition, const char *file, unsigned line,
                        const char *function) GT_SIM_NOTHROW __attribute__((noreturn));
/* The same with the parameters that the `assert` of macOS and of Windows passes. */
void gt_sim_assert_fail_macos(const char *function, const char *file, int line,
                              const char *condition) GT_SIM_NOTHROW __attribute__((noreturn));
void gt_sim_assert_fail_windows(const char *condition, const char *file,
                                unsigned line) GT_SIM_NOTHROW __attribute__((noreturn));
void gt_sim_assert_fail_wide(const wchar_t *condition, const wchar_t *file,
                             unsigned line) GT_SIM_NOTHROW __attribute__((noreturn));
void gt_sim_trap(const char *file, int line) GT_SIM_NOTHROW __attribute__((noreturn));

/* For test harnesses */

/* The error of a kernel that faulted, or 0. Does not start the device. */
int gt_sim_sticky_error(void);
/* Gives the next case a full budget. */
void gt_sim_begin_case(void);
/* Has the checkers report what shows only now, such as leaks. */
void gt_sim_end_case(void);

GT_SIM_END_C
