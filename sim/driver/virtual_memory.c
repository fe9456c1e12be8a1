#include "virtual_memory.h"

#include "cuda_handlers.h"
#include "physical_memory.h"
#include "runtime/allocations.h"
#include "runtime/stream_order.h"
#include "runtime/streams.h"

#include <search.h>
#include <sys/mman.h>

#define RESERVED (MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE)

/* A reservation or a mapping. */
typedef struct {
    CUdeviceptr start;
    size_t size;
    gt_cu_physical *memory;
    unsigned readers, writers; /* a bit for each device */
} range;

static void *reservations, *mappings;

#define LOCKED(call)                                                                               \
    do {                                                                                           \
        gt_sim_lock();                                                                             \
        gt_cu_status status = (call);                                                              \
        gt_sim_unlock();                                                                           \
        return status;                                                                             \
    } while (0)

/* Ranges that overlap are equal. */
static int compare(const void *left, const void *right)
{
    const range *a = left, *b = right;
    return a->start < b->start ? -(b->start - a->start >= a->size) : a->start - b->start >= b->size;
}

static range *find(void *const *tree, CUdeviceptr start, size_t size)
{
    range **found = tfind(&(range){start, .size = size}, tree, compare);
    return found ? *found : NULL;
}

static void insert(void **tree, range added)
{
    if (!tsearch(gt_sim_duplicate(&added, sizeof added), tree, compare))
        gt_sim_fatal("out of memory");
}

static void erase(void **tree, range *old)
{
    tdelete(old, tree, compare);
    free(old);
}

static bool is_covered(void *const *tree, CUdeviceptr start, size_t size)
{
    for (CUdeviceptr at = start; at - start < size;) {
        const range *part = find(tree, at, 1);
        if (!part)
            return false;
        at = part->start + part->size;
    }
    return size;
}

bool gt_cu_find_mapping(CUdeviceptr address, gt_sim_allocation *found)
{
    gt_sim_lock();
    const range *mapping = find(&mappings, address, 1);
    if (mapping)
        *found = (gt_sim_allocation){gt_cu_pointer(mapping->start), mapping->size,
                                     GT_SIM_MAPPED_MEMORY, mapping->memory->properties.location.id,
                                     .id = (uintptr_t)mapping->memory};
    gt_sim_unlock();
    return mapping;
}

/* An address that is already taken is only a wish. */
static char *reserve(size_t size, size_t alignment, CUdeviceptr wanted)
{
    char *start = MAP_FAILED;
    if (wanted && wanted % alignment == 0)
        start = mmap(gt_cu_pointer(wanted), size, PROT_NONE, RESERVED | MAP_FIXED_NOREPLACE, -1, 0);
    if (start != MAP_FAILED)
        return start;
    char *wide = size + alignment < size ? MAP_FAILED
                                         : mmap(NULL, size + alignment, PROT_NONE, RESERVED, -1, 0);
    if (wide == MAP_FAILED)
        return NULL;
    size_t before = -(uintptr_t)wide % alignment;
    if (before)
        munmap(wide, before);
    munmap(wide + before + size, alignment - before);
    return wide + before;
}

gt_cu_status gt_cu_mem_address_reserve(CUdeviceptr *address, size_t size, size_t alignment,
                                       CUdeviceptr wanted, unsigned long long flags)
{
    GT_CU_EXPECT(!flags && !(alignment & (alignment - 1)), "its flags or alignment are not valid");
    GT_CU_EXPECT(size && (size | wanted) % GT_CU_GRANULARITY == 0,
                 "its size and address must be multiples of the granularity, %d",
                 GT_CU_GRANULARITY);
    char *start =
        reserve(size, alignment > GT_CU_GRANULARITY ? alignment : GT_CU_GRANULARITY, wanted);
    if (!start)
        return CUDA_ERROR_OUT_OF_MEMORY;
    *address = (uintptr_t)start;
    gt_sim_lock();
    insert(&reservations, (range){*address, .size = size});
    gt_sim_unlock();
    return CUDA_SUCCESS;
}

static gt_cu_status free_addresses(CUdeviceptr address, size_t size)
{
    range *reservation = find(&reservations, address, 1);
    GT_CU_EXPECT(reservation && reservation->start == address && reservation->size == size,
                 "no reservation has the %zu bytes at 0x%llx", size, address);
    GT_CU_EXPECT(!find(&mappings, address, size), "some of the range is still mapped");
    munmap(gt_cu_pointer(address), size);
    erase(&reservations, reservation);
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_mem_address_free(CUdeviceptr address, size_t size)
{
    LOCKED(free_addresses(address, size));
}

static gt_cu_status map(CUdeviceptr address, size_t size, CUmemGenericAllocationHandle handle)
{
    gt_cu_physical *memory;
    GT_CU_TRY(gt_cu_physical_of(handle, &memory));
    GT_CU_EXPECT((address | size) % GT_CU_GRANULARITY == 0 && size <= memory->size,
                 "the range is not aligned, or is larger than the memory's %zu bytes",
                 memory->size);
    GT_CU_EXPECT(is_covered(&reservations, address, size), "the range has not been reserved");
    GT_CU_EXPECT(!find(&mappings, address, size), "some of the range is mapped already");
    if (mmap(gt_cu_pointer(address), size, PROT_NONE, MAP_SHARED | MAP_FIXED, memory->file,
             memory->offset) == MAP_FAILED)
        return CUDA_ERROR_OUT_OF_MEMORY;
    memory->mappings++;
    insert(&mappings, (range){address, size, .memory = memory});
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_mem_map(CUdeviceptr address, size_t size, size_t offset,
                           CUmemGenericAllocationHandle handle, unsigned long long flags)
{
    GT_CU_EXPECT(!flags, "its flags are not 0");
    GT_CU_REQUIRE(!offset, CUDA_ERROR_NOT_SUPPORTED, "its offset is not 0");
    LOCKED(map(address, size, handle));
}

/* Copies and kernels may cross from one mapping into the next, so the runtime is told of each run
 * of adjacent mappings that may be used, as one allocation. Its flags have a bit for each GPU
 * that may use some of it. */

/* Withdraws the runs that touch a range, and returns the range with them. */
static range withdraw_runs(CUdeviceptr address, size_t size)
{
    range whole = {address, .size = size};
    for (CUdeviceptr at = address - GT_CU_GRANULARITY; at <= address + size;
         at += GT_CU_GRANULARITY) {
        gt_sim_allocation run;
        if (!gt_sim_allocations_find(gt_cu_pointer(at), &run) ||
            !gt_sim_release(GT_SIM_MAPPED_MEMORY, run.start))
            continue;
        CUdeviceptr start = (uintptr_t)run.start, end = whole.start + whole.size;
        whole.start = start < whole.start ? start : whole.start;
        whole.size = (start + run.size > end ? start + run.size : end) - whole.start;
    }
    return whole;
}

static void publish_runs(range whole)
{
    gt_sim_allocation run = {.kind = GT_SIM_MAPPED_MEMORY};
    for (CUdeviceptr at = whole.start; at <= whole.start + whole.size;) {
        const range *mapping = at < whole.start + whole.size ? find(&mappings, at, 1) : NULL;
        if (mapping && mapping->readers) {
            run.start = run.size ? run.start : gt_cu_pointer(at);
            run.device = mapping->memory->properties.location.id;
            run.flags = (run.size ? run.flags : 0) | mapping->readers;
            run.size += mapping->size;
        } else if (run.size) {
            gt_sim_allocations_add(run);
            run.size = 0;
        }
        at = mapping ? mapping->start + mapping->size : at + GT_CU_GRANULARITY;
    }
}

static gt_cu_status check_whole_mappings(CUdeviceptr address, size_t size)
{
    GT_CU_EXPECT(is_covered(&mappings, address, size), "some of the range is not mapped");
    const range *last = find(&mappings, address + size - 1, 1);
    GT_CU_EXPECT(find(&mappings, address, 1)->start == address &&
                     last->start + last->size == address + size,
                 "the range starts or ends within a mapping");
    return CUDA_SUCCESS;
}

static gt_cu_status unmap(CUdeviceptr address, size_t size)
{
    GT_CU_TRY(check_whole_mappings(address, size));
    range whole = withdraw_runs(address, size);
    if (mmap(gt_cu_pointer(address), size, PROT_NONE, RESERVED | MAP_FIXED, -1, 0) == MAP_FAILED)
        gt_sim_fatal("out of memory");
    for (range *mapping; (mapping = find(&mappings, address, size));) {
        mapping->memory->mappings--;
        gt_cu_physical_free_if_unused(mapping->memory);
        erase(&mappings, mapping);
    }
    publish_runs(whole);
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_mem_unmap(CUdeviceptr address, size_t size)
{
    gt_sim_devices_await(GT_SIM_ALL_DEVICES);
    LOCKED(unmap(address, size));
}

static void grant(range *mapping, const CUmemAccessDesc *access, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        unsigned device = 1U << access[i].location.id;
        mapping->readers = (mapping->readers & ~device) | (access[i].flags ? device : 0);
        mapping->writers = (mapping->writers & ~device) |
                           (access[i].flags == CU_MEM_ACCESS_FLAGS_PROT_READWRITE ? device : 0);
    }
    /* Copies run on the CPU too, and must not crash on memory that kernels may only read. */
    mprotect(gt_cu_pointer(mapping->start), mapping->size,
             mapping->readers ? PROT_READ | PROT_WRITE : PROT_NONE);
}

static gt_cu_status set_access(CUdeviceptr address, size_t size, const CUmemAccessDesc *access,
                               size_t count)
{
    GT_CU_TRY(check_whole_mappings(address, size));
    range whole = withdraw_runs(address, size);
    for (CUdeviceptr at = address; at < address + size; at += find(&mappings, at, 1)->size)
        grant(find(&mappings, at, 1), access, count);
    publish_runs(whole);
    return CUDA_SUCCESS;
}

static gt_cu_status check_location(const CUmemLocation *location)
{
    GT_CU_EXPECT(location->type == CU_MEM_LOCATION_TYPE_DEVICE, "a location is not a device");
    return gt_cu_check_device("location.id", location->id);
}

gt_cu_status gt_cu_mem_set_access(CUdeviceptr address, size_t size, const CUmemAccessDesc *access,
                                  size_t count)
{
    GT_CU_EXPECT(count, "its count is 0");
    for (size_t i = 0; i < count; i++) {
        GT_CU_TRY(check_location(&access[i].location));
        GT_CU_EXPECT((unsigned)access[i].flags <= CU_MEM_ACCESS_FLAGS_PROT_READ ||
                         access[i].flags == CU_MEM_ACCESS_FLAGS_PROT_READWRITE,
                     "the flags of access %zu are %d", i, (int)access[i].flags);
    }
    LOCKED(set_access(address, size, access, count));
}

static gt_cu_status get_access(unsigned long long *flags, int device, CUdeviceptr address)
{
    const range *mapping = find(&mappings, address, 1);
    GT_CU_EXPECT(mapping, "0x%llx is not mapped", address);
    *flags = mapping->writers >> device & 1 ? CU_MEM_ACCESS_FLAGS_PROT_READWRITE
                                            : mapping->readers >> device & 1;
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_mem_get_access(unsigned long long *flags, const CUmemLocation *location,
                                  CUdeviceptr address)
{
    GT_CU_TRY(check_location(location));
    LOCKED(get_access(flags, location->id, address));
}

static gt_cu_status retain(CUmemGenericAllocationHandle *handle, CUdeviceptr address)
{
    const range *mapping = find(&mappings, address, 1);
    GT_CU_EXPECT(mapping, "0x%llx is not mapped", address);
    mapping->memory->handles++;
    *handle = (uintptr_t)mapping->memory;
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_mem_retain_allocation_handle(CUmemGenericAllocationHandle *handle, void *data)
{
    LOCKED(retain(handle, (uintptr_t)data));
}
