/* The part of a kernel suite's program that is the same for every suite and device: it walks the
 * cases, owns the buffers, compares the results and reports. The generated code reaches it through
 * gputest_harness.cuh. */
#pragma once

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

typedef enum { GT_HARNESS_SIGNED, GT_HARNESS_UNSIGNED, GT_HARNESS_FLOAT } gt_harness_kind;

/* An element agrees if it is within `atol + rtol * |expected|`, or within `ulp` steps. */
typedef struct {
    bool given; /* otherwise each type has its default */
    double rtol, atol, ulp;
} gt_harness_tolerance;

typedef struct gt_harness_buffer {
    const char *name;
    gt_harness_kind kind;
    size_t size; /* of an element */
    size_t count;
    bool is_filled, is_scratch;
    void *before;   /* on the host, as it was before the launch; poison unless filled */
    void *expected; /* doubles for a float type, else its own type; NULL if none is given */
    void *after;
    void *device;
    struct gt_harness_buffer *next;
} gt_harness_buffer;

typedef struct gt_harness_case gt_harness_case;

/* Calls `run` for each case that gputest wants. Returns the program's exit status. */
int gt_harness_main(const gt_harness_runtime *runtime, gt_harness_tolerance tolerance,
                    void (*run)(gt_harness_case *current));

/* The case's value of a sweep variable. */
long long gt_harness_whole(const gt_harness_case *current, int axis);
double gt_harness_real(const gt_harness_case *current, int axis);

/* These end the case, without returning, if they cannot do their work. */
gt_harness_buffer *gt_harness_add_buffer(gt_harness_case *current, const char *name,
                                         gt_harness_kind kind, size_t size, long long count);
void gt_harness_add_expected(gt_harness_case *current, gt_harness_buffer *buffer);
/* Checks a size of the grid or the block, or of the shared memory. */
unsigned gt_harness_extent(gt_harness_case *current, const char *key, long long value);
void gt_harness_upload(gt_harness_case *current);
/* For an expression that reads outside a buffer. */
void gt_harness_bad_index(gt_harness_case *current, const gt_harness_buffer *buffer,
                          long long index);

/* [-1, 1) for floats and 0 to 100 for integers: the same for one seed and buffer name anywhere. */
void gt_harness_fill_random(const gt_harness_case *current, gt_harness_buffer *buffer);

#ifdef __cplusplus
}
#endif
