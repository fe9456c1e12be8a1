/* The parts of findings that name threads, accesses and memory. */
#pragma once

#include "findings.h"
#include "regions.h"

typedef struct {
    char text[96];
} gt_sim_name;

/* "block (2,0,0)", "thread (1,0,0)", and both, in the running launch. */
gt_sim_name gt_sim_block_name(uint64_t block);
gt_sim_name gt_sim_thread_name(unsigned rank);
gt_sim_name gt_sim_full_name(uint64_t block, unsigned rank);
/* Such as "4-byte write". */
gt_sim_name gt_sim_access_name(size_t size, const gt_sim_site *site);
/* Such as "a device allocation of 400 bytes". */
gt_sim_name gt_sim_region_name(const gt_sim_region *region);
/* Whether a kernel is running, and Triton has compiled it. */
bool gt_sim_kernel_is_triton(void);

/* Opens a finding at the lanes' line. Returns NULL if the attempt is not final, too. */
gt_sim_finding *gt_sim_finding_open_at(gt_sim_check check, const gt_sim_lanes *lanes);
/* Adds "in kernel 'NAME', block (…), thread (…)", and the device call stack. */
void gt_sim_finding_add_thread(gt_sim_finding *finding, uint64_t block, unsigned rank,
                               const gt_sim_site *site, const gt_sim_call_stack *stack);
void gt_sim_finding_add_lane(gt_sim_finding *finding, const gt_sim_lanes *lanes, unsigned lane);
/* Adds where the region was allocated or declared, and where it was freed. */
void gt_sim_finding_add_origin(gt_sim_finding *finding, const gt_sim_region *region);
