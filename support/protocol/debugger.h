/* How `gputest debug` has the simulator stop in a debugger (docs/guides/debug.md). */
#pragma once

/* "any" stops at each error. "ID LINE WAYS KERNEL" passes over all findings before that one, which
 * may be a warning. WAYS is a gt_ways. KERNEL has no namespace, and is left out for a finding of
 * the host's. */
#define GT_STOP_VARIABLE "GPUTEST_SIM_STOP"
#define GT_STOP_AT_ANY "any"

/* The simulator stops by calling this function, in which the debugger has a breakpoint. */
#define GT_STOP_FUNCTION gt_sim_debugger_stop
/* A uint64_t: an address within the call that the user's innermost frame is making, or 0. */
#define GT_STOP_ADDRESS gt_sim_debugger_address
