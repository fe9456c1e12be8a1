/* The case that is running, and the ways in which it can end early. */
#pragma once

#include "harness/buffer.h"
#include "harness/message.h"
#include "record/record.h"

#include <setjmp.h>

enum { GT_HARNESS_MAX_AXES = 32 };

/* One device allocation that holds the small buffers, and is reused from case to case. */
typedef struct {
    char *device, *host;
    size_t used;
} gt_harness_slab;

struct gt_harness_case {
    /* These last from case to case. */
    const gt_harness_runtime *runtime;
    const gt_harness_suite *suite;
    uint64_t seed;
    bool is_on_sim;
    gt_harness_slab slab;
    size_t records_seen; /* bytes of the record file */
    bool needs_restart;  /* the process may be damaged, so it runs no more cases */

    char *value_text; /* owns the values */
    const char *values[GT_HARNESS_MAX_AXES];
    gt_harness_buffer *buffers, **last;
    unsigned buffer_count;
    gt_harness_view view;
    bool has_run_reference;
    int piece;
    bool is_launching;     /* the code under test has control, not the suite's expressions */
    gt_harness_sink *sink; /* of the rule that is being evaluated */
    char *file_bytes;      /* of the .npy file that is being read */
    jmp_buf escape;
};

/* A cause and a message, at the place of a piece of the suite. */
gt_record_detail gt_harness_detail(int piece, const char *cause, const char *message);

/* Ends the case, at the place of the current piece. */
_Noreturn void gt_harness_abandon(gt_harness_case *current, const char *status, const char *cause,
                                  const char *format, ...) GT_HARNESS_PRINTF(4);
/* The same for a mistake in the suite, which says nothing about the kernel. */
#define GT_HARNESS_REFUSE(current, ...)                                                            \
    gt_harness_abandon((current), "error", GT_CAUSE_ASSERTION, __VA_ARGS__)

/* Whether an error finding was recorded on the simulator since the last call. Its checkers report
 * straight to the record file, and the code under test may have damaged anything in its process. */
bool gt_harness_has_new_finding(gt_harness_case *current);

/* After a CUDA error: clears it for the next case or, if it is sticky, asks for a restart. */
void gt_harness_recover(gt_harness_case *current, int status);
/* Ends the case if `status` is a CUDA error. */
void gt_harness_require(gt_harness_case *current, int status, const char *action);
/* Host memory for the buffer `name`, for gt_os_free_aligned. Not zeroed. */
void *gt_harness_allocate(gt_harness_case *current, const char *name, size_t bytes);
