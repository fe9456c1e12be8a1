/* What `gputest doctor --json` prints; docs/guides/doctor.md describes it. */
#pragma once

#include "doctor/doctor.h"

void gt_doctor_print_json(gt_arena *arena, const gt_survey *survey, gt_findings findings);
