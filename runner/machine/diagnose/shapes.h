/* The regular expressions (PCRE2) under `lines` in the rules, which tell what kind of line a line
 * of a log is. Private to diagnose/. */
#pragma once

#include "base/error.h"
#include "base/list.h"

typedef enum {
    GT_SHAPE_SOURCE,
    GT_SHAPE_PASSING,
    GT_SHAPE_WARNING,
    GT_SHAPE_FAILURE,
    GT_SHAPE_TEST_START,
    GT_SHAPE_TEST_PASSED,
    /* Those above are tested often, so each line caches them as bits. */
    GT_SHAPE_GPU_FAILURE,
    GT_SHAPE_AFTERMATH,
    GT_SHAPE_SUCCESS,
    GT_SHAPE_PREFIX,
    GT_SHAPES
} gt_shape;
/* Their keys in the rules; ends with NULL. */
extern const char *const gt_shape_names[GT_SHAPES + 1];

typedef struct gt_shapes gt_shapes;

gt_shapes *gt_shapes_open(void);
void gt_shapes_close(gt_shapes *shapes);
/* Adds one more expression of a shape. Fails if it is not valid. */
bool gt_shapes_add(gt_shapes *shapes, gt_shape shape, const char *expression, gt_location at,
                   gt_error *err);
/* Call once, after the last gt_shapes_add. */
bool gt_shapes_seal(gt_shapes *shapes, gt_error *err);

bool gt_shapes_match(gt_shapes *shapes, gt_shape shape, const char *line, size_t length);
/* The length of the prefixes, such as timestamps, that the line starts with. */
size_t gt_shapes_prefix(gt_shapes *shapes, const char *line, size_t length);
