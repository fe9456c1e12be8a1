/* Reads a kernel's definition. Private to init/. */
#pragma once

#include "base/tokens.h"
#include "init/source.h"

typedef struct {
    const gt_token *first, *end;
} gt_span;

/* The token that closes the bracket at `open`, or `end` if none does. */
const gt_token *gt_span_closer(const gt_token *open, const gt_token *end);

/* `head` is all that comes before the name, `parameters` and `body` what their brackets hold. */
void gt_signature_read(gt_arena *arena, gt_span head, gt_span parameters, gt_span body,
                       gt_kernel_signature *kernel);
