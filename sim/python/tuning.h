/* What gputest_sim calls through ctypes to compare the configurations of an autotuned kernel. */
#pragma once

#include "core/script.h"

#include <stddef.h>

/* Copies device memory at once, with what the checks know of its being written. */
void gt_python_copy(void *to, const void *from, size_t size);

/* Writes a `choices` record, unless autotune-hazard is off or accepted there. */
void gt_python_offer_choices(const gt_sim_script_line *kernel, const char *message, int count);
/* Reports an autotune-hazard. */
void gt_python_report_tuning(const gt_sim_script_line *kernel, const char *message,
                             const char *hint);
