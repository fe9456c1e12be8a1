/* Folds the arithmetic of addresses into the accesses, and makes those of shared and local memory
 * 32 bits wide, as the interpreter needs them. */
#pragma once

#include "code/builder.h"

/* For a routine that has been simplified. */
void gt_ptx_fold_addresses(gt_ptx_builder *b, gt_ptx_routine *routine);
