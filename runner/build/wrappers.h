/* Compiler wrapper scripts for a project's own build, which add gputest's flags to each call. For
 * `sim` their folder is laid out as a CUDA toolkit. Private to build/. */
#pragma once

#include "build/tree.h"

/* Writes `nvcc`, and with `with_host` the host compilers too, into TOOLS/toolkit/bin. Returns the
 * folder above that, or NULL. */
const char *gt_wrappers_write(const gt_tree_builder *builder, const gt_tree *tree, bool with_host);
