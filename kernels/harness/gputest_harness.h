/* The part of a kernel suite's program that is the same for every suite and device: it walks the
 * cases, owns the buffers, compares the results and reports. The generated code reaches it through
 * gputest_harness.cuh.
 *
 * A function that cannot do its work ends the current case, and does not return. */
#pragma once

#include "protocol/gputest_specials.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The CUDA runtime that the program was built with. Each returns a cudaError_t. */
typedef struct {
    int (*allocate)(void **device, size_t bytes);
    int (*release)(void *device);
    int (*upload)(void *device, const void *host, size_t bytes);
    int (*download)(void *host, const void *device, size_t bytes);
    int (*launch_status)(void); /* NOLINT(modernize-redundant-void-arg): this is C too */
    int (*synchronize)(void);   /* NOLINT(modernize-redundant-void-arg) */
    const char *(*describe)(int status);
} gt_harness_runtime;

/* How one number is stored. The floats come first, and each family of integers is in order of
 * size. */
typedef enum {
    GT_HARNESS_HALF,
    GT_HARNESS_BFLOAT16,
    GT_HARNESS_FLOAT,
    GT_HARNESS_DOUBLE,
    GT_HARNESS_INT8,
    GT_HARNESS_INT16,
    GT_HARNESS_INT32,
    GT_HARNESS_INT64,
    GT_HARNESS_UINT8,
    GT_HARNESS_UINT16,
    GT_HARNESS_UINT32,
    GT_HARNESS_UINT64,
    GT_HARNESS_BOOL,
} gt_harness_format;

enum { GT_HARNESS_FLOAT_FORMATS = GT_HARNESS_DOUBLE + 1, GT_HARNESS_MOST_LANES = 32 };

/* The numbers in one element of a buffer: one, a vector's, or a struct's members. */
typedef struct {
    size_t size;
    int lane_count; /* 0 for a type whose members are unknown */
    bool is_vector;
    struct {
        gt_harness_format format;
        size_t offset;
    } lanes[GT_HARNESS_MOST_LANES];
} gt_harness_layout;

/* The value of an expression. */
typedef struct {
    double real;
    uint64_t bits; /* of an integer, sign-extended */
    bool is_real;
} gt_harness_number;

/* A float agrees if it is within `atol + rtol * |expected|`, or within `ulp` steps. */
typedef struct {
    double rtol, atol, ulp;
    bool given;        /* otherwise those three are the type's default */
    bool equal_nan;    /* a NaN agrees with an expected NaN */
    bool signed_zeros; /* -0 differs from +0 */
} gt_harness_tolerance;

typedef struct gt_harness_case gt_harness_case;
typedef struct gt_harness_buffer gt_harness_buffer;

/* A __constant__ or __device__ variable. */
typedef struct {
    size_t size;
    int (*upload)(const void *host, size_t bytes);
    int (*download)(void *host, size_t bytes);
} gt_harness_symbol;

long long gt_harness_symbol_count(const gt_harness_symbol *symbol, const gt_harness_layout *layout);
void gt_harness_set_symbol(gt_harness_case *current, const gt_harness_symbol *symbol,
                           const void *value, size_t bytes);

typedef struct {
    const char *name;
    const gt_harness_layout *layout;
    const gt_harness_tolerance *tolerances; /* one for each float format */
    const gt_harness_symbol *symbol;        /* where it lives; NULL for memory of its own */
    bool is_scratch;
    bool is_output; /* the reference's result counts, even where that changed nothing */
    int piece;      /* of the suite, at which a wrong result is reported */
} gt_harness_buffer_spec;

/* The code for one choice of the sweep values that are compiled in. */
typedef struct {
    const char *const *values; /* for each sweep variable; NULL where any value will do */
    void (*run)(gt_harness_case *current);
} gt_harness_instance;

typedef struct {
    const char *const *axes; /* the sweep's variables, and then NULL */
    const gt_harness_instance *instances;
    size_t instance_count;
} gt_harness_suite;

/* Runs each case that gputest wants. `program` is argv[0]. Returns the exit status. */
int gt_harness_main(const gt_harness_runtime *runtime, const gt_harness_suite *suite,
                    const char *program);

/* The case's value of a sweep variable. */
long long gt_harness_whole(const gt_harness_case *current, int axis);
double gt_harness_real(const gt_harness_case *current, int axis);

/* Says which piece of the suite is being evaluated, so that an error is reported at its line. */
void gt_harness_at(gt_harness_case *current, int piece);
/* Ends the case as skipped. */
void gt_harness_exclude(gt_harness_case *current, const char *condition);

/* A buffer is added, filled at most once, and then placed on the device. It starts poisoned. */
gt_harness_buffer *gt_harness_add(gt_harness_case *current, const gt_harness_buffer_spec *spec,
                                  long long count);
void gt_harness_place(gt_harness_buffer *buffer);

/* Computes element `index`, and hands it to one of the gt_harness_put functions. */
typedef struct gt_harness_sink gt_harness_sink;
typedef void gt_harness_rule(const void *closure, long long index, gt_harness_sink *sink);
/* One number goes to every lane. Several are the lanes of the element or, in a buffer of plain
 * numbers, its elements in turn. */
void gt_harness_put(gt_harness_sink *sink, const gt_harness_number *numbers, size_t count);
void gt_harness_put_element(gt_harness_sink *sink, const void *element);

void gt_harness_fill(gt_harness_buffer *buffer, gt_harness_rule *rule, const void *closure);
void gt_harness_fill_zeros(gt_harness_buffer *buffer);
/* `range` is NULL, or the least and the greatest value. `specials` is a mask of the special
 * values to mix in. */
void gt_harness_fill_random(gt_harness_buffer *buffer, const gt_harness_number *range,
                            unsigned specials);

/* A .npy file. $NAME in `path` is a sweep variable, or else one of the environment's. */
typedef struct {
    const char *dir, *path;
} gt_harness_file;
long long gt_harness_file_count(gt_harness_case *current, gt_harness_file file,
                                const gt_harness_layout *layout);
void gt_harness_fill_file(gt_harness_buffer *buffer, gt_harness_file file);
void gt_harness_expect_file(gt_harness_buffer *buffer, gt_harness_file file);

/* `closure` must last until the case is judged. */
void gt_harness_expect(gt_harness_buffer *buffer, gt_harness_rule *rule, const void *closure);
/* While this is not 0, SUM adds the error that summing with this unit roundoff may make. */
extern double gt_harness_roundoff;

/* An element as it was before the launch; NULL if that is poison. */
const void *gt_harness_element(gt_harness_buffer *buffer, long long index);
/* The values that an `expect` expression gets for a poisoned element or lane. Returning one means
 * that it must stay unwritten. */
const void *gt_harness_poisoned_element(const gt_harness_buffer *buffer);
gt_harness_number gt_harness_untouched(const gt_harness_buffer *buffer, int lane);

/* Each buffer has three copies. The view decides which of them gt_harness_pointer gives. */
typedef enum { GT_HARNESS_BEFORE, GT_HARNESS_REFERENCE, GT_HARNESS_DEVICE } gt_harness_view;
void gt_harness_set_view(gt_harness_case *current, gt_harness_view view);
void *gt_harness_pointer(gt_harness_buffer *buffer);
/* Takes what the reference left in its copies as the expected values. Returns false if it must run
 * once more first, since an integer that it wrote could not be told from the poison. */
bool gt_harness_take_reference(gt_harness_case *current);

/* The members have a prefix because the user's macros are defined where the generated code sets
 * them. */
typedef struct {
    unsigned gt_grid[3], gt_block[3], gt_shared;
} gt_harness_shape;
/* Checks a size of the grid or the block, or of the shared memory. */
unsigned gt_harness_extent(gt_harness_case *current, const char *key, long long value);

/* Call these before and after the launch. `shape` is NULL for a launcher, and `status` is the
 * cudaError_t that the launcher returned. */
void gt_harness_begin_launch(gt_harness_case *current, const gt_harness_shape *shape);
void gt_harness_end_launch(gt_harness_case *current, const gt_harness_shape *shape, int status);
/* Compares every buffer, and ends the case. */
void gt_harness_judge(gt_harness_case *current);

/* For the 16-bit floats, so that no CUDA header is needed for them. */
double gt_harness_load_real(gt_harness_format format, const void *from);
void gt_harness_store_real(gt_harness_format format, void *to, double value);

#ifdef __cplusplus
}
#endif
