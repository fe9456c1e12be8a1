#include "memory.h"

#include "core/report.h"
#include "faults.h"
#include "protocol/causes.h"
#include "registers.h"

#include <stdlib.h>

enum { LOCAL_GRANULE = 256 };

void gt_ptx_addresses(const gt_ptx_warp *warp, const gt_ptx_instruction *in, uint64_t *addresses)
{
    const gt_ptx_lanes *first = gt_ptx_source(warp, in, 0), *base = gt_ptx_source(warp, in, 1);
    gt_ptx_access access = in->access;
    uint64_t offset = (uint64_t)access.offset;
    if (in->sources[0]->width == GT_PTX_DWORD) {
        for (unsigned i = 0; i < GT_PTX_LANES; i++)
            addresses[i] = first->u64[i] + offset;
    } else if (access.space != GT_PTX_GENERIC) {
        uint64_t window =
            access.space == GT_PTX_SHARED ? GT_PTX_SHARED_WINDOW : GT_PTX_LOCAL_WINDOW;
        for (unsigned i = 0; i < GT_PTX_LANES; i++)
            addresses[i] = window + (uint32_t)(first->u32[i] + offset);
    } else {
        for (unsigned i = 0; i < GT_PTX_LANES; i++) {
            uint64_t index = access.is_signed ? (uint64_t)first->s32[i] : first->u32[i];
            addresses[i] = base->u64[i] + index * access.scale + offset;
        }
    }
}

void gt_ptx_require_alignment(gt_ptx_warp *warp, unsigned lane, uint64_t address, size_t alignment)
{
    if (address & (alignment - 1))
        gt_ptx_fault(warp, lane, cudaErrorMisalignedAddress, GT_CAUSE_MISALIGNED,
                     "%zu-byte access at 0x%llx, which is not a multiple of %zu", alignment,
                     (unsigned long long)address, alignment);
}

static _Noreturn void fault_outside(gt_ptx_warp *warp, unsigned lane, uint64_t address,
                                    const char *space)
{
    gt_ptx_fault(warp, lane, cudaErrorIllegalAddress, GT_CAUSE_ILLEGAL_ADDRESS,
                 "illegal memory access at offset %d of %s memory", (int32_t)address, space);
}

char *gt_ptx_host_address(gt_ptx_warp *warp, unsigned lane, uint64_t address, size_t size)
{
    if (!(address >> GT_PTX_WINDOW_SHIFT))
        return (char *)(uintptr_t)address;
    if (!gt_ptx_is_shared(address))
        gt_ptx_fault(warp, lane, cudaErrorIllegalAddress, GT_CAUSE_ILLEGAL_ADDRESS,
                     "illegal memory access at 0x%llx", (unsigned long long)address);
    if ((uint32_t)address + size <= warp->shared_size)
        return warp->shared + (uint32_t)address;
    uint32_t offset;
    const gt_ptx_block *owner = gt_ptx_owner_of(warp, address, &offset);
    if (offset + size > warp->shared_size)
        fault_outside(warp, lane, offset, "shared");
    return owner->warps->shared + offset;
}

static void require_space(gt_ptx_warp *warp, unsigned lane, uint64_t address, bool is_there,
                          const char *space)
{
    if (!is_there)
        gt_ptx_fault(warp, lane, cudaErrorIllegalAddress, GT_CAUSE_ILLEGAL_ADDRESS,
                     "this instruction needs an address in %s memory, which 0x%llx is not", space,
                     (unsigned long long)address);
}

char *gt_ptx_shared_address(gt_ptx_warp *warp, unsigned lane, uint64_t address, size_t size,
                            size_t alignment)
{
    require_space(warp, lane, address, gt_ptx_is_shared(address), "shared");
    gt_ptx_require_alignment(warp, lane, address, alignment);
    return gt_ptx_host_address(warp, lane, address, size);
}

char *gt_ptx_global_address(gt_ptx_warp *warp, unsigned lane, uint64_t address, size_t size,
                            size_t alignment)
{
    require_space(warp, lane, address, !(address >> GT_PTX_WINDOW_SHIFT), "global");
    gt_ptx_require_alignment(warp, lane, address, alignment);
    volatile char *bytes = (char *)(uintptr_t)address;
    (void)bytes[0];
    (void)bytes[size - 1];
    return (char *)bytes;
}

uint64_t gt_ptx_map_to_rank(gt_ptx_warp *warp, unsigned lane, uint64_t address, uint32_t rank)
{
    const gt_ptx_block *block = warp->block;
    unsigned size = block->cluster ? block->cluster->size : 1;
    if (rank >= size)
        gt_ptx_fault(warp, lane, cudaErrorIllegalAddress, GT_CAUSE_ILLEGAL_ADDRESS,
                     "there is no block of rank %u in a cluster of %u", rank, size);
    uint32_t offset;
    gt_ptx_owner_of(warp, address, &offset);
    return address - (uint32_t)address + offset +
           (rank == block->rank ? 0 : (rank + 1) << GT_PTX_RANK_SHIFT);
}

uint32_t gt_ptx_lanes_in_one_memory(const uint64_t *addresses, uint32_t lanes)
{
    uint64_t first = addresses[gt_ptx_first_lane(lanes)], differences = 0;
    unsigned shift = gt_ptx_is_shared(first) ? GT_PTX_RANK_SHIFT : GT_PTX_WINDOW_SHIFT;
    for (unsigned lane = 0; lane < GT_PTX_LANES; lane++)
        differences |= addresses[lane] ^ first;
    GT_PTX_EACH_LANE(lane, differences >> shift ? lanes : 0) {
        if ((addresses[lane] ^ first) >> shift)
            lanes &= ~(1U << lane);
    }
    return lanes;
}

static void move_local(gt_ptx_warp *warp, unsigned lane, uint64_t address, char *bytes, size_t size,
                       bool is_store)
{
    if (size > warp->local_size || (uint32_t)address > warp->local_size - size)
        fault_outside(warp, lane, address, "local");
    for (size_t at = (uint32_t)address, end = at + size, piece; at < end; at += piece) {
        char *local = warp->local + at / 4 * sizeof(uint32_t[GT_PTX_LANES]) + lane * 4 + at % 4;
        piece = end - at < 4 - at % 4 ? end - at : 4 - at % 4;
        memcpy(is_store ? local : bytes, is_store ? bytes : local, piece);
        if (is_store)
            *gt_ptx_local_taint(warp, lane, at) = 0;
        bytes += piece;
    }
}

void gt_ptx_load(gt_ptx_warp *warp, unsigned lane, uint64_t address, void *to, size_t size)
{
    if (gt_ptx_is_local(address))
        move_local(warp, lane, address, to, size, false);
    else
        memcpy(to, gt_ptx_host_address(warp, lane, address, size), size);
}

void gt_ptx_store(gt_ptx_warp *warp, unsigned lane, uint64_t address, const void *from, size_t size)
{
    if (gt_ptx_is_local(address))
        move_local(warp, lane, address, (char *)from, size, true);
    else
        memcpy(gt_ptx_host_address(warp, lane, address, size), from, size);
}

void gt_ptx_local_reserve(gt_ptx_warp *warp, uint32_t size)
{
    if (size <= warp->local_size)
        return;
    size_t old = (size_t)warp->local_size * GT_PTX_LANES;
    warp->local_size = (size + size / 2 + LOCAL_GRANULE) / LOCAL_GRANULE * LOCAL_GRANULE;
    size_t now = (size_t)warp->local_size * GT_PTX_LANES;
    char *local = gt_sim_alloc(2 * now);
    if (old) {
        memcpy(local, warp->local, old);
        memcpy(local + now, warp->local + old, old);
    }
    free(warp->local);
    warp->local = local;
}

void gt_ptx_run_load(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    uint64_t addresses[GT_PTX_LANES];
    unsigned size = gt_ptx_access_size(in);
    gt_ptx_addresses(warp, in, addresses);
    GT_PTX_EACH_LANE(lane, mask) {
        char bytes[GT_PTX_MAX_ACCESS];
        gt_ptx_require_alignment(warp, lane, addresses[lane], size);
        gt_ptx_load(warp, lane, addresses[lane], bytes, size);
        for (unsigned i = 0; i < in->access.count; i++) {
            uint64_t value = 0;
            memcpy(&value, bytes + i * in->access.size, in->access.size);
            gt_ptx_set(warp, in->results[i], lane, value);
        }
    }
}

void gt_ptx_stored_bytes(const gt_ptx_warp *warp, const gt_ptx_instruction *in, unsigned lane,
                         void *bytes)
{
    for (unsigned i = 0; i < in->access.count; i++) {
        uint64_t value = gt_ptx_get(warp, in->sources[2 + i], lane);
        memcpy((char *)bytes + i * in->access.size, &value, in->access.size);
    }
}

void gt_ptx_run_store(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    uint64_t addresses[GT_PTX_LANES];
    unsigned size = gt_ptx_access_size(in);
    gt_ptx_addresses(warp, in, addresses);
    GT_PTX_EACH_LANE(lane, mask) {
        char bytes[GT_PTX_MAX_ACCESS];
        gt_ptx_stored_bytes(warp, in, lane, bytes);
        gt_ptx_require_alignment(warp, lane, addresses[lane], size);
        gt_ptx_store(warp, lane, addresses[lane], bytes, size);
    }
}
