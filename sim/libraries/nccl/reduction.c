#include "reduction.h"

#include "common/elements.h"

#include <math.h>
#include <string.h>

static const struct {
    unsigned char size;
    enum { FLOATING, SIGNED, UNSIGNED } kind;
    cudaDataType floating;
} types[ncclNumTypes] = {
    [ncclInt8] = {1, .kind = SIGNED},
    [ncclUint8] = {1, .kind = UNSIGNED},
    [ncclInt32] = {4, .kind = SIGNED},
    [ncclUint32] = {4, .kind = UNSIGNED},
    [ncclInt64] = {8, .kind = SIGNED},
    [ncclUint64] = {8, .kind = UNSIGNED},
    [ncclFloat16] = {2, FLOATING, CUDA_R_16F},
    [ncclFloat32] = {4, FLOATING, CUDA_R_32F},
    [ncclFloat64] = {8, FLOATING, CUDA_R_64F},
    [ncclBfloat16] = {2, FLOATING, CUDA_R_16BF},
    [ncclFloat8e4m3] = {1, FLOATING, CUDA_R_8F_E4M3},
    [ncclFloat8e5m2] = {1, FLOATING, CUDA_R_8F_E5M2},
};

size_t gt_sim_nccl_size(ncclDataType_t type)
{
    return types[type].size;
}

static double combine_floats(ncclRedOp_t op, double a, double b)
{
    return op == ncclProd ? a * b : op == ncclMax ? fmax(a, b) : op == ncclMin ? fmin(a, b) : a + b;
}

/* Cuts the bits down to the type's, and extends them again. */
static uint64_t wrap(ncclDataType_t type, uint64_t bits)
{
    int spare = 64 - 8 * types[type].size;
    return types[type].kind == SIGNED ? (uint64_t)((int64_t)(bits << spare) >> spare)
                                      : bits << spare >> spare;
}

/* Every system that the simulator runs on is little-endian. */
static uint64_t load_integer(ncclDataType_t type, const char *array, size_t index)
{
    uint64_t bits = 0;
    memcpy(&bits, array + index * types[type].size, types[type].size);
    return wrap(type, bits);
}

static uint64_t combine_integers(ncclDataType_t type, ncclRedOp_t op, uint64_t a, uint64_t b)
{
    bool is_less = types[type].kind == SIGNED ? (int64_t)a < (int64_t)b : a < b;
    if (op == ncclMax || op == ncclMin)
        return is_less == (op == ncclMin) ? a : b;
    return wrap(type, op == ncclProd ? a * b : a + b);
}

void gt_sim_nccl_reduce(ncclDataType_t type, ncclRedOp_t op, const char *const *inputs, int ranks,
                        size_t count, void *output)
{
    int divisor = op == ncclAvg ? ranks : 1;
    cudaDataType floating = types[type].floating;
    for (int64_t i = 0; types[type].kind == FLOATING && (size_t)i < count; i++) {
        double total = gt_sim_load_real(floating, inputs[0], i);
        for (int rank = 1; rank < ranks; rank++)
            total = combine_floats(op, total, gt_sim_load_real(floating, inputs[rank], i));
        gt_sim_store(floating, output, i, total / divisor);
    }
    for (size_t i = 0; types[type].kind != FLOATING && i < count; i++) {
        uint64_t total = load_integer(type, inputs[0], i);
        for (int rank = 1; rank < ranks; rank++)
            total = combine_integers(type, op, total, load_integer(type, inputs[rank], i));
        total = types[type].kind == SIGNED ? (uint64_t)((int64_t)total / divisor)
                                           : total / (uint64_t)divisor;
        memcpy((char *)output + i * types[type].size, &total, types[type].size);
    }
}
