/* Advice about managed memory. That never moves here, so advice is only checked and remembered. */
#include "allocations.h"
#include "core/report.h"
#include "streams.h"

#include <string.h>

enum { PAGE = 4096 };

/* What holds from `start` to the next segment. */
typedef struct {
    uintptr_t start;
    bool is_read_mostly;
    unsigned accessors; /* a bit for each device, and above those one for the host */
    struct cudaMemLocation preferred, prefetched;
} segment;

/* Attached to an allocation. The first segment starts at address 0. */
typedef struct {
    size_t count;
    segment segments[];
} hints;

typedef struct {
    segment *first, *end;
} segments;

static size_t split_at(void **attachment, uintptr_t address)
{
    hints *all = *attachment;
    size_t index = 0;
    while (index < all->count && all->segments[index].start < address)
        index++;
    if (index < all->count && all->segments[index].start == address)
        return index;
    *attachment = all = gt_sim_realloc(all, sizeof *all + (all->count + 1) * sizeof(segment));
    memmove(&all->segments[index], &all->segments[index - 1],
            (all->count++ - index + 1) * sizeof(segment));
    all->segments[index].start = address;
    return index;
}

/* Those of the pages that a valid range touches. The caller holds the lock. */
static segments segments_of(const void *pointer, size_t size)
{
    void **attachment = gt_sim_allocations_attachment(pointer);
    if (!attachment)
        return (segments){0};
    if (!*attachment) {
        *attachment = gt_sim_alloc(sizeof(hints) + sizeof(segment));
        ((hints *)*attachment)->count = 1;
    }
    size_t first = split_at(attachment, (uintptr_t)pointer / PAGE * PAGE);
    size_t end = split_at(attachment, ((uintptr_t)pointer + size + PAGE - 1) / PAGE * PAGE);
    hints *all = *attachment;
    return (segments){all->segments + first, all->segments + end};
}

static cudaError_t check_range(const void *pointer, size_t size, struct cudaMemLocation location)
{
    gt_sim_allocation found;
    GT_SIM_ENTER(gt_sim_allocations_find(pointer, &found) &&
                 (found.kind == GT_SIM_MANAGED_MEMORY || found.kind == GT_SIM_MANAGED_VARIABLE) &&
                 size <= (size_t)(found.start + found.size - (const char *)pointer));
    GT_SIM_REQUIRE(location.type != cudaMemLocationTypeDevice || gt_sim_is_device(location.id),
                   cudaErrorInvalidDevice);
    return cudaSuccess;
}

static bool is_location(struct cudaMemLocation location)
{
    return location.type >= cudaMemLocationTypeDevice &&
           location.type <= cudaMemLocationTypeHostNumaCurrent;
}

/* The host has one NUMA node. */
static struct cudaMemLocation resolved(struct cudaMemLocation location)
{
    if (location.type == cudaMemLocationTypeHostNumaCurrent)
        return (struct cudaMemLocation){cudaMemLocationTypeHostNuma, 0};
    if (location.type == cudaMemLocationTypeHost)
        location.id = cudaCpuDeviceId;
    return location;
}

cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size, struct cudaMemLocation location,
                                 unsigned int flags, cudaStream_t stream)
{
    GT_SIM_ENTER(!flags && is_location(location));
    GT_SIM_TRY(gt_sim_stream_check(stream));
    GT_SIM_TRY(check_range(pointer, size, location));
    gt_sim_lock();
    for (segments range = segments_of(pointer, size); range.first < range.end; range.first++)
        range.first->prefetched = resolved(location);
    gt_sim_unlock();
    /* In the legacy stream, even this orders the blocking streams. */
    return gt_sim_stream_is_capturing(stream) ? cudaSuccess
                                              : gt_sim_submit(stream, (gt_sim_work){0});
}

static void advise(segment *pages, enum cudaMemoryAdvise advice, struct cudaMemLocation location)
{
    unsigned accessor =
        1U << (location.type == cudaMemLocationTypeDevice ? location.id : GT_SIM_MAX_DEVICES);
    if (advice <= cudaMemAdviseUnsetReadMostly)
        pages->is_read_mostly = advice == cudaMemAdviseSetReadMostly;
    else if (advice <= cudaMemAdviseUnsetPreferredLocation)
        pages->preferred = resolved(location);
    else if (advice == cudaMemAdviseSetAccessedBy)
        pages->accessors |= accessor;
    else
        pages->accessors &= ~accessor;
}

cudaError_t cudaMemAdvise(const void *pointer, size_t size, enum cudaMemoryAdvise advice,
                          struct cudaMemLocation location)
{
    GT_SIM_ENTER(advice >= cudaMemAdviseSetReadMostly && advice <= cudaMemAdviseUnsetAccessedBy);
    if (advice <= cudaMemAdviseUnsetReadMostly || advice == cudaMemAdviseUnsetPreferredLocation)
        location = (struct cudaMemLocation){0};
    else
        GT_SIM_REQUIRE(is_location(location) && (advice == cudaMemAdviseSetPreferredLocation ||
                                                 location.type <= cudaMemLocationTypeHost),
                       cudaErrorInvalidValue);
    GT_SIM_TRY(check_range(pointer, size, location));
    gt_sim_lock();
    for (segments range = segments_of(pointer, size); range.first < range.end; range.first++)
        advise(range.first, advice, location);
    gt_sim_unlock();
    return cudaSuccess;
}

static struct cudaMemLocation if_same(struct cudaMemLocation a, struct cudaMemLocation b)
{
    return a.type == b.type && a.id == b.id ? a : (struct cudaMemLocation){0};
}

/* What holds for every page of a range. */
static segment common_to(const void *pointer, size_t size)
{
    gt_sim_lock();
    segments range = segments_of(pointer, size);
    segment common = range.first ? *range.first : (segment){0};
    for (; range.first < range.end; range.first++) {
        common.is_read_mostly &= range.first->is_read_mostly;
        common.accessors &= range.first->accessors;
        common.preferred = if_same(common.preferred, range.first->preferred);
        common.prefetched = if_same(common.prefetched, range.first->prefetched);
    }
    gt_sim_unlock();
    return common;
}

static int device_at(struct cudaMemLocation location)
{
    if (location.type == cudaMemLocationTypeDevice)
        return location.id;
    return location.type ? cudaCpuDeviceId : cudaInvalidDeviceId;
}

static void list_accessors(unsigned accessors, int *devices, size_t room)
{
    for (size_t i = 0; i < room; i++, accessors &= accessors - 1) {
        int device = accessors ? __builtin_ctz(accessors) : cudaInvalidDeviceId;
        devices[i] = device == GT_SIM_MAX_DEVICES ? cudaCpuDeviceId : device;
    }
}

cudaError_t cudaMemRangeGetAttribute(void *data, size_t data_size,
                                     enum cudaMemRangeAttribute attribute, const void *pointer,
                                     size_t size)
{
    bool is_list = attribute == cudaMemRangeAttributeAccessedBy;
    GT_SIM_ENTER(data && size && attribute >= cudaMemRangeAttributeReadMostly &&
                 attribute <= cudaMemRangeAttributeLastPrefetchLocationId &&
                 (is_list ? data_size && data_size % sizeof(int) == 0 : data_size == sizeof(int)));
    GT_SIM_TRY(check_range(pointer, size, (struct cudaMemLocation){0}));
    segment common = common_to(pointer, size);
    const int values[] = {
        [cudaMemRangeAttributeReadMostly] = common.is_read_mostly,
        [cudaMemRangeAttributePreferredLocation] = device_at(common.preferred),
        [cudaMemRangeAttributeLastPrefetchLocation] = device_at(common.prefetched),
        [cudaMemRangeAttributePreferredLocationType] = (int)common.preferred.type,
        [cudaMemRangeAttributePreferredLocationId] = common.preferred.id,
        [cudaMemRangeAttributeLastPrefetchLocationType] = (int)common.prefetched.type,
        [cudaMemRangeAttributeLastPrefetchLocationId] = common.prefetched.id,
    };
    if (is_list)
        list_accessors(common.accessors, data, data_size / sizeof(int));
    else
        *(int *)data = values[attribute];
    return cudaSuccess;
}

cudaError_t cudaMemRangeGetAttributes(void **data, size_t *data_sizes,
                                      enum cudaMemRangeAttribute *attributes, size_t count,
                                      const void *pointer, size_t size)
{
    GT_SIM_ENTER(data && data_sizes && attributes);
    for (size_t i = 0; i < count; i++)
        GT_SIM_TRY(cudaMemRangeGetAttribute(data[i], data_sizes[i], attributes[i], pointer, size));
    return cudaSuccess;
}
