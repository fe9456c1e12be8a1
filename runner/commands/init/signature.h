/* Reads a kernel's definition. Private to init/. */
#pragma once

#include "base/tokens.h"
#include "init/source.h"

typedef struct {
    const gt_token *first, *end;
} gt_token_range;

/* The token that closes the bracket at `open`, or `end` if none does. */
const gt_token *gt_token_range_closer(const gt_token *open, const gt_token *end);

/* `head` is all that comes before the name, `parameters` and `body` what their brackets hold. */
void gt_signature_read(gt_arena *arena, gt_token_range head, gt_token_range parameters,
                       gt_token_range body, gt_kernel_signature *kernel);
