/* The interpreter's handlers. This folder is compiled once for each set of vector instructions. */
#pragma once

#include "code/products.h"
#include "code/program.h"

typedef enum {
    GT_PTX_BY_POINTER, /* a generic address in a dword */
    GT_PTX_BY_INDEX,   /* a generic address from a base and a word */
    GT_PTX_IN_SHARED,
    GT_PTX_IN_LOCAL,
    GT_PTX_ADDRESSING_COUNT
} gt_ptx_addressing;

/* X(bytes in an element, elements): all that a load or a store can move. */
#define GT_PTX_LAYOUTS(X) X(1, 1) X(2, 1) X(4, 1) X(4, 2) X(4, 4) X(8, 1) X(8, 2)
#define GT_PTX_LAYOUT(size, count) ((size) * (count) / 2 + ((count) > 1) + ((count) > 2))
enum { GT_PTX_LAYOUT_COUNT = GT_PTX_LAYOUT(4, 4) + 1 };

typedef struct {
    gt_ptx_handler *operations[GT_PTX_OPERATION_COUNT];
    /* A comparison and a branch on it, in one. */
    gt_ptx_handler *branches[GT_PTX_COMPARISON_COUNT];
    gt_ptx_handler *loads[GT_PTX_ADDRESSING_COUNT][GT_PTX_LAYOUT_COUNT];
    gt_ptx_handler *stores[GT_PTX_ADDRESSING_COUNT][GT_PTX_LAYOUT_COUNT];
    gt_ptx_handler *add_shared_words, *add_shared_singles; /* atomically */
    /* In a checked program these come before an access, with the same operands, and before what
     * lanes do together. */
    gt_ptx_handler *watch_access[GT_PTX_ADDRESSING_COUNT], *watch_meeting, *watch_exchange,
        *watch_barrier, *watch_exit;
    /* Quicker ones for loads and stores that may have a permit. The first is for global memory. */
    gt_ptx_handler *watch_words[GT_PTX_IN_SHARED], *watch_shared_load, *watch_shared_store;
    gt_ptx_handler *join;        /* where lanes that fall through may meet others */
    gt_ptx_handler *leave;       /* ends the prologue */
    gt_ptx_multiplier *multiply; /* of any elements but doubles and single bits */
} gt_ptx_handlers;

/* Those for the widest vectors that the processor has, and that GPUTEST_SIM_VECTORS allows. */
const gt_ptx_handlers *gt_ptx_handlers_get(void);

/* Each file of handlers adds its own. */
#define GT_PTX_HANDLER_FILES(X, set)                                                               \
    X(arithmetic, set) X(control, set) X(accesses, set) X(watching, set) X(products, set)
#define GT_PTX_DECLARE_ADDER(file, set) void gt_ptx_add_##file##_##set(gt_ptx_handlers *handlers);
GT_PTX_HANDLER_FILES(GT_PTX_DECLARE_ADDER, avx512)
GT_PTX_HANDLER_FILES(GT_PTX_DECLARE_ADDER, avx2)
GT_PTX_HANDLER_FILES(GT_PTX_DECLARE_ADDER, baseline)
