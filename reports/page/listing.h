/* A source file as the lines that a page lists. */
#pragma once

#include "results/coverage.h"

/* Without their line ends. There are none if the text of the file is not at hand. */
gt_strings gt_listing_lines(gt_arena *arena, const gt_coverage *coverage, const char *path);
