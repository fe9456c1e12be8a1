/* In a checked program, a register that may hold a suspect value has a second register with a taint
 * for each lane. 0 is none. The greater of two taints is the one to report. */
#pragma once

#include <stdint.h>

/* The low bits are 1 plus the index of its instruction in the program's `taint_sources`. */
#define GT_PTX_TAINT_SOURCE ((UINT32_C(1) << 28) - 1)
/* The value is not a copy of the suspect one, but was computed from it. */
#define GT_PTX_TAINT_COMPUTED (UINT32_C(1) << 28)
#define GT_PTX_TAINT_WRAPPED (UINT32_C(1) << 29)    /* an unsigned result */
#define GT_PTX_TAINT_OVERFLOWED (UINT32_C(1) << 30) /* a signed result */
#define GT_PTX_TAINT_UNDEFINED (UINT32_C(1) << 31)  /* an unset local, or unwritten memory */
/* A taint with none of those three is of what a shuffle has read from an absent lane. It raises no
 * alarm, since the lane at the edge often computes a result that nobody wants, and becomes an
 * undefined one once it is passed to another lane. */

/* Of what a shuffle has read from a lane that skipped the call. Any use of it is an error. */
#define GT_PTX_TAINT_OF_SKIPPER (GT_PTX_TAINT_UNDEFINED | GT_PTX_TAINT_OVERFLOWED)
