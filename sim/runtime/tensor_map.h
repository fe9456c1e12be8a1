/* What a CUtensorMap holds here, and the driver's functions that fill one in. */
#pragma once

#include "driver_types.h"

#include <stdbool.h>
#include <stdint.h>

enum { GT_SIM_MAX_TENSOR_RANK = 5, GT_SIM_TENSOR_MAP_SIZE = 128 };

/* X(CONSTANT, bytes, its number in PTX, the type that a reduction takes), in the driver's order. */
#define GT_SIM_TENSOR_TYPES(X)                                                                     \
    X(UINT8, 1, 0, U8)                                                                             \
    X(UINT16, 2, 1, U16)                                                                           \
    X(UINT32, 4, 2, U32)                                                                           \
    X(INT32, 4, 3, S32)                                                                            \
    X(UINT64, 8, 4, U64)                                                                           \
    X(INT64, 8, 5, S64)                                                                            \
    X(FLOAT16, 2, 6, F16)                                                                          \
    X(FLOAT32, 4, 7, F32)                                                                          \
    X(FLOAT64, 8, 9, F64)                                                                          \
    X(BFLOAT16, 2, 10, BF16)                                                                       \
    X(FLOAT32_FTZ, 4, 8, F32)                                                                      \
    X(TFLOAT32, 4, 11, F32)                                                                        \
    X(TFLOAT32_FTZ, 4, 12, F32)

enum {
#define X(constant, ...) GT_SIM_TENSOR_##constant,
    GT_SIM_TENSOR_TYPES(X)
#undef X
        GT_SIM_TENSOR_TYPE_COUNT
};

/* Dimension 0 is the one whose elements lie side by side. */
typedef struct {
    uint64_t address;
    uint64_t mark; /* CuTe clears bit 21 of this word, to work around some drivers */
    uint64_t strides[GT_SIM_MAX_TENSOR_RANK - 1]; /* in bytes, from dimension 1 on */
    uint32_t last[GT_SIM_MAX_TENSOR_RANK];        /* index */
    uint16_t box[GT_SIM_MAX_TENSOR_RANK];         /* for im2col, the channels and the pixels */
    int16_t lower[GT_SIM_MAX_TENSOR_RANK - 2], upper[GT_SIM_MAX_TENSOR_RANK - 2]; /* im2col's */
    uint8_t steps[GT_SIM_MAX_TENSOR_RANK];
    uint8_t rank, type, interleave, swizzle, fills_with_nan, is_im2col;
} gt_sim_tensor_map;

/* Says why no copy could use it, or returns NULL. */
const char *gt_sim_tensor_map_flaw(const gt_sim_tensor_map *map);
/* Of a map with no flaw. */
unsigned gt_sim_tensor_element_size(const gt_sim_tensor_map *map);

/* The fields of PTX's tensormap.replace. */
enum {
    GT_SIM_TENSOR_ADDRESS,
    GT_SIM_TENSOR_RANK,
    GT_SIM_TENSOR_BOX,
    GT_SIM_TENSOR_SIZE,
    GT_SIM_TENSOR_STRIDE,
    GT_SIM_TENSOR_STEP,
    GT_SIM_TENSOR_TYPE,
    GT_SIM_TENSOR_INTERLEAVE,
    GT_SIM_TENSOR_SWIZZLE,
    GT_SIM_TENSOR_FILL,
};

/* `value` is as PTX gives it. One that is out of range leaves a flaw. */
void gt_sim_tensor_map_replace(gt_sim_tensor_map *map, unsigned field, unsigned axis,
                               uint64_t value);

/* cuTensorMapEncodeTiled, cuTensorMapEncodeIm2col and cuTensorMapReplaceAddress. They return
 * cudaErrorInvalidValue, which is the driver's code too, and say why on standard error. */
cudaError_t gt_sim_tensor_map_encode_tiled(void *map, unsigned type, uint32_t rank, void *address,
                                           const uint64_t *sizes, const uint64_t *strides,
                                           const uint32_t *box, const uint32_t *steps,
                                           unsigned interleave, unsigned swizzle,
                                           unsigned promotion, unsigned fill);
cudaError_t gt_sim_tensor_map_encode_im2col(void *map, unsigned type, uint32_t rank, void *address,
                                            const uint64_t *sizes, const uint64_t *strides,
                                            const int *lower, const int *upper, uint32_t channels,
                                            uint32_t pixels, const uint32_t *steps,
                                            unsigned interleave, unsigned swizzle,
                                            unsigned promotion, unsigned fill);
cudaError_t gt_sim_tensor_map_replace_address(void *map, void *address);
