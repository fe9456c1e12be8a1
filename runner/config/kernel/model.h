/* An entry of `kernels`, checked and typed. Its C text is on one line, without comments, and its
 * brackets match. */
#pragma once

#include "config/model.h"

/* In the order of gt_harness_format. */
typedef enum { GT_HALF, GT_BFLOAT16, GT_FLOAT, GT_DOUBLE, GT_FLOAT_TYPES } gt_float_type;

typedef struct gt_tolerance {
    double rtol, atol, ulp;
    bool given; /* any of those three */
    gt_maybe equal_nan, signed_zeros;
    const struct gt_tolerance *by_type[GT_FLOAT_TYPES], *on_sim, *on_gpu;
} gt_tolerance;

/* Overrides `into` with what `more` sets for one type and device. `more` may be NULL. */
void gt_tolerance_apply(gt_tolerance *into, const gt_tolerance *more, gt_float_type type,
                        gt_device_kind device);

/* What a buffer holds before the launch, or should hold after it. */
typedef struct {
    enum {
        GT_DATA_NONE,
        GT_DATA_EXPRESSION,
        GT_DATA_LIST,
        GT_DATA_ZEROS,
        GT_DATA_RANDOM,
        GT_DATA_FILE,
        GT_DATA_REFERENCE,
    } kind;
    gt_location at;
    gt_words expressions; /* one expression, a list, or a random range's bounds */
    gt_word file;
    unsigned specials; /* a mask from protocol/gputest_specials.h */
} gt_kernel_data;

typedef enum { GT_ARGUMENT, GT_FIELD, GT_HELPER, GT_CONSTANT } gt_kernel_role;

typedef struct gt_kernel_variable gt_kernel_variable;
typedef GT_LIST(gt_kernel_variable *) gt_kernel_variables;

/* A buffer, a value, or a struct that is made of fields. */
struct gt_kernel_variable {
    gt_word name;
    const char *path; /* "A.elements" for a field, else the name */
    uint32_t number;  /* its place in the suite's `variables` */
    gt_kernel_role role;
    bool is_buffer;
    gt_word type;  /* may be missing from a field that is not a buffer */
    gt_word count; /* may be missing from a constant, and where a file gives it */
    gt_word value, symbol;
    gt_kernel_data fill, expect;
    gt_maybe scratch;
    const gt_tolerance *tolerance;
    const gt_kernel_variable *parent;
    gt_kernel_variables fields;
};

/* Host code to call: a function that takes the suite's arguments, or a call as it is written. */
typedef struct {
    gt_word function, call, source;
} gt_kernel_call;

/* When the value of a sweep variable must be known. */
typedef enum { GT_AT_RUN_TIME, GT_PER_INSTANCE, GT_PER_PROGRAM } gt_binding;

typedef struct {
    enum { GT_AXIS_WHOLE, GT_AXIS_REAL, GT_AXIS_TEXT } kind;
    gt_binding binding;
    bool is_used;
    bool is_size; /* the size of a buffer depends on it */
} gt_axis_use;

/* Numbers of the combinations of a sweep, as config/sweep.h counts them. */
typedef GT_LIST(uint32_t) gt_combinations;

typedef struct gt_kernel_suite {
    gt_word source, kernel, shared; /* `kernel` is missing if there is a launcher */
    gt_words grid, block;
    gt_kernel_call launcher, reference;
    gt_kernel_variables variables; /* all of them, fields too, as they are written */
    gt_kernel_variables order;     /* the same, in dependency order */

    gt_sweep sweep;
    gt_axis_use *uses;     /* one for each axis */
    gt_words conditions;   /* C expressions that exclude a case when it runs */
    gt_combinations cases; /* those that are not excluded explicitly, the smallest first */
    /* One for each choice of the values that are compiled in, with the others at their first. */
    gt_combinations instances, programs;
} gt_kernel_suite;

static inline bool gt_kernel_call_is_given(const gt_kernel_call *call)
{
    return call->function.text || call->call.text;
}

static inline gt_location gt_kernel_call_place(const gt_kernel_call *call)
{
    return call->function.text ? call->function.at : call->call.at;
}
