/* The witness is a library that the NVIDIA driver loads into every process that starts CUDA. It
 * records contexts and launches. This is what gputest and the library agree on. */
#pragma once

#define GT_WITNESS_LIBRARY "libgputest_witness.so"
/* The driver's own variable, which names the library. */
#define GT_INJECTION_VARIABLE "CUDA_INJECTION64_PATH"
/* The CUPTI library to use, in place of a search. */
#define GT_CUPTI_VARIABLE "GPUTEST_CUPTI"
#define GT_CUPTI_HINT "install the toolkit's CUPTI, or set " GT_CUPTI_VARIABLE " to a libcupti.so"

/* What to record besides contexts. Without this variable, the library does nothing. */
#define GT_WITNESS_VARIABLE "GPUTEST_WITNESS"
#define GT_WITNESS_EACH "each"         /* each launch at once, so that it belongs to its case */
#define GT_WITNESS_TOTAL "total"       /* launches, but past the first thousand in batches */
#define GT_WITNESS_CONTEXTS "contexts" /* nothing: the program records its own launches */

/* The library exports one of these, for gputest's query to the driver. */
#define GT_WITNESS_STATE "gt_witness_state"
typedef struct {
    int was_started;
    const char *cupti;   /* the path of the CUPTI in use, or NULL */
    const char *problem; /* why it cannot watch, or NULL */
} gt_witness_status;
