#include "graph_memory.h"

#include "allocations.h"
#include "core/report.h"

#include <search.h>

typedef struct {
    const void *pointer;
    uint64_t owner, last_freeing_graph; /* graph ids */
    size_t size;
    int device;
    struct cudaMemAccessDesc access[GT_SIM_MAX_DEVICES];
    size_t access_count;
    enum { RESERVED, LIVE, FREED } state;
} graph_allocation;

/* A GPU keeps for its graphs the most that they have needed at once, until it is trimmed. */
typedef struct {
    uint64_t live, kept, used_high, reserved_high;
} footprint;

static void *tree;
static footprint footprints[GT_SIM_MAX_DEVICES];

static int compare(const void *left, const void *right)
{
    uintptr_t a = (uintptr_t)((const graph_allocation *)left)->pointer;
    uintptr_t b = (uintptr_t)((const graph_allocation *)right)->pointer;
    return (a > b) - (a < b);
}

static graph_allocation *find(const void *pointer)
{
    gt_sim_lock();
    graph_allocation **node = tfind(&(graph_allocation){.pointer = pointer}, &tree, compare);
    graph_allocation *found = node ? *node : NULL;
    gt_sim_unlock();
    return found;
}

cudaError_t gt_sim_graph_memory_reserve(cudaGraph_t owner, void **pointer, size_t size, int device,
                                        unsigned accessors)
{
    GT_SIM_ENTER(size);
    GT_SIM_REQUIRE(!owner->is_child, cudaErrorNotSupported);
    *pointer = gt_sim_allocate_on(device, size, GT_SIM_GRAPH_ALLOCATION);
    GT_SIM_REQUIRE(*pointer, cudaErrorMemoryAllocation);
    graph_allocation added = {
        .pointer = *pointer, .owner = owner->id, .size = size, .device = device};
    for (; accessors; accessors &= accessors - 1) {
        if (gt_sim_is_device(__builtin_ctz(accessors)))
            added.access[added.access_count++] =
                (struct cudaMemAccessDesc){{cudaMemLocationTypeDevice, __builtin_ctz(accessors)},
                                           cudaMemAccessFlagsProtReadWrite};
    }
    gt_sim_lock();
    if (!tsearch(gt_sim_duplicate(&added, sizeof added), &tree, compare))
        gt_sim_fatal("out of memory");
    gt_sim_unlock();
    return cudaSuccess;
}

bool gt_sim_graph_memory_holds(const void *pointer)
{
    return find(pointer);
}

bool gt_sim_graph_memory_grants_access(const void *pointer, int device)
{
    const graph_allocation *allocation = find(pointer);
    for (size_t i = 0; i < allocation->access_count; i++) {
        if (allocation->access[i].location.id == device)
            return true;
    }
    return false;
}

struct cudaMemAllocNodeParams gt_sim_graph_memory_describe(void *pointer)
{
    const graph_allocation *allocation = find(pointer);
    struct cudaMemPoolProps pool = {cudaMemAllocationTypePinned,
                                    .location = {cudaMemLocationTypeDevice, allocation->device}};
    return (struct cudaMemAllocNodeParams){pool, allocation->access, allocation->access_count,
                                           allocation->size, pointer};
}

static bool is_freed_by_owner(const graph_allocation *allocation)
{
    return allocation->last_freeing_graph == allocation->owner;
}

cudaError_t gt_sim_graph_memory_add_free(cudaGraph_t graph, const void *pointer)
{
    graph_allocation *allocation = find(pointer);
    GT_SIM_ENTER(allocation && !is_freed_by_owner(allocation) &&
                 allocation->last_freeing_graph != graph->id);
    GT_SIM_REQUIRE(!graph->is_child, cudaErrorNotSupported);
    allocation->last_freeing_graph = graph->id;
    return cudaSuccess;
}

bool gt_sim_graph_memory_is_live(const void *pointer)
{
    return find(pointer)->state == LIVE;
}

static void raise_to(uint64_t *mark, uint64_t value)
{
    if (*mark < value)
        *mark = value;
}

static void set_live(graph_allocation *allocation, bool is_live)
{
    footprint *f = &footprints[allocation->device];
    gt_sim_lock();
    f->live -= allocation->state == LIVE ? allocation->size : 0;
    f->live += is_live ? allocation->size : 0;
    allocation->state = is_live ? LIVE : FREED;
    raise_to(&f->kept, f->live);
    raise_to(&f->used_high, f->live);
    raise_to(&f->reserved_high, f->kept);
    gt_sim_unlock();
}

void gt_sim_graph_memory_launch(cudaGraphNode_t node)
{
    set_live(find(node->work.memory.pointer), node->type == cudaGraphNodeTypeMemAlloc);
}

bool gt_sim_graph_memory_free(const void *pointer)
{
    graph_allocation *allocation = find(pointer);
    if (allocation->state == FREED || is_freed_by_owner(allocation))
        return false;
    set_live(allocation, false);
    return true;
}

#define ENTER_DEVICE(device, arguments_are_valid)                                                  \
    do {                                                                                           \
        GT_SIM_ENTER(arguments_are_valid);                                                         \
        GT_SIM_REQUIRE(gt_sim_is_device(device), cudaErrorInvalidDevice);                          \
    } while (0)

cudaError_t cudaDeviceGraphMemTrim(int device)
{
    ENTER_DEVICE(device, true);
    footprints[device].kept = footprints[device].live;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetGraphMemAttribute(int device, enum cudaGraphMemAttributeType attribute,
                                           void *value)
{
    ENTER_DEVICE(device, value && (unsigned)attribute <= cudaGraphMemAttrReservedMemHigh);
    const footprint *f = &footprints[device];
    *(uint64_t *)value = (uint64_t[]){f->live, f->used_high, f->kept, f->reserved_high}[attribute];
    return cudaSuccess;
}

/* A high-water mark can only be reset. */
cudaError_t cudaDeviceSetGraphMemAttribute(int device, enum cudaGraphMemAttributeType attribute,
                                           void *value)
{
    bool is_used = attribute == cudaGraphMemAttrUsedMemHigh;
    ENTER_DEVICE(device, value && !*(uint64_t *)value &&
                             (is_used || attribute == cudaGraphMemAttrReservedMemHigh));
    *(is_used ? &footprints[device].used_high : &footprints[device].reserved_high) = 0;
    return cudaSuccess;
}
