/* What all HTML pages share: the <head>, and a marker that identifies them as gputest's. */
#pragma once

#include "page/assets.h"
#include "results/results.h"

#include <stdio.h>

/* Writes all that comes before the body. The page may use this style and this script, which may be
 * NULL, and can load nothing. */
void gt_document_begin(FILE *out, const char *title, const gt_asset *style, const gt_asset *script);
/* Whether the file is a page that gputest wrote. */
bool gt_document_is_ours(const char *path);

/* A relative path, URL-encoded so that no part of it reads as a scheme, a query or a fragment. */
const char *gt_document_link(gt_arena *arena, const char *path);
/* A bar that shows the share of lines that ran. */
void gt_document_coverage_bar(FILE *out, gt_line_totals totals);
