/* Reads arrays of numbers in NumPy's .npy format, versions 1 to 3. */
#pragma once

#include "harness/number.h"

enum { GT_NPY_MAX_DIMENSIONS = 32 };

typedef struct {
    gt_harness_format format;
    size_t count; /* of numbers; a complex one is two */
    bool is_big_endian, is_column_major, is_complex;
    size_t shape[GT_NPY_MAX_DIMENSIONS];
    int dimensions;
    const unsigned char *data; /* points into the bytes that were parsed */
} gt_npy;

/* Returns NULL, or what is wrong with the file, as words that can follow its name. */
const char *gt_npy_parse(const void *bytes, size_t length, gt_npy *array);
/* The number at `index`, counted in row-major order however the file is laid out. */
gt_harness_number gt_npy_number(const gt_npy *array, size_t index);
