#include "streams.h"

#include "containers/map.h"
#include "cuda_handlers.h"
#include "runtime/allocations.h"
#include "runtime/observer.h"
#include "runtime/stream_state.h"
#include "runtime/streams.h"

#include <unistd.h>

enum { POLL_MICROSECONDS = 200 };

typedef struct {
    void *address;
    uint64_t value;
    size_t size;
    unsigned comparison;
} word;

/* The last write that was submitted to an address. A wait that it ends comes after it, which the
 * check of streams cannot tell from the memory. */
typedef struct {
    uint64_t value;
    gt_sim_vclock after;
} last_write;

static gt_ptx_pool pool;
static gt_ptx_map last_writes;

static last_write *last_write_to(CUdeviceptr address)
{
    gt_sim_lock();
    last_write *last = gt_ptx_map_find(&last_writes, gt_ptx_number_key(address));
    if (!last)
        gt_ptx_map_set(&last_writes, &pool, gt_ptx_number_key(address),
                       last = GT_PTX_NEW(&pool, last_write, 1));
    gt_sim_unlock();
    return last;
}

static gt_cu_status check_word(CUstream stream, CUdeviceptr address, size_t size)
{
    gt_sim_allocation found;
    GT_CU_EXPECT(address % size == 0 && gt_sim_allocations_find(gt_cu_pointer(address), &found) &&
                     address + size <= (uintptr_t)found.start + found.size,
                 "0x%llx is not aligned, or is not in memory that the GPU can use", address);
    if (gt_sim_stream_is_capturing(stream))
        gt_cu_lacks("capturing a stream's memory operations");
    return CUDA_SUCCESS;
}

static void store(const void *data)
{
    const word *w = data;
    if (w->size == sizeof(uint32_t))
        __atomic_store_n((uint32_t *)w->address, (uint32_t)w->value, __ATOMIC_RELEASE);
    else
        __atomic_store_n((uint64_t *)w->address, w->value, __ATOMIC_RELEASE);
    if (gt_sim_checks)
        gt_sim_checks->wrote(w->address, NULL, w->size);
}

gt_cu_status gt_cu_write_value(CUstream stream, CUdeviceptr address, uint64_t value, size_t size,
                               unsigned flags)
{
    GT_CU_EXPECT(flags <= CU_STREAM_WRITE_VALUE_NO_MEMORY_BARRIER, "its flags are 0x%x", flags);
    GT_CU_TRY(check_word(stream, address, size));
    word written = {gt_cu_pointer(address), value, .size = size};
    GT_CU_TRY(
        gt_sim_submit(stream, (gt_sim_work){GT_SIM_RUNTIME_WORK,
                                            .call = {store, &written, .size = sizeof written}}));
    last_write *last = last_write_to(address);
    last->value = value;
    gt_sim_stream_order_record(gt_sim_stream_order_of(stream), &last->after);
    return CUDA_SUCCESS;
}

static bool ends_wait(const word *w, uint64_t value)
{
    unsigned spare_bits = (unsigned)(sizeof value - w->size) * CHAR_BIT;
    uint64_t found = value << spare_bits, wanted = w->value << spare_bits;
    switch (w->comparison) {
    case CU_STREAM_WAIT_VALUE_GEQ:
        return (int64_t)(found - wanted) >= 0;
    case CU_STREAM_WAIT_VALUE_EQ:
        return found == wanted;
    case CU_STREAM_WAIT_VALUE_AND:
        return found & wanted;
    default:
        return ~(found | wanted) >> spare_bits;
    }
}

static uint64_t load(const word *w)
{
    return w->size == sizeof(uint32_t) ? __atomic_load_n((uint32_t *)w->address, __ATOMIC_ACQUIRE)
                                       : __atomic_load_n((uint64_t *)w->address, __ATOMIC_ACQUIRE);
}

static void poll_word(const void *data)
{
    while (!ends_wait(data, load(data)) && !gt_sim_sticky_error())
        usleep(POLL_MICROSECONDS);
}

static void poll_for_any_writer(const void *data)
{
    poll_word(data);
    gt_sim_vclock all = gt_sim_devices_pending(GT_SIM_ALL_DEVICES);
    gt_sim_queue_take_as_done(&all);
    gt_sim_vclock_clear(&all);
}

gt_cu_status gt_cu_wait_value(CUstream stream, CUdeviceptr address, uint64_t value, size_t size,
                              unsigned flags)
{
    GT_CU_REQUIRE(!(flags & CU_STREAM_WAIT_VALUE_FLUSH), CUDA_ERROR_NOT_SUPPORTED,
                  "this GPU cannot flush remote writes");
    GT_CU_EXPECT(flags <= CU_STREAM_WAIT_VALUE_NOR, "its flags are 0x%x", flags);
    GT_CU_TRY(check_word(stream, address, size));
    word wanted = {gt_cu_pointer(address), value, size, flags};
    last_write *last = last_write_to(address);
    bool is_written = ends_wait(&wanted, last->value);
    if (is_written)
        gt_sim_stream_order_wait(gt_sim_stream_order_of(stream), &last->after);
    return (gt_cu_status)gt_sim_submit(
        stream,
        (gt_sim_work){GT_SIM_HOST_WORK, .call = {is_written ? poll_word : poll_for_any_writer,
                                                 &wanted, .size = sizeof wanted}});
}

static gt_cu_status submit(CUstream stream, const CUstreamBatchMemOpParams *operation)
{
    const struct CUstreamMemOpWaitValueParams_st *wait = &operation->waitValue;
    const struct CUstreamMemOpWriteValueParams_st *write = &operation->writeValue;
    switch (operation->operation) {
    case CU_STREAM_MEM_OP_WAIT_VALUE_32:
        return gt_cu_wait_value(stream, wait->address, wait->value, 4, wait->flags);
    case CU_STREAM_MEM_OP_WAIT_VALUE_64:
        return gt_cu_wait_value(stream, wait->address, wait->value64, 8, wait->flags);
    case CU_STREAM_MEM_OP_WRITE_VALUE_32:
        return gt_cu_write_value(stream, write->address, write->value, 4, write->flags);
    case CU_STREAM_MEM_OP_WRITE_VALUE_64:
        return gt_cu_write_value(stream, write->address, write->value64, 8, write->flags);
    case CU_STREAM_MEM_OP_BARRIER:
        return CUDA_SUCCESS;
    case CU_STREAM_MEM_OP_FLUSH_REMOTE_WRITES:
        return CUDA_ERROR_NOT_SUPPORTED;
    }
    return CUDA_ERROR_INVALID_VALUE;
}

gt_cu_status gt_cu_stream_batch_mem_op(CUstream stream, unsigned int count,
                                       CUstreamBatchMemOpParams *operations, unsigned int flags)
{
    enum { MAX_OPERATIONS = 255 };
    GT_CU_EXPECT(!flags && count <= MAX_OPERATIONS, "its flags or its count are not valid");
    for (unsigned i = 0; i < count; i++)
        GT_CU_TRY(submit(stream, &operations[i]));
    return CUDA_SUCCESS;
}
