/* stream-race and wrong-device: checks the bytes that each piece of work uses against the other
 * work in flight. The runtime's clocks say what is ordered, so the order of running plays no part.
 */
#pragma once

#include "checks/events.h"

/* Joins the checker to the runtime. Without `finds_races`, only wrong-device is checked. */
void gt_sim_stream_checks_start(bool finds_races);
/* Work of one case does not race with the next. */
void gt_sim_stream_checks_end_case(void);
/* A kernel's access is outside all allocations. Returns true if it races with the cudaFreeAsync of
 * that address, which is then reported when the kernel ends. */
bool gt_sim_stream_checks_see_freed(const gt_sim_access *access, uintptr_t address);
