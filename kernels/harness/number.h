/* Numbers in each of the formats that a buffer can hold. */
#pragma once

#include "harness/gputest_harness.h"

/* A number of a known format: a float as a double, an integer sign-extended to 64 bits. */
typedef union {
    double real;
    uint64_t bits;
} gt_harness_cell;

typedef struct {
    const char *name;
    size_t size;
    int fraction_bits; /* 0 for an integer */
    bool is_signed;
} gt_harness_format_info;

/* By format. */
extern const gt_harness_format_info gt_harness_formats[];

static inline bool gt_harness_is_float(gt_harness_format format)
{
    return format <= GT_HARNESS_DOUBLE;
}

/* The bytes of a number, as an unsigned integer. */
uint64_t gt_harness_load_bits(gt_harness_format format, const void *from);
void gt_harness_store_bits(gt_harness_format format, void *to, uint64_t bits);

gt_harness_cell gt_harness_load(gt_harness_format format, const void *from);
/* Rounds a float to the nearest, and ties to even. */
void gt_harness_store(gt_harness_format format, void *to, gt_harness_cell cell);

/* A float keeps all its digits. An integer wraps, and drops any fraction. */
gt_harness_cell gt_harness_convert(gt_harness_format format, gt_harness_number number);
gt_harness_number gt_harness_number_of(gt_harness_format format, gt_harness_cell cell);

/* Numbers the values of a float format in order, with both zeros at 0. `value` is rounded to the
 * format first, and must not be a NaN. */
int64_t gt_harness_ordinal(gt_harness_format format, double value);
double gt_harness_from_ordinal(gt_harness_format format, int64_t ordinal);
