/* The vectors and matrices that a call of a library is given: global-oob, use-after-free,
 * host-pointer and uninit-read, at the line of the call. */
#pragma once

#include "runtime/observer.h"

bool gt_sim_operand_check(const gt_sim_operand_use *use);
