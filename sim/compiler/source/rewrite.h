/* Turns preprocessed CUDA into plain C++ that runs on the simulator, line for line. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

typedef struct {
    bool inline_kernels; /* force each kernel's body into its thread loop */
    bool checked;        /* for --sim-checks */
} gt_rewrite_options;

/* Adds the C++ to `out`. `*is_clang` says which compiler preprocessed `text`. Fails on brackets
 * that do not match, on malformed CUDA syntax, and on a header that the simulator lacks. */
bool gt_rewrite(const char *text, gt_rewrite_options options, gt_buffer *out, bool *is_clang,
                gt_error *err);
