/* The checkers. Each is one file and one row of the table in checkers.c. */
#pragma once

#include "sites.h"
#include "threads.h"

typedef enum { GT_SIM_READ, GT_SIM_WRITE, GT_SIM_ATOMIC_UPDATE, GT_SIM_ATOMIC_WRITE } gt_sim_use;

typedef struct {
    uintptr_t address;
    size_t size;
    gt_sim_use use;
    gt_sim_site *site;     /* NULL on the host */
    gt_sim_region *region; /* that holds it or is next to it, or NULL */
} gt_sim_access;

/* Any slot may be NULL. */
typedef struct {
    /* An access to bytes that are not that side's to use. Returns true if it is this checker's
     * kind, so that later ones do not see it. */
    bool (*stray)(const gt_sim_access *access);
    /* The running thread is about to wait or end, or the launch is being stopped. It is called only
     * if some checker has set gt_sim_has_business. */
    void (*settle)(void);
    /* The engine is stopping the launch. Returns true if it has reported why, as an error. */
    bool (*explain)(const gt_sim_outcome *outcome);
    void (*end_launch)(void);
    void (*end_case)(void);
} gt_sim_checker;

extern const gt_sim_checker gt_sim_alignment_checker, gt_sim_bounds_checker, gt_sim_freed_checker,
    gt_sim_host_pointer_checker, gt_sim_index_checker, gt_sim_launch_checker, gt_sim_leak_checker,
    gt_sim_mask_checker, gt_sim_race_checker, gt_sim_uninit_checker;

/* While this is set, every access to device memory takes the slow path. */
GT_SIM_HIDDEN extern bool gt_sim_has_business;

/* Each calls that slot of the checkers, in their order. */
bool gt_sim_checkers_stray(const gt_sim_access *access);
void gt_sim_checkers_settle(void);

/* Events that only one checker wants, and that come too often for the table. */

/* barriers.c */
/* Of the running thread, unless it has the path of the first that came. */
void gt_sim_barriers_see_arrival(gt_sim_checked_block *block, const gt_sim_frame *frame,
                                 uintptr_t path);
/* Of a thread that has passed a barrier, and then met no `return`. */
void gt_sim_barriers_see_end(const gt_sim_checked_thread *thread);
/* masks.c: a warp function has ended. `source` is the lane whose value the caller got. */
void gt_sim_masks_see_call(gt_sim_waiter waiter, unsigned mask, unsigned source);
/* alignment.c: an atomic operation, and one end of a copy. */
void gt_sim_alignment_see_atomic(const gt_sim_access *access);
void gt_sim_alignment_see_copy(const gt_sim_access *access, uintptr_t other_end);
/* indices.c */
void gt_sim_indices_see_access(const gt_sim_access *access);
/* launches.c */
void gt_sim_launches_see_failure(const gt_sim_grid *grid, cudaError_t error);
void gt_sim_launches_see_error_read(void);

/* describe.c: the parts of a finding about an access. */

/* Such as "4-byte write". */
gt_sim_name gt_sim_access_name(size_t size, gt_sim_use use);
/* Such as "a 400-byte allocation". */
gt_sim_name gt_sim_region_name(const gt_sim_region *region);
gt_sim_place gt_sim_access_place(const gt_sim_access *access);
gt_sim_finding *gt_sim_finding_open_at(gt_sim_check check, const gt_sim_access *access);
/* Adds who made the access, and where its region came from. */
void gt_sim_finding_add_context(gt_sim_finding *finding, const gt_sim_access *access);
void gt_sim_finding_add_origin(gt_sim_finding *finding, const gt_sim_region *region);
