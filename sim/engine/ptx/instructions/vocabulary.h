/* Tells an instruction that the table lacks from one that PTX lacks. */
#pragma once

#include "syntax/tree.h"

/* For an opcode that matches no row, in a module for `arch`. Returns NULL if it may be valid PTX,
 * and otherwise what is wrong with it, to follow its name in a message. */
const char *gt_ptx_misspelling(const gt_ptx_opcode *opcode, int arch, gt_ptx_pool *pool);
