#include "tensor_map.h"

#include "refusals.h"

#include <string.h>

#define MARK UINT64_C(0x70616d74670a5447)

enum { MAP_ALIGNMENT = 64, PIECE = 16, MOST_IN_BOX = 256, MOST_PIXELS = 1024, LONGEST_STEP = 8 };
enum { INTERLEAVE_32B = 2, SWIZZLE_32B = 1, SWIZZLE_128B = 3, LARGEST_PROMOTION = 3 };

_Static_assert(sizeof(gt_sim_tensor_map) <= GT_SIM_TENSOR_MAP_SIZE && !(MARK >> 21 & 1), "");

unsigned gt_sim_tensor_element_size(const gt_sim_tensor_map *map)
{
#define X(constant, size, ...) size,
    static const uint8_t sizes[] = {GT_SIM_TENSOR_TYPES(X)};
#undef X
    return sizes[map->type];
}

static const char *flaw_of_kind(const gt_sim_tensor_map *map)
{
    if (map->mark != MARK)
        return "this is no tensor map that cuTensorMapEncode has written";
    if (map->type >= GT_SIM_TENSOR_TYPE_COUNT)
        return "the data type is none that sm_90 has";
    if (map->interleave > INTERLEAVE_32B || map->swizzle > SWIZZLE_128B || map->fills_with_nan > 1)
        return "the interleave, the swizzle or the fill is none that sm_90 has";
    if (map->rank < (map->interleave || map->is_im2col ? 3 : 1) ||
        map->rank > GT_SIM_MAX_TENSOR_RANK)
        return "the rank must be from 1 to 5, and at least 3 with an interleave or im2col";
    if (map->interleave == INTERLEAVE_32B && map->swizzle != SWIZZLE_32B)
        return "an interleave of 32 bytes needs a swizzle of 32 bytes";
    if (map->fills_with_nan && map->type < GT_SIM_TENSOR_FLOAT16)
        return "only floating-point types can be filled with NaN";
    return NULL;
}

static const char *flaw_of_axis(const gt_sim_tensor_map *map, unsigned axis, unsigned alignment)
{
    if (axis && (map->strides[axis - 1] % alignment || map->strides[axis - 1] >> 40))
        return "a stride must be a multiple of 16 bytes (32 with that interleave), and below 2^40";
    if (!map->steps[axis] || map->steps[axis] > LONGEST_STEP)
        return "an element stride must be from 1 to 8";
    if (map->is_im2col && axis)
        return map->box[1] && map->box[1] <= MOST_PIXELS
                   ? NULL
                   : "a column must have from 1 to 1024 pixels";
    if (!map->box[axis] || map->box[axis] > MOST_IN_BOX)
        return "each dimension of the box must be from 1 to 256";
    return NULL;
}

const char *gt_sim_tensor_map_flaw(const gt_sim_tensor_map *map)
{
    const char *flaw = flaw_of_kind(map);
    unsigned alignment = map->interleave == INTERLEAVE_32B ? 2 * PIECE : PIECE;
    for (unsigned axis = 0; !flaw && axis < map->rank; axis++)
        flaw = flaw_of_axis(map, axis, alignment);
    if (flaw)
        return flaw;
    if (map->address % alignment)
        return "the tensor's address must be a multiple of 16 (32 with that interleave)";
    unsigned row = map->box[0] * gt_sim_tensor_element_size(map);
    if (!map->interleave && row % PIECE)
        return "the box's first dimension must be a multiple of 16 bytes";
    if (!map->interleave && map->swizzle && row > (unsigned)PIECE << map->swizzle)
        return "the box's first dimension must not have more bytes than the swizzle";
    return NULL;
}

static uint8_t to_byte(uint64_t value)
{
    return value < UINT8_MAX ? (uint8_t)value : UINT8_MAX;
}

static uint16_t to_short(uint64_t value)
{
    return value < UINT16_MAX ? (uint16_t)value : UINT16_MAX;
}

static uint8_t type_from_ptx(uint64_t number)
{
#define X(constant, size, in_ptx, type) [in_ptx] = GT_SIM_TENSOR_##constant,
    static const uint8_t types[] = {GT_SIM_TENSOR_TYPES(X)};
#undef X
    return number < GT_SIM_TENSOR_TYPE_COUNT ? types[number] : UINT8_MAX;
}

static gt_sim_tensor_map map_of_kind(unsigned type, uint32_t rank, void *address,
                                     unsigned interleave, unsigned swizzle, unsigned fill)
{
    return (gt_sim_tensor_map){(uintptr_t)address,
                               MARK,
                               .box = {1, 1, 1, 1, 1},
                               .steps = {1, 1, 1, 1, 1},
                               .rank = to_byte(rank),
                               .type = to_byte(type),
                               .interleave = to_byte(interleave),
                               .swizzle = to_byte(swizzle),
                               .fills_with_nan = to_byte(fill)};
}

void gt_sim_tensor_map_replace(gt_sim_tensor_map *map, unsigned field, unsigned axis,
                               uint64_t value)
{
    /* Triton builds its maps from zeros. */
    if (!map->mark)
        *map = map_of_kind(0, 1, NULL, 0, 0, 0);
    switch (field) {
    case GT_SIM_TENSOR_ADDRESS:
        map->address = value;
        break;
    case GT_SIM_TENSOR_RANK:
        map->rank = to_byte(value + 1);
        break;
    case GT_SIM_TENSOR_BOX:
        map->box[axis] = to_short(value);
        break;
    case GT_SIM_TENSOR_SIZE:
        map->last[axis] = (uint32_t)value - 1;
        break;
    case GT_SIM_TENSOR_STRIDE:
        if (axis < GT_SIM_MAX_TENSOR_RANK - 1)
            map->strides[axis] = value;
        break;
    case GT_SIM_TENSOR_STEP:
        map->steps[axis] = to_byte(value);
        break;
    case GT_SIM_TENSOR_TYPE:
        map->type = type_from_ptx(value);
        break;
    case GT_SIM_TENSOR_INTERLEAVE:
        map->interleave = to_byte(value);
        break;
    case GT_SIM_TENSOR_SWIZZLE:
        map->swizzle = to_byte(value);
        break;
    default:
        map->fills_with_nan = to_byte(value);
    }
}

static const char *set_shape(gt_sim_tensor_map *map, const uint64_t *sizes, const uint64_t *strides,
                             const uint32_t *steps, unsigned promotion)
{
    const char *flaw = flaw_of_kind(map);
    if (flaw)
        return flaw;
    if (!sizes || !steps || (!strides && map->rank > 1))
        return "an array is NULL";
    if (promotion > LARGEST_PROMOTION)
        return "the L2 promotion is none that sm_90 has";
    for (unsigned axis = 0; axis < map->rank; axis++) {
        if (sizes[axis] - 1 > UINT32_MAX)
            return "each dimension of the tensor must be from 1 to 2^32";
        map->last[axis] = (uint32_t)(sizes[axis] - 1);
        map->steps[axis] = to_byte(steps[axis]);
        if (axis)
            map->strides[axis - 1] = strides[axis - 1];
    }
    return NULL;
}

/* In the order of the tensor's dimensions, as CuTe passes them. */
static const char *set_corners(gt_sim_tensor_map *map, const int *lower, const int *upper)
{
    int limit = 1 << (16 / (map->rank - 2) - 1);
    if (!lower || !upper)
        return "an array is NULL";
    for (unsigned i = 0; i < map->rank - 2U; i++) {
        if (lower[i] < -limit || lower[i] >= limit || upper[i] < -limit || upper[i] >= limit)
            return "a corner must fit in 16, 8 or 5 bits, for a rank of 3, 4 or 5";
        if (lower[i] > (int64_t)map->last[i + 1] + upper[i])
            return "the box between the corners is empty";
        map->lower[i] = (int16_t)lower[i];
        map->upper[i] = (int16_t)upper[i];
    }
    return NULL;
}

static const char *flaw_of_storage(const void *stored)
{
    return !stored || (uintptr_t)stored % MAP_ALIGNMENT
               ? "the tensor map's own address must be a multiple of 64"
               : NULL;
}

static cudaError_t store(void *stored, const gt_sim_tensor_map *map, const char *flaw)
{
    flaw = flaw ? flaw : flaw_of_storage(stored);
    flaw = flaw ? flaw : gt_sim_tensor_map_flaw(map);
    if (flaw) {
        gt_sim_refuse_because("%s", flaw);
        return cudaErrorInvalidValue;
    }
    memcpy(memset(stored, 0, GT_SIM_TENSOR_MAP_SIZE), map, sizeof *map);
    return cudaSuccess;
}

cudaError_t gt_sim_tensor_map_encode_tiled(void *map, unsigned type, uint32_t rank, void *address,
                                           const uint64_t *sizes, const uint64_t *strides,
                                           const uint32_t *box, const uint32_t *steps,
                                           unsigned interleave, unsigned swizzle,
                                           unsigned promotion, unsigned fill)
{
    gt_sim_tensor_map made = map_of_kind(type, rank, address, interleave, swizzle, fill);
    const char *flaw =
        box ? set_shape(&made, sizes, strides, steps, promotion) : "an array is NULL";
    for (unsigned axis = 0; !flaw && axis < rank; axis++)
        made.box[axis] = to_short(box[axis]);
    return store(map, &made, flaw);
}

cudaError_t gt_sim_tensor_map_encode_im2col(void *map, unsigned type, uint32_t rank, void *address,
                                            const uint64_t *sizes, const uint64_t *strides,
                                            const int *lower, const int *upper, uint32_t channels,
                                            uint32_t pixels, const uint32_t *steps,
                                            unsigned interleave, unsigned swizzle,
                                            unsigned promotion, unsigned fill)
{
    gt_sim_tensor_map made = map_of_kind(type, rank, address, interleave, swizzle, fill);
    made.is_im2col = true;
    made.box[0] = to_short(channels);
    made.box[1] = to_short(pixels);
    const char *flaw = set_shape(&made, sizes, strides, steps, promotion);
    return store(map, &made, flaw ? flaw : set_corners(&made, lower, upper));
}

cudaError_t gt_sim_tensor_map_replace_address(void *map, void *address)
{
    gt_sim_tensor_map changed = {0};
    if (!flaw_of_storage(map))
        memcpy(&changed, map, sizeof changed);
    changed.address = (uintptr_t)address;
    return store(map, &changed, NULL);
}
