/* What the runtime tells the checkers, in a program that has them. */
#pragma once

#include "allocation.h"
#include "engine.h"

/* What a call of a library, or of the runtime, does with one of its parameters. */
typedef struct {
    enum {
        GT_SIM_READS_WITHIN, /* some of the bytes, on the device */
        GT_SIM_WRITES_WITHIN,
        GT_SIM_COMPUTES_FROM,          /* all of them, whose bounds have been checked */
        GT_SIM_OPERATOR_COMPUTES_FROM, /* the same in a framework's operator */
        GT_SIM_USES_ON_HOST,
        GT_SIM_COPIES, /* a copy or a fill, of bytes that are in no allocation */
    } action;
    const char *function, *name;
    const void *start;
    size_t size;
    const struct gt_sim_trace *call; /* NULL if the call is on this thread's stack */
} gt_sim_operand_use;

typedef struct {
    /* These two stand in for storage.h. `give` returns false for bytes that `take` did not give. */
    void *(*take)(gt_sim_memory_kind kind, size_t size);
    bool (*give)(void *start);
    /* The program's own storage has become known to the device. */
    void (*add)(const gt_sim_allocation *allocation);

    /* The runtime is writing these bytes; `from` is NULL unless they are a copy. */
    void (*wrote)(void *to, const void *from, size_t size);
    /* Returns whether a finding says that the bytes are not there to be used. */
    bool (*operand)(const gt_sim_operand_use *use);

    /* Only cudaGetLastError can tell the program of this failure. */
    void (*launch_failed)(const gt_sim_grid *grid, cudaError_t error);
    void (*error_read)(void);

    void (*begin_case)(void);
    void (*end_case)(void);
} gt_sim_observer;

/* NULL in a program without checks. It is set before main() starts, or when the driver API
 * first needs it. */
extern const gt_sim_observer *gt_sim_checks;
