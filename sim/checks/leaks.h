/* leak: device memory that a case allocated and did not free. */
#pragma once

void gt_sim_leaks_report(void);
