/* Accesses by host code to memory that the runtime allocated. */
#pragma once

#include "checks/events.h"

void gt_sim_host_access(uintptr_t address, size_t size, gt_sim_access_kind kind);
bool gt_sim_is_in_thrust(void);
