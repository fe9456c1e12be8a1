/* Numbers, durations, sizes and GPU architectures as people write them. Each parser takes the
 * whole text or returns false. */
#pragma once

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

/* Decimal, or hexadecimal after 0x. */
bool gt_parse_integer(const char *text, int64_t *value);
/* Finite. */
bool gt_parse_number(const char *text, double *value);
/* "30", "30s", "250ms", "1.5 min", "1h30m". More than zero, and at most a year. */
bool gt_parse_duration(const char *text, double *seconds);
/* "4096", "64MB", "1.5 GiB". A kilobyte is 1024 bytes. */
bool gt_parse_size(const char *text, int64_t *bytes);
/* "sm_90", "sm_90a", "compute_90", "90" and "9.0" all give 90. `variant` gets the last letter,
 * or 0. */
bool gt_parse_arch(const char *text, int *arch, char *variant);

/* "0.25 s", "12.3 s", "2 min 5 s". */
char *gt_format_duration(gt_arena *arena, double seconds);
