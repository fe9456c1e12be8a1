/* Tells the simulator's checkers what to report. docs/reference/checks.md defines both values. */
#pragma once

#include "protocol/causes.h"

/* "ID=LEVEL,...", in which a later entry wins and the ID "all" stands for each. */
#define GT_CHECKS_VARIABLE "GPUTEST_SIM_CHECKS"
/* Lines of "ID FILE:LINE", with an absolute FILE. Line 0 stands for the whole file. */
#define GT_ACCEPT_VARIABLE "GPUTEST_SIM_ACCEPT"
/* "OLD\nNEW", both absolute: the sources were built in folder OLD, and are now in NEW. */
#define GT_MOVED_VARIABLE "GPUTEST_SIM_MOVED"

#define GT_CHECK_IDS                                                                               \
    GT_CAUSE_GLOBAL_OOB, GT_CAUSE_SHARED_OOB, GT_CAUSE_USE_AFTER_FREE, GT_CAUSE_SHARED_RACE,       \
        GT_CAUSE_GLOBAL_RACE, GT_CAUSE_BARRIER_DIVERGENCE, GT_CAUSE_UNINIT_READ,                   \
        GT_CAUSE_HOST_POINTER, GT_CAUSE_MISALIGNED, GT_CAUSE_UNCHECKED_LAUNCH, GT_CAUSE_LEAK,      \
        GT_CAUSE_STREAM_RACE, GT_CAUSE_WRONG_DEVICE, GT_CAUSE_ASYNC_HAZARD,                        \
        GT_CAUSE_INTEGER_OVERFLOW, GT_CAUSE_BAD_SHIFT, GT_CAUSE_FLOAT_OVERFLOW,                    \
        GT_CAUSE_AUTOTUNE_HAZARD
#define GT_CHECK_LEVELS "off", "warn", "fail"
