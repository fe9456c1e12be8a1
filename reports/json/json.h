/* The pieces of results.json that other JSON output shares. */
#pragma once

#include "results/results.h"

#include <jansson.h>

/* A string of any bytes, cleaned. NULL stays NULL. */
json_t *gt_json_text(const char *text);
json_t *gt_json_texts(gt_strings texts);
json_t *gt_json_device(const gt_device *device);
/* Writes `before` and then `value`, which it frees. NULL is written as null. */
void gt_json_write(FILE *out, const char *before, json_t *value);
