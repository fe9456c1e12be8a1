/* Apple's linker leaves DWARF in the object files, and dsymutil gathers it into a file of its own.
 */
#pragma once

#include "line_table.h"

#include <mach-o/loader.h>

/* Sets the sections of `table` from the file at `path`, which stays mapped, and `linked_base` to
 * the address for which the image was linked. Fails unless the file was made from `image`. */
bool gt_sim_dsym_read(const char *path, const struct mach_header_64 *image,
                      gt_sim_line_table *table, uint64_t *linked_base);
