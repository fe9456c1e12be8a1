/* A grid while it runs: its workers, their blocks, and those blocks' warps. */
#pragma once

#include "checks/permit.h"
#include "code/program.h"
#include "core/batches.h"
#include "core/eventcount.h"

#include <setjmp.h>

/* Lanes of a warp that are at the same instruction. */
typedef struct {
    const gt_ptx_op *at;
    uint32_t lanes;
} gt_ptx_group;

typedef struct {
    unsigned count;
    gt_ptx_group groups[GT_PTX_LANES];
} gt_ptx_groups;

/* A GPU has 16 barriers. Our cooperative groups use those from 17 on for tiles of several warps,
 * and the last are one for each warpgroup. */
enum { GT_PTX_WARPGROUP_BARRIER = 48, GT_PTX_BARRIERS = 56, GT_PTX_REMEMBERED_POLLS = 4 };

enum { GT_PTX_PERMITS = 32 };

/* Those that a checked block has been given. */
typedef struct {
    unsigned granted;             /* the newest replace the oldest */
    uint8_t hints[UINT8_MAX + 1]; /* which one an access used last, by its op's `hint` */
    gt_sim_permit all[GT_PTX_PERMITS];
} gt_ptx_permits;

/* What a polling instruction read the last time. */
typedef struct {
    const gt_ptx_op *op;
    uint32_t lanes, value;
} gt_ptx_poll;

enum { GT_PTX_HEADWAY_LEVELS = 8 };

/* See headway.h. */
typedef struct {
    uint64_t block;  /* the number of the one that this is of, plus 1 */
    uint32_t turns;  /* since it was last measured */
    uint32_t streak; /* of measurements that were each the least so far */
    uint64_t least[GT_PTX_HEADWAY_LEVELS];
} gt_ptx_headway;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the first cache line is the hot one */
struct gt_ptx_warp {
    _Alignas(64) char *registers;
    gt_ptx_group running; /* where it goes on; while it runs, the last that could fault */
    uintptr_t next_ready; /* where the earliest of the ready groups is, or UINTPTR_MAX */
    struct gt_ptx_block *block;
    char *shared; /* the block's */
    uint32_t shared_size;
    uint32_t alive;
    uint32_t bit; /* in its block's sets of warps */
    int32_t fuel; /* turns of a loop until it gives way */

    unsigned number;  /* in its block */
    uint32_t threads; /* the lanes that it starts with */
    int32_t fuel_forfeited;
    bool is_held;               /* by a barrier of the block */
    bool has_news;              /* since it last gave way, a poll has read something new */
    uint32_t undefined;         /* lanes whose next store is of a value that nothing has set */
    uint32_t misled;            /* lanes whose last shuffle has read an absent one */
    uint32_t misled_by_skipper; /* the same, where that lane has skipped the call */
    uint32_t returned;          /* by a `return` statement of the kernel */
    uint32_t votes[2];          /* false and true, at the last barrier with a reduction */

    /* Word k of lane i is at 4 * (32 * k + i), so that lanes at one address lie side by side.
     * After them come as many words with their taints. */
    char *local;
    uint32_t local_size; /* for each lane */

    gt_ptx_groups ready;   /* with the earliest last */
    gt_ptx_groups waiting; /* for other lanes of the warp */
    gt_ptx_groups resting; /* until all the others have had a turn */
    gt_ptx_poll polls[GT_PTX_REMEMBERED_POLLS];
    const gt_sim_site *barrier_site; /* of the last that it reached with a count of threads */
    uint64_t calls_hash;             /* of the links that `calls` was made for */
    const gt_sim_call_stack *calls;
    uint32_t stack[GT_PTX_LANES]; /* the first free local address */
    gt_ptx_headway headway;
};

typedef struct {
    uint32_t waiting;           /* warps */
    unsigned arrived, expected; /* in warps; the second is 0 for all that have not ended */
    uint32_t votes[2];
} gt_ptx_barrier;

typedef struct gt_ptx_block {
    /* Sets of warps. The lowest bit goes first. */
    uint32_t ready, resting, alive;
    uint64_t used_barriers; /* those in which more than `waiting` of number 0 may be set */
    uint32_t index[3];
    uint64_t number;
    uint64_t steps; /* of warps, not yet charged */
    uint64_t *counters;
    gt_ptx_warp *warps;
    unsigned warp_count;
    unsigned impatience;
    bool polled_in_vain; /* in this turn */
    bool takes_turns;    /* it has been set aside for other blocks before */
    struct gt_ptx_run *run;
    struct gt_ptx_worker *worker;
    struct gt_ptx_cluster *cluster; /* may be NULL; see cluster.h */
    unsigned rank;
    gt_sim_checked_block *checked;  /* NULL without checks */
    const gt_ptx_op *first_arrival; /* at the barrier of all threads that is to open next */
    gt_ptx_permits permits;
    gt_ptx_barrier barriers[GT_PTX_BARRIERS];

    uint64_t prepared_for; /* the run whose invariant registers it holds */
    char *memory;          /* warps, registers and shared memory */
    size_t memory_size;
    struct gt_ptx_block *next;
} gt_ptx_block;

/* Each thread counts its groups of these apart. */
typedef enum {
    GT_PTX_COPIES,
    GT_PTX_BULK_COPIES,
    GT_PTX_PRODUCTS,
    GT_PTX_GROUP_KINDS
} gt_ptx_group_kind;

/* The oldest first. */
typedef struct {
    struct gt_ptx_flight *first, *last;
} gt_ptx_flight_list;

typedef struct {
    gt_ptx_flight_list flights;
    uint64_t issued;
    uint32_t committed[GT_PTX_LANES]; /* groups */
} gt_ptx_queue;

/* What a warp has to wait for. */
typedef struct {
    gt_ptx_queue queues[GT_PTX_GROUP_KINDS];
    uint32_t stalled; /* lanes, in this turn of its block */
    bool has_fenced_products;
} gt_ptx_waits;

typedef struct gt_ptx_cluster {
    unsigned size;
    gt_ptx_block *blocks[GT_SIM_MAX_CLUSTER_BLOCKS]; /* by rank; the first owns the others */
    uint32_t arrived[GT_SIM_MAX_CLUSTER_BLOCKS];     /* warps, at its barrier */
    unsigned vain_rounds;
    gt_ptx_flight_list signalling; /* those that end at an mbarrier */
    size_t warp_count;
    gt_ptx_waits warps[];
} gt_ptx_cluster;

/* One attempt at a launch. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): keeps the counters apart */
typedef struct gt_ptx_run {
    const gt_sim_grid *grid;
    const gt_ptx_program *program;
    const char *parameters; /* a copy that is aligned for any of them */
    uint64_t serial;
    unsigned block_size;
    uint8_t order[GT_SIM_MAX_WARPS]; /* the numbers of a block's warps, as they take turns */
    /* Workers take whole clusters, so where they count blocks they count these. */
    dim3 cluster, clusters; /* blocks in one, and how many there are */
    gt_sim_attempt attempt;
    gt_sim_outcome *outcome; /* written by the worker that sets `stopped` */
    void (*add_counts)(const gt_ptx_program *program, const uint64_t *counts);
    _Atomic uint64_t *counters; /* what the attempt has added */
    atomic_bool stopped;

    gt_sim_batches batches;
    _Atomic uint64_t steps;
    atomic_uint workers;

    /* See reductions.h. */
    bool defers;
    _Atomic uint64_t turn; /* the first block whose reductions may still be in a log */
    gt_sim_eventcount turn_passed;
} gt_ptx_run;

/* A system thread. */
typedef struct gt_ptx_worker {
    gt_ptx_warp *warp; /* the one that runs, or NULL */
    gt_ptx_run *run;
    unsigned number;
    uint64_t steps, ended; /* and blocks, not yet charged */
    uint64_t saved_at;     /* the progress record after which it last handed its counts over */
    uint64_t clock;
    uint64_t *counters;
    gt_sim_batch batch;
    struct gt_ptx_reduction_log *reductions;
    gt_ptx_block *block, *spare;
    gt_ptx_block *first_aside, *last_aside;
    size_t aside_count;
    jmp_buf escape;
} gt_ptx_worker;

static inline gt_ptx_lanes *gt_ptx_lanes_of(const gt_ptx_warp *warp, const gt_ptx_register *reg)
{
    return (gt_ptx_lanes *)(warp->registers + reg->slot);
}

static inline gt_ptx_lanes *gt_ptx_result(const gt_ptx_warp *warp, const gt_ptx_instruction *in,
                                          unsigned number)
{
    return gt_ptx_lanes_of(warp, in->results[number]);
}

static inline const gt_ptx_lanes *gt_ptx_source(const gt_ptx_warp *warp,
                                                const gt_ptx_instruction *in, unsigned number)
{
    return gt_ptx_lanes_of(warp, in->sources[number]);
}

static inline gt_ptx_lanes *gt_ptx_scratch(const gt_ptx_warp *warp)
{
    return (gt_ptx_lanes *)(warp->registers + warp->block->run->program->scratch);
}

static inline gt_ptx_waits *gt_ptx_waits_of(const gt_ptx_warp *warp)
{
    const gt_ptx_block *block = warp->block;
    return &block->cluster->warps[block->rank * block->warp_count + warp->number];
}

static inline unsigned gt_ptx_first_lane(uint32_t lanes)
{
    return (unsigned)__builtin_ctz(lanes);
}
