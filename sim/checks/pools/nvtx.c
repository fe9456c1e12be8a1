/* NVTX's memory annotations. As on a GPU with no tool attached, they do nothing without the checks.
 * A region's handle is its address, and there is one domain. */
#include "nvtx3/nvToolsExtMemCudaRt.h"

#include "checks/regions.h"
#include "checks/streams/host.h"
#include "checks/written.h"
#include "core/report.h"
#include "parts.h"
#include "runtime/host_view.h"

#include <stdio.h>

/* It lasts until the process ends. Its size is 0 once it is unregistered. */
struct nvtxMemHeap_v1 {
    uintptr_t start;
    size_t size;
};

/* Work that was submitted before an annotation must not see it. */
static void begin(void)
{
    if (!gt_sim_host_view_is_idle())
        gt_sim_stream_host_await_all();
    gt_sim_lock();
}

/* The allocation that holds all of the bytes, or NULL. Others, such as the host's, are not checked.
 */
static gt_sim_region *region_holding(uintptr_t start, size_t size)
{
    gt_sim_region *region = gt_sim_region_near(start);
    return size && region && !region->is_freed && gt_sim_region_holds(region, start, size) ? region
                                                                                           : NULL;
}

static gt_sim_part *add_part(uintptr_t start, size_t size, gt_sim_part_state state)
{
    gt_sim_region *region = region_holding(start, size);
    if (!region)
        return NULL;
    region->is_annotated = true;
    gt_sim_part *part = gt_sim_part_add(start, size, state);
    if (state == GT_SIM_PART_LIVE)
        gt_sim_trace_host(&part->registered_by);
    return part;
}

static gt_sim_part *live_part_at(const void *start)
{
    gt_sim_part *part = gt_sim_part_find((uintptr_t)start, 1);
    return part && part->state == GT_SIM_PART_LIVE && part->start == (uintptr_t)start ? part : NULL;
}

/* Names and permissions also apply to a whole allocation. */
static gt_sim_part *part_or_allocation_at(const void *start)
{
    const gt_sim_region *region = region_holding((uintptr_t)start, 1);
    if (region && region->start == (uintptr_t)start && !region->is_annotated)
        return add_part(region->start, region->size, GT_SIM_PART_LIVE);
    return live_part_at(start);
}

static const void *element(const void *elements, size_t size, size_t index)
{
    return (const char *)elements + index * size;
}

static bool is_heap(nvtxMemHeapHandle_t heap)
{
    return heap && heap != NVTX_MEM_HEAP_HANDLE_NO_TOOL;
}

nvtxMemHeapHandle_t nvtxMemHeapRegister(nvtxDomainHandle_t domain, const nvtxMemHeapDesc_t *desc)
{
    (void)domain;
    if (!desc || desc->type != NVTX_MEM_TYPE_VIRTUAL_ADDRESS || !desc->typeSpecificDesc)
        return NVTX_MEM_HEAP_HANDLE_NO_TOOL;
    const nvtxMemVirtualRangeDesc_t *range = desc->typeSpecificDesc;
    struct nvtxMemHeap_v1 heap = {(uintptr_t)range->ptr, range->size};
    begin();
    bool is_checked = add_part(heap.start, heap.size, GT_SIM_PART_UNUSED);
    gt_sim_unlock();
    return is_checked ? gt_sim_duplicate(&heap, sizeof heap) : NVTX_MEM_HEAP_HANDLE_NO_TOOL;
}

void nvtxMemHeapUnregister(nvtxDomainHandle_t domain, nvtxMemHeapHandle_t heap)
{
    (void)domain;
    if (!is_heap(heap))
        return;
    begin();
    gt_sim_parts_remove(heap->start, heap->size);
    heap->size = 0;
    gt_sim_unlock();
}

void nvtxMemHeapReset(nvtxDomainHandle_t domain, nvtxMemHeapHandle_t heap)
{
    (void)domain;
    if (!is_heap(heap))
        return;
    begin();
    add_part(heap->start, heap->size, GT_SIM_PART_UNUSED);
    gt_sim_unlock();
}

void nvtxMemRegionsRegister(nvtxDomainHandle_t domain, const nvtxMemRegionsRegisterBatch_t *batch)
{
    (void)domain;
    if (!batch || batch->regionType != NVTX_MEM_TYPE_VIRTUAL_ADDRESS)
        return;
    begin();
    for (size_t i = 0; i < batch->regionCount; i++) {
        const nvtxMemVirtualRangeDesc_t *range =
            element(batch->regionDescElements, batch->regionDescElementSize, i);
        add_part((uintptr_t)range->ptr, range->size, GT_SIM_PART_LIVE);
        if (batch->regionHandleElementsOut)
            batch->regionHandleElementsOut[i] = (nvtxMemRegionHandle_t)range->ptr;
    }
    gt_sim_unlock();
}

static void resize(const nvtxMemVirtualRangeDesc_t *range)
{
    const gt_sim_part *found = live_part_at(range->ptr);
    gt_sim_part old = found ? *found : (gt_sim_part){0};
    add_part(old.start, old.size, GT_SIM_PART_UNUSED);
    gt_sim_part *resized = add_part((uintptr_t)range->ptr, range->size, GT_SIM_PART_LIVE);
    if (resized) {
        resized->forbidden = old.forbidden;
        snprintf(resized->name, sizeof resized->name, "%s", old.name);
    }
}

void nvtxMemRegionsResize(nvtxDomainHandle_t domain, const nvtxMemRegionsResizeBatch_t *batch)
{
    (void)domain;
    if (!batch || batch->regionType != NVTX_MEM_TYPE_VIRTUAL_ADDRESS)
        return;
    begin();
    for (size_t i = 0; i < batch->regionDescCount; i++)
        resize(element(batch->regionDescElements, batch->regionDescElementSize, i));
    gt_sim_unlock();
}

void nvtxMemRegionsUnregister(nvtxDomainHandle_t domain,
                              const nvtxMemRegionsUnregisterBatch_t *batch)
{
    (void)domain;
    begin();
    for (size_t i = 0; batch && i < batch->refCount; i++) {
        const nvtxMemRegionRef_t *region = element(batch->refElements, batch->refElementSize, i);
        gt_sim_part *part = live_part_at(region->pointer);
        if (part) {
            part->state = GT_SIM_PART_FREED;
            gt_sim_trace_host(&part->freed_by);
        }
    }
    gt_sim_unlock();
}

void nvtxMemRegionsName(nvtxDomainHandle_t domain, const nvtxMemRegionsNameBatch_t *batch)
{
    (void)domain;
    begin();
    for (size_t i = 0; batch && i < batch->regionCount; i++) {
        const nvtxMemRegionNameDesc_t *naming =
            element(batch->regionElements, batch->regionElementSize, i);
        gt_sim_part *part = part_or_allocation_at(naming->region.pointer);
        if (part && naming->nameType == NVTX_MESSAGE_TYPE_ASCII && naming->name.ascii)
            snprintf(part->name, sizeof part->name, "%s", naming->name.ascii);
    }
    gt_sim_unlock();
}

static unsigned forbidden_by(uint32_t flags)
{
    if (flags & NVTX_MEM_PERMISSIONS_REGION_FLAGS_RESET)
        return 0;
    return (flags & NVTX_MEM_PERMISSIONS_REGION_FLAGS_READ ? 0 : 1U << GT_SIM_LOAD) |
           (flags & NVTX_MEM_PERMISSIONS_REGION_FLAGS_WRITE ? 0 : 1U << GT_SIM_STORE) |
           (flags & NVTX_MEM_PERMISSIONS_REGION_FLAGS_ATOMIC ? 0 : 1U << GT_SIM_ATOMIC);
}

void nvtxMemPermissionsAssign(nvtxDomainHandle_t domain,
                              const nvtxMemPermissionsAssignBatch_t *batch)
{
    (void)domain;
    begin();
    for (size_t i = 0; batch && i < batch->regionCount; i++) {
        const nvtxMemPermissionsAssignRegionDesc_t *grant =
            element(batch->regionElements, batch->regionElementSize, i);
        gt_sim_part *part = part_or_allocation_at(grant->region.pointer);
        if (part)
            part->forbidden = forbidden_by(grant->flags);
    }
    gt_sim_unlock();
}

nvtxMemPermissionsHandle_t nvtxMemCudaGetProcessWidePermissions(nvtxDomainHandle_t domain)
{
    (void)domain;
    return NVTX_MEM_PERMISSIONS_HANDLE_PROCESS_WIDE;
}

void nvtxMemCudaMarkInitialized(nvtxDomainHandle_t domain, cudaStream_t stream,
                                uint8_t isPerThreadStream,
                                const nvtxMemMarkInitializedBatch_t *batch)
{
    (void)domain, (void)stream, (void)isPerThreadStream;
    if (!batch || batch->regionType != NVTX_MEM_TYPE_VIRTUAL_ADDRESS)
        return;
    begin();
    for (size_t i = 0; i < batch->regionDescCount; i++) {
        const nvtxMemVirtualRangeDesc_t *range =
            element(batch->regionDescElements, batch->regionDescElementSize, i);
        gt_sim_region *region = region_holding((uintptr_t)range->ptr, range->size);
        if (region)
            gt_sim_written_mark(region, (uintptr_t)range->ptr - region->start, range->size, true);
    }
    gt_sim_unlock();
}
