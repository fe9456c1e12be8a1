/* What the libFuzzer targets share. */
#pragma once

#include "base/arena.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Writes the input to a file, and returns its name. The working directory becomes a scratch
 * folder that holds it. */
const char *gt_fuzz_file(const uint8_t *data, size_t size);
