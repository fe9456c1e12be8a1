/* results.json, and the pieces of it that other JSON output shares. */
#pragma once

#include "results/results.h"

#include <jansson.h>

/* A gt_output_writer; `context` is a gt_results. */
void gt_write_json(FILE *out, const void *context);

/* A JSON string from any bytes, cleaned as in base/utf8.h. NULL stays NULL. */
json_t *gt_json_text(const char *text);
json_t *gt_json_texts(gt_strings texts);
json_t *gt_json_device(const gt_device *device);
/* Writes `before` and then `value`, which it frees. NULL is written as null. */
void gt_json_write(FILE *out, const char *before, json_t *value);
