/* What gputest builds on Linux, but cannot on Windows or with cl. */
#pragma once

#include "machine/machine.h"
#include "plan/units.h"

/* Why the unit must be skipped here; no id if it need not be. */
gt_cause gt_unit_unported(const gt_machine *machine, const gt_unit *unit);
