#include "copies.h"

#include "allocations.h"
#include "arrays.h"
#include "observer.h"
#include "stream_state.h"
#include "streams.h"

enum { MAX_PITCH = INT_MAX }; /* cudaDeviceProp.memPitch */

/* Passed as the stream by the calls without "Async" in their names. */
#define SYNCHRONOUS ((cudaStream_t)&synchronous_marker)
static max_align_t synchronous_marker;

static bool is_empty(struct cudaExtent extent)
{
    return !extent.width || !extent.height || !extent.depth;
}

/* The box must lie in one allocation or, if that is allowed, in pageable memory. */
static cudaError_t check_within(const char *role, gt_sim_box box, struct cudaExtent extent,
                                bool on_device)
{
    size_t rows, slices, size;
    GT_SIM_EXPECT(box.start, cudaErrorInvalidValue, "its %s is NULL", role);
    GT_SIM_REQUIRE(!__builtin_mul_overflow(extent.height - 1, box.pitch, &rows) &&
                       !__builtin_mul_overflow(extent.depth - 1, box.slice_pitch, &slices) &&
                       !__builtin_add_overflow(rows, slices, &size) &&
                       !__builtin_add_overflow(size, extent.width, &size),
                   cudaErrorInvalidValue);
    gt_sim_allocation found;
    if (!gt_sim_allocations_find(box.start, &found)) {
        if (gt_sim_in_kernel())
            return cudaSuccess;
        bool is_freed =
            gt_sim_checks &&
            gt_sim_checks->operand(&(gt_sim_operand_use){GT_SIM_COPIES, .start = box.start});
        GT_SIM_ANSWER(!is_freed, cudaErrorInvalidValue);
        GT_SIM_EXPECT(!on_device, cudaErrorInvalidValue, "its %s is not in device memory", role);
        return cudaSuccess;
    }
    size_t room = (size_t)(found.start + found.size - box.start);
    GT_SIM_EXPECT(size <= room, cudaErrorInvalidValue,
                  "it needs %zu bytes at its %s, but that allocation ends after %zu", size, role,
                  room);
    return cudaSuccess;
}

static cudaError_t make_copy(gt_sim_copy copy, enum cudaMemcpyKind kind, gt_sim_work *work)
{
    GT_SIM_ENTER(true);
    GT_SIM_REQUIRE((unsigned)kind <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection);
    *work = (gt_sim_work){GT_SIM_COPY_WORK, .copy = {.extent = {0}}};
    if (is_empty(copy.extent))
        return cudaSuccess;
    GT_SIM_REQUIRE(copy.extent.width <= copy.to.pitch && copy.extent.width <= copy.from.pitch,
                   cudaErrorInvalidPitchValue);
    /* A 1D copy has its size as its pitch, and no such limit. */
    GT_SIM_REQUIRE((copy.extent.height == 1 && copy.extent.depth == 1) ||
                       (copy.to.pitch <= MAX_PITCH && copy.from.pitch <= MAX_PITCH),
                   cudaErrorInvalidPitchValue);
    bool to_device = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
    bool from_device = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
    GT_SIM_TRY(check_within("target", copy.to, copy.extent, to_device));
    GT_SIM_TRY(check_within("source", copy.from, copy.extent, from_device));
    work->copy = copy;
    work->copy.kind = kind;
    return cudaSuccess;
}

typedef enum { PAGEABLE, PINNED, MANAGED, ON_DEVICE } residence;

/* `*devices` gets the bit of the GPU that holds the memory, if one does. */
static residence residence_of(gt_sim_box box, unsigned *devices)
{
    gt_sim_allocation found;
    if (!gt_sim_allocations_find(box.start, &found))
        return PAGEABLE;
    if (found.kind == GT_SIM_PINNED_MEMORY || found.kind == GT_SIM_REGISTERED_MEMORY)
        return PINNED;
    if (gt_sim_is_shared_with_host(found.kind))
        return MANAGED;
    *devices |=
        1U << (found.kind == GT_SIM_DEVICE_VARIABLE ? gt_sim_current_device() : found.device);
    return ON_DEVICE;
}

/* A call's name does not say whether it blocks. This follows the section "API synchronization
 * behavior" of CUDA's manual and, where that says "might", what the driver does. */
static cudaError_t submit_on_host(cudaStream_t stream, bool is_synchronous, gt_sim_work work)
{
    unsigned devices = 0;
    residence to = residence_of(work.copy.to, &devices),
              from = residence_of(work.copy.from, &devices);
    bool blocks = is_synchronous ? to != ON_DEVICE || from == PINNED || from == MANAGED
                                 : to == PAGEABLE || (to == PINNED && from <= PINNED);
    /* In a default stream, a copy between two GPUs runs alone on both. */
    bool runs_alone = devices & (devices - 1) &&
                      (is_synchronous || gt_sim_stream_is_legacy(gt_sim_stream_resolve(stream)));
    work.copy.is_staged = from == PAGEABLE && !blocks;
    if (is_synchronous && work.copy.is_staged) {
        GT_SIM_TRY(gt_sim_capture_check_stream(stream));
        GT_SIM_TRY(gt_sim_stream_await(stream));
    }
    GT_SIM_TRY(gt_sim_submit_alone(stream, work,
                                   runs_alone ? devices | 1U << gt_sim_stream_device(stream) : 0));
    cudaError_t fault = blocks ? gt_sim_stream_await(stream) : cudaSuccess;
    return is_synchronous ? gt_sim_fail(fault) : cudaSuccess;
}

static cudaError_t submit(cudaStream_t stream, gt_sim_work work)
{
    bool is_synchronous = stream == SYNCHRONOUS;
    if (is_synchronous) {
        stream = NULL;
        GT_SIM_TRY(gt_sim_synchronize());
    }
    GT_SIM_TRY(gt_sim_stream_check(stream));
    if (gt_sim_in_kernel() || gt_sim_stream_is_capturing(stream) || is_empty(work.copy.extent))
        return gt_sim_submit(stream, work);
    return submit_on_host(stream, is_synchronous, work);
}

static cudaError_t submit_copy(gt_sim_copy copy, enum cudaMemcpyKind kind, cudaStream_t stream)
{
    gt_sim_work work;
    GT_SIM_TRY(make_copy(copy, kind, &work));
    return submit(stream, work);
}

static gt_sim_box rows_at(const void *start, size_t pitch)
{
    return (gt_sim_box){(char *)start, .pitch = pitch};
}

cudaError_t gt_sim_copy_1d(void *to, const void *from, size_t size, enum cudaMemcpyKind kind,
                           gt_sim_work *work)
{
    return make_copy((gt_sim_copy){rows_at(to, size), rows_at(from, size), .extent = {size, 1, 1}},
                     kind, work);
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t toPitch, const void *from, size_t fromPitch,
                              size_t width, size_t height, enum cudaMemcpyKind kind,
                              cudaStream_t stream)
{
    return submit_copy(
        (gt_sim_copy){rows_at(to, toPitch), rows_at(from, fromPitch), .extent = {width, height, 1}},
        kind, stream);
}

cudaError_t cudaMemcpy2D(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width,
                         size_t height, enum cudaMemcpyKind kind)
{
    return cudaMemcpy2DAsync(to, toPitch, from, fromPitch, width, height, kind, SYNCHRONOUS);
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, enum cudaMemcpyKind kind,
                            cudaStream_t stream)
{
    return cudaMemcpy2DAsync(to, size, from, size, size, 1, kind, stream);
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t size, enum cudaMemcpyKind kind)
{
    return cudaMemcpyAsync(to, from, size, kind, SYNCHRONOUS);
}

cudaError_t cudaMemcpyPeerAsync(void *to, int toDevice, const void *from, int fromDevice,
                                size_t size, cudaStream_t stream)
{
    GT_SIM_ENTER(true);
    GT_SIM_REQUIRE(gt_sim_is_device(toDevice) && gt_sim_is_device(fromDevice),
                   cudaErrorInvalidDevice);
    return cudaMemcpyAsync(to, from, size, cudaMemcpyDeviceToDevice, stream);
}

cudaError_t cudaMemcpyPeer(void *to, int toDevice, const void *from, int fromDevice, size_t size)
{
    return cudaMemcpyPeerAsync(to, toDevice, from, fromDevice, size, SYNCHRONOUS);
}

/* The part of `whole` that starts at `at`, whose x is in bytes. */
static cudaError_t part_of(gt_sim_box whole, struct cudaPos at, struct cudaExtent extent,
                           gt_sim_box *part)
{
    bool fits_across = at.x <= whole.pitch && extent.width <= whole.pitch - at.x;
    bool fits_down = extent.depth <= 1 || (at.y + extent.height) * whole.pitch <= whole.slice_pitch;
    GT_SIM_REQUIRE(whole.start && fits_across && fits_down, cudaErrorInvalidValue);
    *part = whole;
    part->start += at.z * whole.slice_pitch + at.y * whole.pitch + at.x;
    return cudaSuccess;
}

/* A size of 0 marks a dimension that the array lacks. */
static bool fits(size_t start, size_t count, size_t size)
{
    size = size ? size : 1;
    return start <= size && count <= size - start;
}

static cudaError_t array_region(cudaArray_const_t array, struct cudaPos at,
                                struct cudaExtent extent, gt_sim_box *part)
{
    GT_SIM_REQUIRE(fits(at.y, extent.height, array->extent.height) &&
                       fits(at.z, extent.depth, array->extent.depth),
                   cudaErrorInvalidValue);
    return part_of(array->box, at, extent, part);
}

static gt_sim_box box_of(struct cudaPitchedPtr pointer)
{
    return (gt_sim_box){pointer.ptr, pointer.pitch, .slice_pitch = pointer.pitch * pointer.ysize};
}

/* One end of a 3D copy is an array, where x counts elements, or memory, where it counts bytes. */
static cudaError_t end_of_copy(cudaArray_const_t array, struct cudaPitchedPtr pointer,
                               struct cudaPos at, struct cudaExtent extent, gt_sim_box *part)
{
    GT_SIM_REQUIRE(!array != !pointer.ptr, cudaErrorInvalidValue);
    if (!array)
        return part_of(box_of(pointer), at, extent, part);
    at.x *= gt_sim_format_size(&array->format);
    return array_region(array, at, extent, part);
}

cudaError_t gt_sim_copy_3d(const struct cudaMemcpy3DParms *params, gt_sim_work *work)
{
    GT_SIM_ENTER(params);
    GT_SIM_REQUIRE(!params->srcArray || gt_sim_array_is_open(params->srcArray),
                   cudaErrorInvalidResourceHandle);
    GT_SIM_REQUIRE(!params->dstArray || gt_sim_array_is_open(params->dstArray),
                   cudaErrorInvalidResourceHandle);
    cudaArray_const_t array = params->srcArray ? params->srcArray : params->dstArray;
    GT_SIM_REQUIRE(!params->dstArray || gt_sim_format_size(&array->format) ==
                                            gt_sim_format_size(&params->dstArray->format),
                   cudaErrorInvalidValue);
    gt_sim_copy copy = {.extent = params->extent};
    if (array)
        copy.extent.width *= gt_sim_format_size(&array->format);
    GT_SIM_TRY(
        end_of_copy(params->dstArray, params->dstPtr, params->dstPos, copy.extent, &copy.to));
    GT_SIM_TRY(
        end_of_copy(params->srcArray, params->srcPtr, params->srcPos, copy.extent, &copy.from));
    return make_copy(copy, params->kind, work);
}

cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *copy, cudaStream_t stream)
{
    gt_sim_work work;
    GT_SIM_TRY(gt_sim_copy_3d(copy, &work));
    return submit(stream, work);
}

cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *copy)
{
    return cudaMemcpy3DAsync(copy, SYNCHRONOUS);
}

cudaError_t cudaMemcpy3DPeerAsync(const struct cudaMemcpy3DPeerParms *copy, cudaStream_t stream)
{
    GT_SIM_ENTER(copy);
    GT_SIM_REQUIRE(gt_sim_is_device(copy->srcDevice) && gt_sim_is_device(copy->dstDevice),
                   cudaErrorInvalidDevice);
    return cudaMemcpy3DAsync(&(struct cudaMemcpy3DParms){copy->srcArray, copy->srcPos, copy->srcPtr,
                                                         copy->dstArray, copy->dstPos, copy->dstPtr,
                                                         copy->extent, cudaMemcpyDeviceToDevice},
                             stream);
}

cudaError_t cudaMemcpy3DPeer(const struct cudaMemcpy3DPeerParms *copy)
{
    return cudaMemcpy3DPeerAsync(copy, SYNCHRONOUS);
}

static cudaError_t part_of_array(cudaArray_const_t array, size_t x, size_t y,
                                 struct cudaExtent extent, gt_sim_box *part)
{
    GT_SIM_ENTER(true);
    GT_SIM_REQUIRE(gt_sim_array_is_open(array), cudaErrorInvalidResourceHandle);
    return array_region(array, (struct cudaPos){x, y, 0}, extent, part);
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from,
                                     size_t pitch, size_t width, size_t height,
                                     enum cudaMemcpyKind kind, cudaStream_t stream)
{
    gt_sim_copy copy = {.from = rows_at(from, pitch), .extent = {width, height, 1}};
    GT_SIM_TRY(part_of_array(to, x, y, copy.extent, &copy.to));
    return submit_copy(copy, kind, stream);
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch,
                                size_t width, size_t height, enum cudaMemcpyKind kind)
{
    return cudaMemcpy2DToArrayAsync(to, x, y, from, pitch, width, height, kind, SYNCHRONOUS);
}

cudaError_t cudaMemcpy2DFromArrayAsync(void *to, size_t pitch, cudaArray_const_t from, size_t x,
                                       size_t y, size_t width, size_t height,
                                       enum cudaMemcpyKind kind, cudaStream_t stream)
{
    gt_sim_copy copy = {.to = rows_at(to, pitch), .extent = {width, height, 1}};
    GT_SIM_TRY(part_of_array(from, x, y, copy.extent, &copy.from));
    return submit_copy(copy, kind, stream);
}

cudaError_t cudaMemcpy2DFromArray(void *to, size_t pitch, cudaArray_const_t from, size_t x,
                                  size_t y, size_t width, size_t height, enum cudaMemcpyKind kind)
{
    return cudaMemcpy2DFromArrayAsync(to, pitch, from, x, y, width, height, kind, SYNCHRONOUS);
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from,
                                     size_t fromX, size_t fromY, size_t width, size_t height,
                                     enum cudaMemcpyKind kind)
{
    gt_sim_copy copy = {.extent = {width, height, 1}};
    GT_SIM_TRY(part_of_array(to, toX, toY, copy.extent, &copy.to));
    GT_SIM_TRY(part_of_array(from, fromX, fromY, copy.extent, &copy.from));
    return submit_copy(copy, kind, SYNCHRONOUS);
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from,
                                   size_t size, enum cudaMemcpyKind kind, cudaStream_t stream)
{
    gt_sim_box part;
    GT_SIM_TRY(part_of_array(to, x, y, (struct cudaExtent){0}, &part));
    return cudaMemcpyAsync(part.start, from, size, kind, stream);
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t size,
                              enum cudaMemcpyKind kind)
{
    return cudaMemcpyToArrayAsync(to, x, y, from, size, kind, SYNCHRONOUS);
}

cudaError_t cudaMemcpyFromArray(void *to, cudaArray_const_t from, size_t x, size_t y, size_t size,
                                enum cudaMemcpyKind kind)
{
    gt_sim_box part;
    GT_SIM_TRY(part_of_array(from, x, y, (struct cudaExtent){0}, &part));
    return cudaMemcpy(to, part.start, size, kind);
}

static cudaError_t make_fill(gt_sim_fill fill, gt_sim_work *work)
{
    GT_SIM_ENTER(is_empty(fill.extent) || fill.extent.height == 1 ||
                 fill.extent.width <= fill.to.pitch);
    if (is_empty(fill.extent))
        fill.extent = (struct cudaExtent){0};
    else
        GT_SIM_TRY(check_within("target", fill.to, fill.extent, true));
    *work = (gt_sim_work){GT_SIM_FILL_WORK, .fill = fill};
    return cudaSuccess;
}

cudaError_t gt_sim_fill_2d(const struct cudaMemsetParams *params, gt_sim_work *work)
{
    GT_SIM_ENTER(params && (params->elementSize == 1 || params->elementSize == 2 ||
                            params->elementSize == 4));
    GT_SIM_REQUIRE((uintptr_t)params->dst % params->elementSize == 0, cudaErrorInvalidValue);
    struct cudaExtent extent = {params->width * params->elementSize, params->height, 1};
    return make_fill((gt_sim_fill){rows_at(params->dst, params->pitch), extent, params->value,
                                   params->elementSize},
                     work);
}

cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr to, int value, struct cudaExtent extent,
                              cudaStream_t stream)
{
    gt_sim_work work;
    GT_SIM_TRY(make_fill((gt_sim_fill){box_of(to), extent, (unsigned char)value, 1}, &work));
    if (stream != SYNCHRONOUS)
        return gt_sim_submit(stream, work);
    /* Even this blocks only if the host can read the result. */
    unsigned devices = 0;
    GT_SIM_TRY(gt_sim_submit(NULL, work));
    bool blocks = !is_empty(extent) && residence_of(work.fill.to, &devices) != ON_DEVICE;
    return blocks ? gt_sim_fail(gt_sim_stream_await(NULL)) : cudaSuccess;
}

cudaError_t cudaMemset3D(struct cudaPitchedPtr to, int value, struct cudaExtent extent)
{
    return cudaMemset3DAsync(to, value, extent, SYNCHRONOUS);
}

cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream)
{
    return cudaMemset3DAsync((struct cudaPitchedPtr){to, pitch, width, height}, value,
                             (struct cudaExtent){width, height, 1}, stream);
}

cudaError_t cudaMemset2D(void *to, size_t pitch, int value, size_t width, size_t height)
{
    return cudaMemset2DAsync(to, pitch, value, width, height, SYNCHRONOUS);
}

cudaError_t cudaMemsetAsync(void *to, int value, size_t size, cudaStream_t stream)
{
    return cudaMemset2DAsync(to, size, value, size, 1, stream);
}

cudaError_t cudaMemset(void *to, int value, size_t size)
{
    return cudaMemsetAsync(to, value, size, SYNCHRONOUS);
}
