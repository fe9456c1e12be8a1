/* What the simulator lacks is declared all the same where that is easy, so that a program fails
 * only if it gets that far. */
#pragma once

#include "../host_defines.h"

#include <gputest/config.h>

GT_SIM_BEGIN_C
/* Reports a feature that the simulator lacks, and ends the process. */
GT_SIM_BOTH_SIDES void gt_sim_unsupported(const char *what, const char *file,
                                          int line) GT_SIM_NOTHROW __attribute__((noreturn));
GT_SIM_END_C

/* The parameters of a library's function that the simulator lacks. */
#if defined(GT_SIM_ANY_ARGUMENTS)
#elif defined(__cplusplus) || (defined(__STDC_VERSION__) && __STDC_VERSION__ >= 202311L)
#define GT_SIM_ANY_ARGUMENTS ...
#else
#define GT_SIM_ANY_ARGUMENTS
#endif

/* Makes the function that is being declared another name for `symbol`. */
#define GT_SIM_LINKED_AS(symbol) __asm__(GT_SIM_ASM_NAME(symbol))

/* Stands for a call that would give a `Type`. */
#define GT_SIM_LACKS(Type, what) (gt_sim_unsupported(what, __FILE__, __LINE__), (Type)0)
