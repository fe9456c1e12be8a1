/* Launches, as graphs need them too. */
#pragma once

#include "call.h"

/* Gives the address of each argument, which the program has passed either so or in `extra`. The
 * caller frees `*owned`. */
gt_cu_status gt_cu_arguments(CUfunction function, void ***arguments, void **extra, void **owned);
