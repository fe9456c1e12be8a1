/* What an engine tells the checkers. An event is about the lanes of one warp, and is sent before
 * it takes effect. An engine runs a checked launch like this:
 *
 *     gt_sim_attempt attempt = gt_sim_emit_launch_begin(&launch);
 *     do
 *         run all blocks on attempt.workers system threads, until gt_sim_must_restart();
 *     while (gt_sim_emit_launch_end(outcome, &attempt));
 *
 * The first attempts are speculative: they assume that there is nothing to report and that blocks
 * do not communicate. When that proves wrong, the checkers restore global memory and ask for
 * another attempt, in the end on one system thread. So findings are the same on every run. */
#pragma once

#include "runtime/engine.h"

#include <stdatomic.h>

/* Code. All of these must last until the process ends. */

typedef struct gt_sim_location {
    const char *file; /* NULL if unknown */
    int line, column;
    const char *function; /* for people to read; may be NULL */
    const struct gt_sim_location *inlined_at;
    bool is_library; /* a finding is at the innermost location that is not */
} gt_sim_location;

/* The calls that a thread is in. NULL in the kernel itself. */
typedef struct gt_sim_call_stack {
    const gt_sim_location *call;
    const struct gt_sim_call_stack *outer;
} gt_sim_call_stack;

/* The same arguments give the same pointer. Any thread may call it. */
const gt_sim_call_stack *gt_sim_call_stack_push(const gt_sim_call_stack *outer,
                                                const gt_sim_location *call);

typedef enum { GT_SIM_LOAD, GT_SIM_STORE, GT_SIM_ATOMIC } gt_sim_access_kind;

/* As PTX's .sem. A plain access is weak, an `atom` without one is relaxed, and `membar` is
 * GT_SIM_SEQ_CST. */
typedef enum {
    GT_SIM_WEAK,
    GT_SIM_VOLATILE,
    GT_SIM_RELAXED,
    GT_SIM_ACQUIRE,
    GT_SIM_RELEASE,
    GT_SIM_ACQ_REL,
    GT_SIM_SEQ_CST,
} gt_sim_memory_order;

typedef enum {
    GT_SIM_SCOPE_DEVICE, /* or the system */
    GT_SIM_SCOPE_CLUSTER,
    GT_SIM_SCOPE_BLOCK,
} gt_sim_scope;

enum {
    /* The value of a volatile load decides whether a loop goes on, so it is a flag, not data. */
    GT_SIM_SITE_POLLS = 1 << 0,
    /* An integer add, min, max, and, or or xor whose result nothing reads. */
    GT_SIM_SITE_COMMUTES = 1 << 1,
    /* An atomic that does not depend on what was there, such as an exchange. */
    GT_SIM_SITE_OVERWRITES = 1 << 2,
    /* One end of an asynchronous copy or product: see gt_sim_async_stage. */
    GT_SIM_SITE_ASYNC = 1 << 3,
    /* The access need not be aligned to its size: the engine vouches for it. */
    GT_SIM_SITE_UNALIGNED = 1 << 4,
    /* Any atomic whose result nothing reads. It acquires nothing. */
    GT_SIM_SITE_RESULT_UNUSED = 1 << 5,
    /* The value of a volatile load decides some branch. */
    GT_SIM_SITE_BRANCHES = 1 << 6,
    /* A load whose value has no effect, so that it races with nothing. */
    GT_SIM_SITE_UNUSED_LOAD = 1 << 14,
    /* A bulk copy's or a product's read, which sees plain stores only after a proxy fence. */
    GT_SIM_SITE_ASYNC_PROXY = 1 << 7,
    /* A reduction whose order matters, such as a sum of floats. In an attempt with several workers
     * the engine puts it off, and applies all such in the order that one worker would. */
    GT_SIM_SITE_DEFERRED = 1 << 16,
    /* An atomic whose scope may be the system, so that the host may take part. */
    GT_SIM_SITE_SYSTEM = 1 << 15,
};

/* One instruction. Its kind, order, scope and flags are about accesses and fences. */
typedef struct gt_sim_site {
    const gt_sim_location *location;
    gt_sim_access_kind kind;
    gt_sim_memory_order order;
    gt_sim_scope scope;
    unsigned flags;
    /* If it is set, it is asked in place of `location`, and only for a finding. */
    const gt_sim_location *(*locate)(const struct gt_sim_site *site);
} gt_sim_site;

/* Launches and blocks. */

typedef struct {
    /* From the start of a block's shared memory. An overrun is found only if it misses all
     * variables, so leave gaps between them. */
    uintptr_t offset;
    size_t size;
    bool is_dynamic;
    const gt_sim_site *declared; /* these two may be NULL */
    const char *name;
} gt_sim_shared_variable;

typedef struct {
    const gt_sim_grid *grid;
    const gt_sim_shared_variable *shared; /* in a final attempt, more may be added as it runs */
    size_t shared_count;
    unsigned workers;     /* the most that the engine would use */
    bool can_restart;     /* if not, the first attempt is final */
    bool has_unseen_code; /* which sends no events, so order and initialisation are unknown */
    /* Shared memory starts as zeros, and a byte that is not zero was stored unannounced. */
    bool clears_shared;
    bool tells_of_grid_waits; /* by gt_sim_emit_grid_wait */
} gt_sim_checked_launch;

typedef struct {
    unsigned workers;
    /* If not, the engine must be able to drop what it has counted, such as coverage. */
    bool is_final;
} gt_sim_attempt;

/* Call it when a checked module is registered, before its variables are. */
void gt_sim_checks_start(void);
/* Storage of a module that kernels may use and that the runtime is not told of, such as strings
 * and constant tables. Leave 32 bytes or more between variables, registered or not. */
void gt_sim_emit_variable(void *start, size_t size, const gt_sim_location *declared);

/* `launch` must last until its last attempt has ended. */
gt_sim_attempt gt_sim_emit_launch_begin(const gt_sim_checked_launch *launch);
/* After all workers have stopped, whether or not their blocks have ended. Returns true, with
 * `outcome` reset, if the launch must run again as `next` says. */
bool gt_sim_emit_launch_end(gt_sim_outcome *outcome, gt_sim_attempt *next);

extern atomic_bool gt_sim_restart_requested;

/* Any event may make it true. A worker must then leave out the access that it has just announced
 * and any later one, and stop soon. */
static inline bool gt_sim_must_restart(void)
{
    return atomic_load_explicit(&gt_sim_restart_requested, memory_order_relaxed);
}

/* Before what cannot be undone: printf, malloc, a launch, or a write to global memory that is not
 * announced. Returns false, and asks for a restart, unless the attempt is final. */
bool gt_sim_emit_side_effect(void);
/* Before what only one worker can do the same on every run. Returns false, and asks for a restart,
 * if there are several. */
bool gt_sim_emit_need_for_order(void);

typedef struct gt_sim_checked_block gt_sim_checked_block;

/* A block stays on its worker, which counts from 0. `number` is its place in the grid, with x
 * running fastest. `peer` is an earlier block of its cluster, on the same worker, or NULL. All
 * blocks of a cluster begin before any of them runs. */
gt_sim_checked_block *gt_sim_emit_block_begin(unsigned worker, uint64_t number, void *shared_memory,
                                              gt_sim_checked_block *peer);
/* The handle of a block in a cluster stays valid, as a `target`, until all of them have ended. */
void gt_sim_emit_block_end(gt_sim_checked_block *block);

/* Who executes which instruction. */
typedef struct {
    gt_sim_checked_block *block;
    unsigned warp;
    uint32_t mask; /* not 0 */
    const gt_sim_site *site;
    const gt_sim_call_stack *stack;
} gt_sim_lanes;

/* Memory. Local memory and parameters are the engine's to check. */

typedef enum {
    GT_SIM_SCATTERED,  /* lane i is at base + offsets[i] */
    GT_SIM_CONTIGUOUS, /* at base + i * size, whether or not lane 0 takes part */
    GT_SIM_UNIFORM,    /* at base */
} gt_sim_access_shape;

/* An asynchronous access is sent twice, with the same lanes, site and addresses: when it is
 * issued, and when it completes. In between, any conflicting use of its bytes is a hazard. */
typedef enum { GT_SIM_SYNCHRONOUS, GT_SIM_ISSUED, GT_SIM_COMPLETED } gt_sim_async_stage;

typedef struct gt_sim_access {
    gt_sim_lanes by;
    /* The block whose shared memory it is, or NULL for global and constant memory. A generic
     * access whose lanes differ in this is sent in parts. */
    gt_sim_checked_block *target;
    gt_sim_access_shape shape;
    gt_sim_async_stage stage;
    size_t size;             /* for each lane: a whole vector, or a row of a bulk copy */
    uintptr_t base;          /* the sum is the address of the bytes in this process */
    const uint64_t *offsets; /* all 32 are read, and those of idle lanes are ignored */
    uint32_t undefined;      /* lanes that store a value which was never initialised */
    /* Whether a lane's store would change the `size` bytes at `bytes`. It is asked only when there
     * is a conflict, since a write that changes nothing is no race. NULL stands for true. */
    bool (*changes)(const struct gt_sim_access *access, unsigned lane, const void *bytes);
    /* Whether two lanes store the same value. NULL stands for false. */
    bool (*agree)(const struct gt_sim_access *access, unsigned lane, unsigned other);
    const void *context; /* for those two */
    /* In their place: the value is not known until gt_sim_emit_stores_done. */
    bool is_value_unknown;
    struct gt_sim_permit *permit; /* may be NULL; see permit.h */
} gt_sim_access;

/* Returns the lanes that load any byte which nothing has written. That is a finding only once the
 * engine sends gt_sim_emit_undefined_use, and it happens only in a final attempt.
 *
 * After a finding the engine goes on as it would without checks, and faults if it must. */
uint32_t gt_sim_emit_access(const gt_sim_access *access);
/* The stores whose values were unknown have been made. */
void gt_sim_emit_stores_done(void);
/* For an engine whose compiler checks alignment. `type` is such as "'float4'". */
void gt_sim_emit_misaligned(const gt_sim_access *access, const char *type, size_t alignment);
/* Host code is about to use bytes in or near memory that the runtime allocated. */
void gt_sim_emit_host_access(uintptr_t address, size_t size, gt_sim_access_kind kind);

/* Order. */

/* With its site's order and scope. */
void gt_sim_emit_fence(const gt_sim_lanes *lanes);
/* fence.proxy.async. */
void gt_sim_emit_proxy_fence(const gt_sim_lanes *lanes);
/* Before a read of shared memory by a site with GT_SIM_SITE_ASYNC_PROXY is issued. */
void gt_sim_emit_proxy_read(const gt_sim_access *access);
/* In a dependent launch, the lanes have waited for the kernel before it. */
void gt_sim_emit_grid_wait(const gt_sim_lanes *lanes);

/* Lanes have reached a barrier that all threads of the block take part in. It need not be sent
 * again for the site of the first arrival. */
void gt_sim_emit_barrier_arrival(const gt_sim_lanes *lanes);
/* It has opened. Sent once, before any thread goes on. */
void gt_sim_emit_barrier_release(gt_sim_checked_block *block);
/* Likewise for all threads of the grid. Only an attempt with one worker may have one. */
void gt_sim_emit_grid_barrier_release(void);

/* A barrier that orders just those who take part: an mbarrier is named by its address in this
 * process, and the others as below. `owner` is the block that has it, or for a cluster's barrier
 * any of its blocks. What was before an arrival is before each wait that follows the end of that
 * phase. A copy that signals an mbarrier is completed, and then arrives, as the lane that issued
 * it. */
enum { GT_SIM_NAMED_BARRIER_0 = 0, GT_SIM_CLUSTER_BARRIER = 16 };
void gt_sim_emit_arrive(const gt_sim_lanes *lanes, gt_sim_checked_block *owner, uintptr_t barrier);
void gt_sim_emit_phase_end(gt_sim_checked_block *owner, uintptr_t barrier);
void gt_sim_emit_wait(const gt_sim_lanes *lanes, gt_sim_checked_block *owner, uintptr_t barrier);

/* The lanes have met at `bar.warp.sync`, which orders their accesses. */
void gt_sim_emit_warp_barrier(const gt_sim_lanes *lanes);
/* They have met in a shuffle, a vote or a matrix operation, which does not. Only a final attempt
 * needs it. */
void gt_sim_emit_warp_exchange(const gt_sim_lanes *lanes);
/* The member masks that the lanes passed to either, and for a shuffle the lanes that they read, or
 * NULL. `met` is all who took part. It need not be sent if that is all 32, with full masks.
 * An engine that `follows_values` reports what the returned lanes have read, if it is used. */
typedef struct {
    uint32_t of_absent;  /* they read a lane that has returned, or that the mask leaves out */
    uint32_t of_skipper; /* they read one that has skipped the call, against the mask */
} gt_sim_readers;
gt_sim_readers gt_sim_emit_warp_masks(const gt_sim_lanes *lanes, uint32_t met,
                                      const uint32_t *masks, const uint32_t *sources,
                                      bool follows_values);
/* The lanes wait in a warp function for others that can never come. Returns whether that has been
 * reported as an error, for the outcome's `is_reported`. */
bool gt_sim_emit_warp_deadlock(const gt_sim_lanes *lanes, const char *what);

/* The lanes have ended. `returned` is those that left the kernel by a `return` statement, as
 * against its closing brace; all of them if that is not known. */
void gt_sim_emit_exit(const gt_sim_lanes *lanes, uint32_t returned);

/* Values. Each of these is about the lowest of its lanes. */

/* Where an uninitialised value came from. It lasts until the launch ends. */
typedef struct gt_sim_undefined gt_sim_undefined;

/* For a lane that gt_sim_emit_access has just returned. A value that is partly written has padding
 * or unused members, and gives NULL. */
const gt_sim_undefined *gt_sim_undefined_load(const gt_sim_access *access, unsigned lane);
/* The same for one element of a vector, `skip` bytes into it. */
const gt_sim_undefined *gt_sim_undefined_element(const gt_sim_access *access, unsigned lane,
                                                 size_t skip, size_t size);
/* Whether nothing has written any of those bytes, even where that would be no finding. */
bool gt_sim_is_unwritten(const gt_sim_access *access, unsigned lane, size_t skip, size_t size);
/* For a read of a local variable or a register that has not been set. */
const gt_sim_undefined *gt_sim_undefined_local(const gt_sim_lanes *lanes);
/* The value, or one computed from it, has had an effect. `origin` may be NULL. */
void gt_sim_emit_undefined_use(const gt_sim_lanes *lanes, const gt_sim_undefined *origin);

typedef enum {
    GT_SIM_BAD_INDEX,       /* outside a local array, or one whose size the compiler knows */
    GT_SIM_SIGNED_OVERFLOW, /* that has reached an address or a branch */
    GT_SIM_UNSIGNED_WRAP,   /* that has reached an address */
    GT_SIM_OVERSIZED_SHIFT,
    GT_SIM_NARROW_FLOAT_OVERFLOW,
    GT_SIM_SKIPPING_LANE,    /* what a shuffle has read from one, and has been used */
    GT_SIM_ABSENT_LANE,      /* what a shuffle has read from one, and has had an effect */
    GT_SIM_MASKED_LANE,      /* what a load of Triton's has skipped, and has had an effect */
    GT_SIM_UNFINISHED_SUM,   /* of an asynchronous product */
    GT_SIM_UNFENCED_SUM,     /* in registers that no wgmma.fence has handed to one */
    GT_SIM_ABANDONED_SOURCE, /* of a bulk copy, whose block exits */
} gt_sim_bad_value;

/* `what` is the finding's first line, such as "index 4 is outside an array of type 'int[4]'". */
void gt_sim_emit_bad_value(const gt_sim_lanes *lanes, gt_sim_bad_value kind, const char *what);
