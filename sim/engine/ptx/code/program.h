/* A kernel with all the functions that it can call, ready to run. Each warp has one array of
 * registers for all of them, and a call that may recur saves its function's on the stack. */
#pragma once

#include "instruction.h"

/* Generic addresses of global and constant memory are the host's. These two lie above all such. */
enum { GT_PTX_WINDOW_SHIFT = 48 };
#define GT_PTX_SHARED_WINDOW (UINT64_C(1) << GT_PTX_WINDOW_SHIFT)
#define GT_PTX_LOCAL_WINDOW (UINT64_C(2) << GT_PTX_WINDOW_SHIFT)

enum {
    GT_PTX_FIRST_SHARED = 1024, /* as on an H100, which keeps the bytes below for itself */
    /* From this bit on, a shared address in another block of the cluster has its rank plus 1. */
    GT_PTX_RANK_SHIFT = 24,
    GT_PTX_FIRST_LOCAL = 16,
    GT_PTX_MAX_LOCAL = 512 << 10, /* for each thread, as on a GPU */
};

typedef struct gt_ptx_op gt_ptx_op;

/* Runs `op` for the lanes of `mask`, and by a tail call those that follow, until the warp must
 * wait or has ended. */
typedef void gt_ptx_handler(const gt_ptx_op *op, char *registers, uint32_t mask, gt_ptx_warp *warp);

enum { GT_PTX_OP_SLOTS = 6 };

/* An instruction as the interpreter reads it: one cache line. */
struct gt_ptx_op {
    gt_ptx_handler *run;
    /* Of the results and then the sources. An access has its address first, and then its data. */
    uint32_t slots[GT_PTX_OP_SLOTS];
    union {
        struct {
            const gt_ptx_op *target;
            uint32_t inversion; /* all ones or none */
            uint32_t number;    /* an axis or a counter */
        };
        struct {
            int64_t offset;
            uint32_t scale;
            uint32_t bias; /* flips an index to make it unsigned; `offset` makes up for it */
            uint8_t step;  /* between the indices of lanes that lie side by side, or 0 */
            uint8_t size;  /* bytes for each lane */
            uint8_t kind;  /* a gt_sim_access_kind */
            uint8_t hint;  /* its place among the accesses, as far as that fits */
            bool may_have_permit, may_be_collective;
        };
    };
    const gt_ptx_instruction *instruction;
};

/* A loop that steps a counter, and ends by comparing it with a bound. Both registers keep their
 * values all through it. */
typedef struct {
    uint32_t first, last; /* the positions of its instructions */
    const gt_ptx_register *counter, *bound;
    gt_ptx_operation comparison;
} gt_ptx_counted_loop;

/* A function within a program. */
typedef struct gt_ptx_routine {
    gt_ptx_function *function;
    gt_ptx_instruction *first, *last;
    gt_ptx_instruction *enter; /* NULL in the kernel */
    const gt_ptx_op *start;
    gt_ptx_register **saved; /* one for each of its slots */
    size_t saved_count;
    gt_ptx_counted_loop *loops; /* each before those inside it */
    size_t loop_count;

    /* The rest is the compiler's. */
    struct gt_ptx_routine **callees;
    size_t callee_count;
    bool calls_by_address, is_address_taken;
    bool is_ordered, may_recur;
} gt_ptx_routine;

/* The first results of ENTER and sources of RETURN. */
enum { GT_PTX_LINK, GT_PTX_CALLERS_STACK, GT_PTX_FIRST_ARGUMENT };

/* The `data` of a call. */
typedef struct {
    const gt_ptx_routine *callee; /* NULL if the last source has its address */
} gt_ptx_call_site;

typedef struct {
    const gt_ptx_module *module;
    uint32_t number;
} gt_ptx_counter;

typedef struct {
    gt_ptx_pool pool;
    const gt_ptx_op *ops, *start;
    /* Computes the invariant registers, once for all the blocks that a set of registers serves. */
    const gt_ptx_op *prologue;
    gt_ptx_register **constants;
    size_t constant_count;
    size_t register_bytes;
    uint32_t predicates_end; /* in the cache line that the latest of them share */
    uint32_t scratch;        /* the slot of a dword for each operand of the longest instruction */

    gt_ptx_routine **routines;
    size_t routine_count;
    gt_ptx_map addressed; /* routines, by their functions' addresses */
    gt_ptx_counter *counters;
    size_t counter_count;

    gt_sim_shared_variable *shared; /* the last is the dynamic memory, with no size */
    size_t shared_count;
    size_t static_shared; /* as a GPU counts it */
    uint32_t local_size;  /* of the kernel's own variables */
    const gt_ptx_instruction **taint_sources;
    size_t taint_source_count;
    bool follows_all; /* it is the slower form of a checked kernel, for final attempts */
    bool is_checked, has_stack, polls_memory;
    bool has_deferred; /* see machine/reductions.h */
    bool is_async;     /* it has asynchronous operations, mbarriers or a cluster's barrier */
} gt_ptx_program;
