/* A child's environment, as changes to our own: "NAME=value" sets a variable and "NAME" removes
 * it. A later change wins. */
#pragma once

#include "base/list.h"

void gt_env_set(gt_arena *arena, gt_strings *changes, const char *name, const char *value);
/* Puts `entry` first in a list that ':' separates. */
void gt_env_prepend(gt_arena *arena, gt_strings *changes, const char *name, const char *entry);
void gt_env_unset(gt_arena *arena, gt_strings *changes, const char *name);
/* The value that the child would see, or NULL. */
const char *gt_env_get(gt_strings changes, const char *name);
/* The whole environment. */
gt_strings gt_env_apply(gt_arena *arena, gt_strings changes);
/* Replaces $NAME and ${NAME} by what the child would see. */
const char *gt_env_expand(gt_arena *arena, gt_strings changes, const char *text);
