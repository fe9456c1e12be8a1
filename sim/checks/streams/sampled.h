/* The bytes that the running kernel uses through textures and surfaces. Those accesses go through
 * the runtime, and so are not in the kernel's footprint. */
#pragma once

#include "checks/footprint.h"

/* Any worker may call it. */
void gt_sim_sampled_add(uintptr_t address, size_t size, bool is_write);
/* After the kernel: shows the bytes to `see`, and forgets them. */
void gt_sim_sampled_take(void (*see)(const gt_sim_footprint *footprint));
