/* Compiler wrapper scripts for a project's own build, which add gputest's flags to each call. For
 * `sim` their folder is laid out as a CUDA toolkit. Private to build/. */
#pragma once

#include "build/tree.h"

/* Writes `nvcc`, and with `with_host` the host compilers too, into TOOLS/toolkit/bin. Returns the
 * folder above that, or NULL. */
const char *gt_wrappers_write(const gt_tree_builder *builder, const gt_tree *tree, bool with_host);

/* A build may ask nvidia-smi what to build for. For `sim`, and for `cuda` where there is no GPU,
 * this puts a script that answers on the PATH of `env`. */
bool gt_wrappers_add_smi(const gt_tree_builder *builder, const gt_tree *tree, gt_strings *env);
