/* A source file as the lines that a page lists. */
#pragma once

#include "results/coverage.h"

/* Without line ends. Empty if the file's text is not available. */
gt_strings gt_listing_lines(gt_arena *arena, const gt_coverage *coverage, const char *path);
