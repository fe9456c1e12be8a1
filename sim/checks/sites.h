/* Instructions with their call stacks, and where they lie in the user's source. */
#pragma once

#include "events.h"
#include "findings.h"

enum { GT_SIM_SITE_BITS = 15 };

/* What the checkers know, for one attempt, of a site under one call stack. */
typedef struct {
    const gt_sim_site *site;
    const gt_sim_call_stack *stack;
    unsigned number;           /* 0 once a launch has more of them than a record can tell apart */
    atomic_bool is_guard;      /* it loads what the thread then changes atomically */
    bool loads_too_early;      /* it races with a later store */
    bool is_in_library_kernel; /* no call around it is the user's */
    /* Where the user calls the block-wide collective of CUB that it lies in, or NULL. */
    const gt_sim_location *collective;
    unsigned first_copy; /* then the lowest number of a site at the same place in that call */
    bool has_place;
    gt_sim_place place;
} gt_sim_site_state;

/* Any worker may call these two. The second returns NULL for 0. */
gt_sim_site_state *gt_sim_site_state_of(const gt_sim_lanes *lanes);
gt_sim_site_state *gt_sim_site_state_numbered(unsigned number);
void gt_sim_sites_end_attempt(void);

/* A site and the calls around it, inlined or not, from the innermost outwards. */
typedef struct {
    const gt_sim_location *at; /* NULL after the last */
    const gt_sim_call_stack *stack;
} gt_sim_frames;

gt_sim_frames gt_sim_frames_of(const gt_sim_site *site, const gt_sim_call_stack *stack);
gt_sim_frames gt_sim_frames_next(gt_sim_frames frames);
/* Steps over what lies in libraries. */
gt_sim_frames gt_sim_frames_in_users_code(gt_sim_frames frames);

/* The innermost line of the user's; no file if there is none. */
gt_sim_place gt_sim_site_place(const gt_sim_site *site, const gt_sim_call_stack *stack);
/* The same, or failing that the running kernel's or its launch's. `state` may be NULL. */
gt_sim_place gt_sim_site_state_place(gt_sim_site_state *state);
gt_sim_place gt_sim_lanes_place(const gt_sim_lanes *lanes);
