/* Takes each access to memory to the checkers that want it. */
#pragma once

#include "checker.h"

/* `frame` is that of a function which the program called. On the host it is not read. */
void gt_sim_access_check(const volatile void *address, size_t size, gt_sim_use use,
                         const gt_sim_frame *frame);
/* The same for a copy, whose bytes need not have been written. */
void gt_sim_access_check_copy(void *to, const void *from, size_t size, const gt_sim_frame *frame);

enum { GT_SIM_RECENT_LOADS = 4 };

/* gcc does not announce a store to what it has just seen loaded, as in `x += 1`. So the bytes of
 * the last few loads are watched, and a change counts as a write by the same site. */
typedef struct {
    _Alignas(64) gt_sim_site *site;
    const unsigned char *address;
    size_t size;
    unsigned char value[16];
} gt_sim_recent_load;

/* Of the running thread, since it last waited. */
GT_SIM_HIDDEN extern struct gt_sim_accesses {
    size_t load_count, loads_before_write;
    gt_sim_access last_write;
    gt_sim_recent_load loads[GT_SIM_RECENT_LOADS];
} gt_sim_accesses;

void gt_sim_access_settle(void);

/* The running thread is about to wait or end. */
static inline void gt_sim_access_pause(void)
{
    if (gt_sim_accesses.load_count || gt_sim_has_business)
        gt_sim_access_settle();
    gt_sim_accesses.last_write.site = NULL;
}

/* The running thread's last access to device memory if that was a write, or NULL. */
const gt_sim_access *gt_sim_last_write(void);
/* The last access of this launch that a checker took for its own. It has no site if there is none.
 */
gt_sim_access gt_sim_take_last_stray(void);
