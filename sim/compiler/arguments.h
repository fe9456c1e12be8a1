/* The ways in which nvcc's arguments are packed into one another. */
#pragma once

#include "base/error.h"
#include "base/list.h"

/* Cuts `text` at any of `separators`, but not within quotes or after a backslash. */
gt_strings gt_arguments_split(gt_arena *arena, const char *text, const char *separators);

/* Adds `arguments` to `out`, with the words of each --options-file or @file in its place. */
bool gt_arguments_expand(gt_arena *arena, gt_strings arguments, gt_strings *out, gt_error *err);
