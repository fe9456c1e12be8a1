/* Adds the instructions that follow suspect values to where they have an effect: values of unset
 * locals, and in a program that `follows_all` also loads of unwritten memory and overflowed
 * results.
 *
 * The compiler computes both arms of a condition and then selects, and libraries compute with the
 * unused part of a tile. So such a value is reported only where it reaches an address, a branch, an
 * atomic, or a store to global memory. See code/taints.h and machine/taints.h. */
#pragma once

#include "code/builder.h"

/* For a checked program whose routines are all simplified, and have no dead code. */
void gt_ptx_add_taints(gt_ptx_builder *b);
