/* A graph or a host function may keep the address of a local variable of the host's. The checks
 * see when its function has returned, but not when that was inlined or only its block has ended. */
#pragma once

#include "ir.h"

/* Tells the checks where the locals end, in each function that hands addresses to the runtime. */
void gt_scopes_mark_ends(gt_ir *host);
