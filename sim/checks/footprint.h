/* The bytes of global memory that a checked launch has used, for checks between launches. */
#pragma once

#include "events.h"
#include "runtime/allocations.h"

enum { GT_SIM_FOOTPRINT_BYTES = 4096 };

/* One kind of access to one stretch of an allocation. */
typedef struct {
    uintptr_t start;
    gt_sim_access_kind kind;
    const uint64_t *bytes; /* bit i % 64 of word i / 64 stands for the byte at start + i */
    /* One of the instructions that did it; gt_sim_site_place gives its line, also later. */
    const gt_sim_site *site;
    const gt_sim_call_stack *stack;
} gt_sim_footprint;

typedef struct {
    /* Asked when a launch first uses an allocation, from any worker. Recording takes time. */
    bool (*wants)(gt_sim_memory_kind kind);
    /* Called as the launch ends, on the thread that ran it, in the order of the addresses. */
    void (*see)(const gt_sim_footprint *footprint);
} gt_sim_footprint_listener;

void gt_sim_footprint_listen(const gt_sim_footprint_listener *listener);
