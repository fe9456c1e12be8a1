/* A call of a library: how it is refused or submitted to a stream, and how it uses memory once it
 * runs. `function` is always the name that the program called, and `name` that of a parameter,
 * or NULL for the simulator's own memory. */
#pragma once

#include "core/report.h"
#include "driver_types.h"
#include "runtime/handles.h"

#include <stdint.h>

/* Skips the case as sim-unsupported, at the line of the call. */
_Noreturn void gt_sim_library_lacks(const char *function, const char *what);
/* Says on standard error why a call is about to return an error. Returns false. */
bool gt_sim_library_reject(const char *function, const char *format, ...) GT_SIM_PRINTF(2, 3);

/* Each of these returns whether an argument is valid, and rejects it if not. */
bool gt_sim_is_within(const char *function, const char *name, int64_t value, int64_t least,
                      int64_t most);
bool gt_sim_is_given(const char *function, const char *name, const void *pointer);
bool gt_sim_library_has_open(const char *function, const char *name, const gt_sim_handle_kind *kind,
                             const void *handle);
/* Destroys a descriptor, which may be NULL. Its bytes are spoiled, so that a use of it is refused.
 */
bool gt_sim_library_close(const char *function, gt_sim_handle_kind *kind, void *descriptor);
/* For an address that the host itself uses, which on a GPU would crash if it were the device's.
 * The checks report that, and the call goes on. */
void gt_sim_expect_on_host(const char *function, const char *name, const void *address);

/* The same for the members of `c`, a struct of arguments that has a member `function`. */
#define GT_SIM_WITHIN(c, member, least, most)                                                      \
    gt_sim_is_within((c)->function, #member, (int64_t)(c)->member, least, most)
#define GT_SIM_AT_LEAST(c, member, least) GT_SIM_WITHIN(c, member, least, INT64_MAX)
#define GT_SIM_GIVEN(c, member) gt_sim_is_given((c)->function, #member, (c)->member)

typedef struct {
    const char *function;
    void (*run)(const void *data);
    const void *data; /* `size` bytes, which are copied */
    size_t size;
    double multiplications; /* its cost, for the step budget */
} gt_sim_library_call;

/* Runs or captures the call in stream order, as if it were a kernel. */
cudaError_t gt_sim_library_submit(cudaStream_t stream, gt_sim_library_call call);
/* For a call that gives the host a result: returns once it has run. */
cudaError_t gt_sim_library_finish(cudaStream_t stream, gt_sim_library_call call);

/* The rest is for `run`. A call declares each use of memory before it makes it. One that a GPU
 * could not make is a fault, which ends the call at once. */

/* Declares no use, but faults unless all of the bytes lie in one allocation. */
void gt_sim_library_spans(const char *name, const void *start, size_t size, bool is_write);
void gt_sim_library_reads(const char *name, const void *start, size_t size);
void gt_sim_library_writes(const char *name, void *start, size_t size);
/* For a workspace, which the call may overwrite with anything. */
void gt_sim_library_borrows(const char *name, void *start, size_t size);
/* Declares and makes a copy, whose target is as initialised as its source. */
void gt_sim_library_copy(const char *to_name, void *to, const char *from_name, const void *from,
                         size_t size);
/* Reports the message, which follows the function's name, and faults as a kernel would. */
_Noreturn void gt_sim_library_fault(const char *format, ...) GT_SIM_PRINTF(1, 2);

/* Zeroed memory, which lasts until the call ends or releases all that it has taken. */
void *gt_sim_scratch(int64_t count, size_t size);
void gt_sim_scratch_release(void);

static inline int64_t gt_sim_min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t gt_sim_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}
