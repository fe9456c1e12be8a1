/* The names of types that a kernel suite may use besides those of C++. */
#pragma once

#include "base/arena.h"

#include <stdbool.h>

/* `type` with each short name, such as bf16 or uint8, spelled as CUDA has it. */
const char *gt_type_spell(gt_arena *arena, const char *type);
/* The same for one word; NULL if it needs no other spelling. */
const char *gt_type_alias(const char *word);
/* Whether a spelled type is a number that C has too. */
bool gt_type_is_c_number(gt_arena *arena, const char *type);
/* Whether it is __half or __nv_bfloat16. */
bool gt_type_is_narrow(const char *type);
