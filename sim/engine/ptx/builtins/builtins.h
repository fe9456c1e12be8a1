/* The functions that PTX may call without defining them. */
#pragma once

#include "machine/builtin.h"

/* NULL if there is none of that name. */
const gt_ptx_builtin *gt_ptx_builtin_find(const char *name);
