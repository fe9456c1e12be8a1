/* Has gputest-ptxas decode a module as the engine will. clang passes inline assembly on unread. */
#pragma once

#include "compiler/driver.h"
#include "link/manifest.h"

/* Fails if `module`, which is made from manifest->source, is not valid PTX. Otherwise adds what its
 * device code offers and needs to `manifest`. */
bool gt_assembler_check(gt_driver *driver, const char *module, gt_manifest *manifest);
