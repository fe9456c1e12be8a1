#include "elements.h"

#include "call.h"
#include "gputest/numerics.h"

#include <math.h>

cudaDataType gt_sim_type_part(cudaDataType type)
{
    switch (type) {
    case CUDA_C_32F:
        return CUDA_R_32F;
    case CUDA_C_64F:
        return CUDA_R_64F;
    case CUDA_C_16F:
        return CUDA_R_16F;
    case CUDA_C_16BF:
        return CUDA_R_16BF;
    case CUDA_C_8I:
        return CUDA_R_8I;
    default:
        return type;
    }
}

size_t gt_sim_type_size(cudaDataType type)
{
    static const unsigned char sizes[] = {
        [CUDA_R_32F] = 4,     [CUDA_R_64F] = 8,     [CUDA_R_16F] = 2,  [CUDA_R_16BF] = 2,
        [CUDA_R_8I] = 1,      [CUDA_R_32I] = 4,     [CUDA_R_64I] = 8,  [CUDA_C_32F] = 8,
        [CUDA_C_64F] = 16,    [CUDA_C_16F] = 4,     [CUDA_C_16BF] = 4, [CUDA_C_8I] = 2,
        [CUDA_R_8F_E4M3] = 1, [CUDA_R_8F_E5M2] = 1, [CUDA_R_16U] = 2};
    return (size_t)type < sizeof sizes ? sizes[type] : 0;
}

/* Shifted into a half, its bits stand for a number that is 256 times too small. */
static double from_e4m3(unsigned bits)
{
    if ((bits & 0x7f) == 0x7f)
        return NAN;
    return 256.0 * gt_sim_from_half((uint16_t)((bits & 0x80) << 8 | (bits & 0x7f) << 7));
}

double gt_sim_load_real(cudaDataType type, const void *array, int64_t index)
{
    switch (type) {
    case CUDA_R_32F:
        return ((const float *)array)[index];
    case CUDA_R_64F:
        return ((const double *)array)[index];
    case CUDA_R_16F:
        return gt_sim_from_half(((const uint16_t *)array)[index]);
    case CUDA_R_16BF:
        return gt_sim_from_bfloat16(((const uint16_t *)array)[index]);
    case CUDA_R_8F_E4M3:
        return from_e4m3(((const uint8_t *)array)[index]);
    case CUDA_R_8F_E5M2:
        return gt_sim_from_half((uint16_t)(((const uint8_t *)array)[index] << 8));
    case CUDA_R_8I:
        return ((const int8_t *)array)[index];
    case CUDA_R_16U:
        return ((const uint16_t *)array)[index];
    case CUDA_R_64I:
        return (double)((const int64_t *)array)[index];
    default:
        return ((const int32_t *)array)[index];
    }
}

void gt_sim_store_real(cudaDataType type, void *array, int64_t index, double value)
{
    if (type == CUDA_R_32F)
        ((float *)array)[index] = (float)value;
    else if (type == CUDA_R_64F)
        ((double *)array)[index] = value;
    else if (type == CUDA_R_16F)
        ((uint16_t *)array)[index] = gt_sim_to_half(value, GT_SIM_rn);
    else if (type == CUDA_R_16BF)
        ((uint16_t *)array)[index] = gt_sim_to_bfloat16(value, GT_SIM_rn);
    else if (type == CUDA_R_8F_E4M3 || type == CUDA_R_8F_E5M2)
        ((uint8_t *)array)[index] = gt_sim_to_fp8(value, type == CUDA_R_8F_E5M2, true);
    else if (type == CUDA_R_8I)
        ((int8_t *)array)[index] = (int8_t)fmax(INT8_MIN, fmin(INT8_MAX, rint(value)));
    else if (type == CUDA_R_16U)
        ((uint16_t *)array)[index] = (uint16_t)llrint(value);
    else if (type == CUDA_R_64I)
        ((int64_t *)array)[index] = llrint(value);
    else
        ((int32_t *)array)[index] = (int32_t)llrint(value);
}

gt_sim_number gt_sim_load(cudaDataType type, const void *array, int64_t index)
{
    cudaDataType part = gt_sim_type_part(type);
    if (part == type)
        return gt_sim_load_real(type, array, index);
    union {
        double parts[2];
        gt_sim_number whole;
    } number = {
        {gt_sim_load_real(part, array, 2 * index), gt_sim_load_real(part, array, 2 * index + 1)}};
    return number.whole;
}

void gt_sim_store(cudaDataType type, void *array, int64_t index, gt_sim_number value)
{
    cudaDataType part = gt_sim_type_part(type);
    gt_sim_store_real(part, array, part == type ? index : 2 * index, creal(value));
    if (part != type)
        gt_sim_store_real(part, array, 2 * index + 1, cimag(value));
}

gt_sim_scalar gt_sim_scalar_take(const char *function, const char *name, const void *address,
                                 cudaDataType type, bool is_on_device)
{
    if (is_on_device)
        return (gt_sim_scalar){0, name, address, type};
    gt_sim_expect_on_host(function, name, address);
    return (gt_sim_scalar){.value = gt_sim_load(type, address, 0)};
}

gt_sim_number gt_sim_scalar_read(gt_sim_scalar scalar)
{
    if (!scalar.on_device)
        return scalar.value;
    gt_sim_library_reads(scalar.name, scalar.on_device, gt_sim_type_size(scalar.type));
    return gt_sim_load(scalar.type, scalar.on_device, 0);
}

bool gt_sim_version_part(libraryPropertyType part, int *value, int major, int minor, int patch)
{
    if (!value || (unsigned)part > PATCH_LEVEL)
        return false;
    *value = part == MAJOR_VERSION ? major : part == MINOR_VERSION ? minor : patch;
    return true;
}
