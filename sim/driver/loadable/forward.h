/* The simulator as libcuda.so.1 and libnvrtc.so. These hold no state: each call goes to the runtime
 * that the process has, so that it sees one set of GPUs whichever API it uses. */
#pragma once

#include "entry_point.h"

#include <stdint.h>

/* Loads the shared runtime if the process has none. Ends the process on failure. */
__attribute__((visibility("hidden"))) gt_cu_procedure gt_cu_forward(const char *symbol);

#define GT_CU_FORWARD(symbol, arguments)                                                           \
    static _Atomic gt_cu_procedure target;                                                         \
    if (!target)                                                                                   \
        target = gt_cu_forward(#symbol);                                                           \
    return ((__typeof__(symbol) *)target)arguments
