/* Splits the output of `gcov --stdout` into one listing for each source. Private to coverage/. */
#pragma once

#include "base/error.h"
#include "base/list.h"

/* Gives the absolute path to list for a source as gcov names it, or NULL to leave it out. */
typedef const char *gt_listing_filter(void *context, const char *source);

/* Writes DIR/N.gcov, and counts them in `*written`. The parts that repeat a template's lines for
 * each of its instances are dropped, since the lines before them have the sums. */
bool gt_listing_split(const char *path, const char *dir, gt_listing_filter *filter, void *context,
                      size_t *written, gt_error *err);
