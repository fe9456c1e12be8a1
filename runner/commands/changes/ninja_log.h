/* Reads .ninja_deps, where Ninja keeps what the compiler said that each object was made from. */
#pragma once

#include "base/list.h"
#include "base/map.h"

typedef struct {
    int64_t built_ns;
    gt_strings inputs;
} gt_object_inputs;

/* Maps each object's path to its gt_object_inputs. The map is empty for a format other than
 * version 4, that of Ninja 1.10 and later, and for a damaged log. */
gt_map gt_ninja_log_read(gt_arena *arena, const void *bytes, size_t size);
