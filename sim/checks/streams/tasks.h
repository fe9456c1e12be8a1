/* stream-race and wrong-device: checks the bytes that each piece of work uses against the other
 * work in flight. The runtime's clocks say what is ordered, so the order of running plays no part.
 */
#pragma once

#include <stdbool.h>

/* Joins the checker to the runtime. Without `finds_races`, only wrong-device is checked. */
void gt_sim_stream_checks_start(bool finds_races);
/* Work of one case does not race with the next. */
void gt_sim_stream_checks_end_case(void);
