/* For unit tests: plays an array of events to the checkers as an engine would, attempts and all.
 *
 * The grid has SCRIPT_BLOCKS blocks of two warps. It can use one global buffer and one shared
 * variable, of SCRIPT_BYTES each. A step's line is its index plus one. */
#pragma once

#include "events.h"

enum { SCRIPT_BLOCKS = 3, SCRIPT_WARPS = 2, SCRIPT_BYTES = 8192 };

typedef enum {
    LOAD = 1,
    STORE,
    ATOMIC,
    FENCE,
    ARRIVE_AT_BARRIER,
    BARRIER,
    GRID_BARRIER,
    WARP_BARRIER,
    SHUFFLE,
    ARRIVE,
    PHASE_END,
    WAIT,
    RETURN,
    FALL_OFF,
    BLOCK_END,
} script_op;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that tests give them */
typedef struct {
    script_op op;
    unsigned block, warp;
    uint32_t lanes; /* 0 stands for lane 0 */
    bool shared;
    bool remote;    /* it uses block 0's shared memory or barrier */
    int at, stride; /* lane i is `at + i * stride` bytes in; for a shuffle, it reads lane `at` */
    unsigned size;  /* 0 stands for 4 */
    /* In every byte that it stores. 0 stands for a value that no other step or lane stores. */
    unsigned char value;
    gt_sim_memory_order order;
    gt_sim_scope scope;
    unsigned flags;
    gt_sim_async_stage stage;
    int line;         /* to be the same instruction as an earlier step */
    uint32_t members; /* of a shuffle; 0 stands for `lanes` */
    bool drops_value; /* a load whose value has no effect */
} script_step;

typedef struct {
    bool is_unwritten; /* the global buffer */
    bool is_freed;
    bool is_cluster;
    bool is_final; /* from the start */
} script_options;

typedef struct {
    /* Such as "error shared-race 2; warning global-race 5". */
    char summary[512];
    char text[8192];
    unsigned attempts;
    unsigned last_workers;
    const unsigned char *global;
} script_result;

/* `steps` ends with one of zeros. The result is good until the next call. */
const script_result *script_run(const script_step *steps, script_options options);

#define STEPS(...) ((const script_step[]){__VA_ARGS__, {0}})
#define FINDINGS(...) (script_run(STEPS(__VA_ARGS__), (script_options){0})->summary)
#define ALL UINT32_MAX
