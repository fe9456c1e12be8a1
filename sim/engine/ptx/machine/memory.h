/* Memory by generic address, a lane at a time. A bad address ends the grid as it would on a GPU. */
#pragma once

#include "state.h"

/* Shared memory has this many bytes before and after it that vector code may read and write back.
 */
enum { GT_PTX_SHARED_PADDING = 512 };
enum { GT_PTX_SMALLEST_PAGE = 4096 };

static inline bool gt_ptx_is_shared(uint64_t address)
{
    return address >> 32 == GT_PTX_SHARED_WINDOW >> 32;
}

static inline bool gt_ptx_is_local(uint64_t address)
{
    return address >> 32 == GT_PTX_LOCAL_WINDOW >> 32;
}

/* The block whose shared memory a shared or generic address is in, and the offset there. */
static inline gt_ptx_block *gt_ptx_owner_of(const gt_ptx_warp *warp, uint64_t address,
                                            uint32_t *offset)
{
    const gt_ptx_cluster *cluster = warp->block->cluster;
    uint32_t rank = ((uint32_t)address >> GT_PTX_RANK_SHIFT) - 1;
    bool is_remote = cluster && rank < cluster->size;
    *offset = (uint32_t)address & (is_remote ? (1U << GT_PTX_RANK_SHIFT) - 1 : UINT32_MAX);
    return is_remote ? cluster->blocks[rank] : warp->block;
}

/* The same place in the shared memory of the block with that rank in the cluster. */
uint64_t gt_ptx_map_to_rank(gt_ptx_warp *warp, unsigned lane, uint64_t address, uint32_t rank);
/* The first of `lanes`, with all others whose addresses are in the same block's shared memory, or
 * like it in none. */
uint32_t gt_ptx_lanes_in_one_memory(const uint64_t *addresses, uint32_t lanes);

/* The generic addresses of an access, for all 32 lanes. */
void gt_ptx_addresses(const gt_ptx_warp *warp, const gt_ptx_instruction *in, uint64_t *addresses);
void gt_ptx_require_alignment(gt_ptx_warp *warp, unsigned lane, uint64_t address, size_t alignment);
/* Where `size` bytes of global or shared memory are in this process. */
char *gt_ptx_host_address(gt_ptx_warp *warp, unsigned lane, uint64_t address, size_t size);
/* The same for an address that must be aligned, and in that space. The second tries the bytes. */
char *gt_ptx_shared_address(gt_ptx_warp *warp, unsigned lane, uint64_t address, size_t size,
                            size_t alignment);
char *gt_ptx_global_address(gt_ptx_warp *warp, unsigned lane, uint64_t address, size_t size,
                            size_t alignment);

/* For any space. These do not tell the checkers. */
void gt_ptx_load(gt_ptx_warp *warp, unsigned lane, uint64_t address, void *to, size_t size);
void gt_ptx_store(gt_ptx_warp *warp, unsigned lane, uint64_t address, const void *from,
                  size_t size);

static inline uint32_t *gt_ptx_local_taint(const gt_ptx_warp *warp, unsigned lane, size_t address)
{
    return (uint32_t *)warp->local + (warp->local_size + address) / 4 * GT_PTX_LANES + lane;
}

/* Gives each lane at least `size` bytes of local memory. */
void gt_ptx_local_reserve(gt_ptx_warp *warp, uint32_t size);

/* The bytes that a lane's store writes. */
void gt_ptx_stored_bytes(const gt_ptx_warp *warp, const gt_ptx_instruction *in, unsigned lane,
                         void *bytes);
gt_ptx_warp_function gt_ptx_run_load, gt_ptx_run_store;

enum { GT_PTX_MAX_ACCESS = 16 }; /* bytes */
