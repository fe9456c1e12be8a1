/* How gputest tells the simulator's checkers what to report. docs/checks.md defines both values. */
#pragma once

/* "ID=LEVEL,...", in which a later entry wins and the ID "all" stands for each. */
#define GT_CHECKS_VARIABLE "GPUTEST_SIM_CHECKS"
/* Lines of "ID FILE:LINE", with an absolute FILE. Line 0 stands for the whole file. */
#define GT_ACCEPT_VARIABLE "GPUTEST_SIM_ACCEPT"
/* "OLD\nNEW": the program was built from sources in one absolute folder, which is now the other. */
#define GT_MOVED_VARIABLE "GPUTEST_SIM_MOVED"

#define GT_CHECK_IDS                                                                               \
    "global-oob", "shared-oob", "use-after-free", "shared-race", "global-race",                    \
        "barrier-divergence", "uninit-read", "host-pointer", "misaligned", "unchecked-launch",     \
        "leak"
#define GT_CHECK_LEVELS "off", "warn", "fail"
