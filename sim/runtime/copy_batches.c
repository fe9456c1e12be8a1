/* Batched copies. They are made one after another, which is one of the orders that a GPU may
 * choose, and only if all of them are valid. */
#include "arrays.h"
#include "copies.h"
#include "stream_state.h"

#define ENTER_BATCH(stream, arguments_are_valid)                                                   \
    do {                                                                                           \
        GT_SIM_ENTER_STREAM(stream, arguments_are_valid);                                          \
        GT_SIM_REQUIRE(!gt_sim_stream_is_legacy(stream), cudaErrorInvalidValue);                   \
    } while (0)

static bool is_order(enum cudaMemcpySrcAccessOrder order)
{
    return order >= cudaMemcpySrcAccessOrderStream && order <= cudaMemcpySrcAccessOrderAny;
}

cudaError_t cudaMemcpyBatchAsync(void *const *targets, const void *const *sources,
                                 const size_t *sizes, size_t count,
                                 struct cudaMemcpyAttributes *attributes, size_t *firsts,
                                 size_t attribute_count, cudaStream_t stream)
{
    gt_sim_work work;
    ENTER_BATCH(stream, targets && sources && sizes && attributes && firsts && attribute_count);
    for (size_t i = 0; i < attribute_count; i++)
        GT_SIM_REQUIRE(is_order(attributes[i].srcAccessOrder) && firsts[i] < count &&
                           (i ? firsts[i] > firsts[i - 1] : !firsts[i]),
                       cudaErrorInvalidValue);
    for (size_t i = 0; i < count; i++)
        GT_SIM_TRY(gt_sim_copy_1d(targets[i], sources[i], sizes[i], cudaMemcpyDefault, &work));
    for (size_t i = 0; i < count; i++)
        GT_SIM_TRY(cudaMemcpyAsync(targets[i], sources[i], sizes[i], cudaMemcpyDefault, stream));
    return cudaSuccess;
}

static size_t element_size(const struct cudaMemcpy3DOperand *end)
{
    bool is_array =
        end->type == cudaMemcpyOperandTypeArray && gt_sim_array_is_open(end->op.array.array);
    return is_array ? gt_sim_format_size(&end->op.array.array->format) : 1;
}

static void describe(const struct cudaMemcpy3DOperand *end, struct cudaExtent extent, size_t unit,
                     cudaArray_t *array, struct cudaPos *at, struct cudaPitchedPtr *pointer)
{
    if (end->type == cudaMemcpyOperandTypeArray) {
        struct cudaOffset3D offset = end->op.array.offset;
        *array = end->op.array.array;
        *at = (struct cudaPos){offset.x, offset.y, offset.z};
    } else if (end->type == cudaMemcpyOperandTypePointer) {
        size_t row = end->op.ptr.rowLength ? end->op.ptr.rowLength : extent.width;
        size_t rows = end->op.ptr.layerHeight ? end->op.ptr.layerHeight : extent.height;
        *pointer = (struct cudaPitchedPtr){end->op.ptr.ptr, row * unit, row, rows};
    }
}

static struct cudaMemcpy3DParms parameters_of(const struct cudaMemcpy3DBatchOp *copy)
{
    struct cudaMemcpy3DParms p = {.extent = copy->extent, .kind = cudaMemcpyDefault};
    size_t from = element_size(&copy->src), to = element_size(&copy->dst);
    describe(&copy->src, p.extent, to, &p.srcArray, &p.srcPos, &p.srcPtr);
    describe(&copy->dst, p.extent, from, &p.dstArray, &p.dstPos, &p.dstPtr);
    return p;
}

cudaError_t cudaMemcpy3DBatchAsync(size_t count, struct cudaMemcpy3DBatchOp *copies,
                                   unsigned long long flags, cudaStream_t stream)
{
    gt_sim_work work;
    ENTER_BATCH(stream, copies && count && !flags);
    for (size_t i = 0; i < count; i++) {
        struct cudaMemcpy3DParms parameters = parameters_of(&copies[i]);
        GT_SIM_REQUIRE(is_order(copies[i].srcAccessOrder), cudaErrorInvalidValue);
        GT_SIM_TRY(gt_sim_copy_3d(&parameters, &work));
    }
    for (size_t i = 0; i < count; i++) {
        struct cudaMemcpy3DParms parameters = parameters_of(&copies[i]);
        GT_SIM_TRY(cudaMemcpy3DAsync(&parameters, stream));
    }
    return cudaSuccess;
}
