/* Replaces a file atomically: readers see the old one or all of the new one. */
#pragma once

#include "base/error.h"

/* Writes to `out`. It need not check for errors: gt_output_replace does. */
typedef void gt_output_writer(FILE *out, const void *context);

/* On failure the old file is left as it was. */
bool gt_output_replace(const char *path, gt_output_writer *write, const void *context,
                       gt_error *err);

/* Flushes standard output, and fails if any write to it or to standard error has failed. */
bool gt_output_check_stdio(gt_error *err);
