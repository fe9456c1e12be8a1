#include "physical_memory.h"

#include "cuda_handlers.h"
#include "runtime/allocations.h"
#include "runtime/handles.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static gt_sim_handle_kind physical_kind = {.size = sizeof(gt_cu_physical)};

/* What cannot be exported shares one file, since a process may have only so many. */
static struct {
    int file;
    pid_t owner; /* a forked child must not write to its parent's */
    off_t size;
} common;

static bool is_exportable(const CUmemAllocationProp *properties)
{
    return properties->requestedHandleTypes != CU_MEM_HANDLE_TYPE_NONE;
}

gt_cu_status gt_cu_physical_of(CUmemGenericAllocationHandle handle, gt_cu_physical **memory)
{
    *memory = gt_cu_pointer(handle);
    GT_CU_EXPECT(gt_sim_handle_is_open(&physical_kind, *memory) && (*memory)->handles,
                 "0x%llx is not a handle of memory, or has been released", handle);
    return CUDA_SUCCESS;
}

void gt_cu_physical_free_if_unused(gt_cu_physical *memory)
{
    if (memory->handles || memory->mappings)
        return;
    if (is_exportable(&memory->properties))
        close(memory->file);
    else if (memory->file == common.file && common.owner == getpid())
        fallocate(memory->file, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, memory->offset,
                  (off_t)memory->size);
    if (!memory->is_imported)
        gt_sim_allocations_refund(memory->properties.location.id, memory->size);
    gt_sim_handle_close(&physical_kind, memory);
}

static gt_cu_status check_properties(const CUmemAllocationProp *properties)
{
    GT_CU_EXPECT(properties->type == CU_MEM_ALLOCATION_TYPE_PINNED &&
                     properties->location.type != CU_MEM_LOCATION_TYPE_INVALID,
                 "the type or the location of the memory is not valid");
    GT_CU_REQUIRE(properties->location.type == CU_MEM_LOCATION_TYPE_DEVICE &&
                      properties->requestedHandleTypes <= CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR,
                  CUDA_ERROR_NOT_SUPPORTED, "this GPU lacks that location or type of handle");
    return gt_cu_check_device("location.id", properties->location.id);
}

gt_cu_status gt_cu_mem_get_allocation_granularity(size_t *size,
                                                  const CUmemAllocationProp *properties,
                                                  CUmemAllocationGranularity_flags option)
{
    GT_CU_EXPECT((unsigned)option <= CU_MEM_ALLOC_GRANULARITY_RECOMMENDED, "option is %d", option);
    GT_CU_TRY(check_properties(properties));
    *size = GT_CU_GRANULARITY;
    return CUDA_SUCCESS;
}

static bool take_storage(gt_cu_physical *memory)
{
    if (is_exportable(&memory->properties)) {
        memory->file = memfd_create("gputest-sim", MFD_CLOEXEC);
    } else {
        if (common.owner != getpid() || common.file < 0)
            common.file = memfd_create("gputest-sim", MFD_CLOEXEC);
        common.owner = getpid();
        memory->file = common.file;
        memory->offset = common.size;
        common.size += (off_t)memory->size;
    }
    return memory->file >= 0 && ftruncate(memory->file, memory->offset + (off_t)memory->size) == 0;
}

gt_cu_status gt_cu_mem_create(CUmemGenericAllocationHandle *handle, size_t size,
                              const CUmemAllocationProp *properties, unsigned long long flags)
{
    GT_CU_EXPECT(!flags, "its flags are not 0");
    GT_CU_EXPECT(size && size % GT_CU_GRANULARITY == 0,
                 "its size of %zu is not a multiple of the granularity, %d", size,
                 GT_CU_GRANULARITY);
    GT_CU_TRY(check_properties(properties));
    gt_cu_use_device(properties->location.id);
    if (!gt_sim_allocations_charge(size))
        return CUDA_ERROR_OUT_OF_MEMORY;
    gt_sim_lock();
    gt_cu_physical *memory = gt_sim_handle_open(&physical_kind);
    *memory = (gt_cu_physical){.size = size, .properties = *properties};
    bool ok = take_storage(memory);
    memory->handles = ok;
    gt_cu_physical_free_if_unused(memory);
    gt_sim_unlock();
    *handle = ok ? (uintptr_t)memory : 0;
    return ok ? CUDA_SUCCESS : CUDA_ERROR_OUT_OF_MEMORY;
}

gt_cu_status gt_cu_mem_release(CUmemGenericAllocationHandle handle)
{
    gt_cu_physical *memory;
    GT_CU_TRY(gt_cu_physical_of(handle, &memory));
    gt_sim_lock();
    memory->handles--;
    gt_cu_physical_free_if_unused(memory);
    gt_sim_unlock();
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_mem_get_allocation_properties_from_handle(CUmemAllocationProp *properties,
                                                             CUmemGenericAllocationHandle handle)
{
    gt_cu_physical *memory;
    GT_CU_TRY(gt_cu_physical_of(handle, &memory));
    *properties = memory->properties;
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_mem_export_to_shareable_handle(void *shareable,
                                                  CUmemGenericAllocationHandle handle,
                                                  CUmemAllocationHandleType type,
                                                  unsigned long long flags)
{
    gt_cu_physical *memory;
    GT_CU_TRY(gt_cu_physical_of(handle, &memory));
    GT_CU_EXPECT(!flags && type && type == memory->properties.requestedHandleTypes,
                 "the memory was not created for that type of handle");
    *(int *)shareable = dup(memory->file);
    return *(int *)shareable < 0 ? CUDA_ERROR_OPERATING_SYSTEM : CUDA_SUCCESS;
}

gt_cu_status gt_cu_mem_import_from_shareable_handle(CUmemGenericAllocationHandle *handle,
                                                    void *shareable, CUmemAllocationHandleType type)
{
    struct stat status;
    int file = (int)(intptr_t)shareable;
    GT_CU_REQUIRE(type == CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR, CUDA_ERROR_NOT_SUPPORTED,
                  "this GPU lacks that type of handle");
    GT_CU_EXPECT(fstat(file, &status) == 0 && !status.st_nlink && status.st_size &&
                     status.st_size % GT_CU_GRANULARITY == 0,
                 "file descriptor %d is not of exported memory", file);
    file = fcntl(file, F_DUPFD_CLOEXEC, 0);
    if (file < 0)
        return CUDA_ERROR_OPERATING_SYSTEM;
    gt_cu_physical *memory = gt_sim_handle_open(&physical_kind);
    CUmemAllocationProp properties = {
        CU_MEM_ALLOCATION_TYPE_PINNED, type,
        .location = {CU_MEM_LOCATION_TYPE_DEVICE, gt_sim_current_device()}};
    *memory = (gt_cu_physical){file, 0, (size_t)status.st_size, properties, true, .handles = 1};
    *handle = (uintptr_t)memory;
    return CUDA_SUCCESS;
}
