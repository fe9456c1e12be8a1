/* What gputest-nvcc keeps between runs, in the user's cache folder. All of it may be lost. */
#pragma once

#include "base/arena.h"

/* A path that belongs to `key`. NULL if there is no cache. */
const char *gt_cache_path(gt_arena *arena, const char *key);

/* NULL if nothing is stored. */
const char *gt_cache_get(gt_arena *arena, const char *key);
void gt_cache_put(gt_arena *arena, const char *key, const char *text);
