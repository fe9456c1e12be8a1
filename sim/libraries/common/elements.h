/* The element types of the libraries. Whatever its type in memory, a number is computed on in
 * double, and a real one is a complex one whose imaginary part is 0. */
#pragma once

#include "library_types.h"

#include <complex.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef double complex gt_sim_number;

/* 0 for a type that is not supported. */
size_t gt_sim_type_size(cudaDataType type);
/* The type of a complex number's two parts, or a real type itself. */
cudaDataType gt_sim_type_part(cudaDataType type);

static inline bool gt_sim_type_is_complex(cudaDataType type)
{
    return gt_sim_type_part(type) != type;
}

/* A store rounds to the nearest. Types of 8 bits saturate, and wider integers wrap. */
gt_sim_number gt_sim_load(cudaDataType type, const void *array, int64_t index);
void gt_sim_store(cudaDataType type, void *array, int64_t index, gt_sim_number value);
/* The same for real types only. */
double gt_sim_load_real(cudaDataType type, const void *array, int64_t index);
void gt_sim_store_real(cudaDataType type, void *array, int64_t index, double value);

/* A scalar such as alpha. In host pointer mode it is read at the call, and in device pointer mode
 * when the call runs. */
typedef struct {
    gt_sim_number value;
    const char *name;
    const void *on_device;
    cudaDataType type;
} gt_sim_scalar;

gt_sim_scalar gt_sim_scalar_take(const char *function, const char *name, const void *address,
                                 cudaDataType type, bool is_on_device);
/* For a running call. */
gt_sim_number gt_sim_scalar_read(gt_sim_scalar scalar);

/* For cublasGetProperty and the like. Returns false for invalid arguments. */
bool gt_sim_version_part(libraryPropertyType part, int *value, int major, int minor, int patch);
