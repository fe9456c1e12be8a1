/* The PTX parser. It reads a function's body only when asked, since a program seldom launches all
 * the kernels that it was built with. One module is for one thread at a time. */
#pragma once

#include "tree.h"

/* Copies `text`. Returns NULL and fills `error` if it is not PTX. */
gt_ptx_module *gt_ptx_parse_module(const char *text, gt_ptx_error *error);
void gt_ptx_module_close(gt_ptx_module *module);

/* `function` has a body. Returns NULL and fills `error` if that is malformed. */
const gt_ptx_body *gt_ptx_parse_body(gt_ptx_function *function, gt_ptx_error *error);

/* What a name stands for in a scope of a body, or else in its module. NULL if it is undeclared. */
gt_ptx_symbol *gt_ptx_look_up(const gt_ptx_function *function, uint32_t scope, const char *name);
