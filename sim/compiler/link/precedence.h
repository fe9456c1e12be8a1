/* Objects of both front ends hold copies of the same inline functions and templates, and a linker
 * takes the first. But the source front end's kernels call those, and only its own copies have the
 * device's side of `#ifdef __CUDA_ARCH__`, or launch its own kernels. */
#pragma once

#include "base/map.h"

/* Edits a compiler's ELF assembly, so that its inline functions and virtual tables take precedence
 * over those of any object that was not edited so. So do the inline variables that are keys of
 * `variables`. */
char *gt_precedence_give(gt_arena *arena, const char *assembly, const gt_map *variables);
