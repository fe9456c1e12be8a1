/* Reports what the checkers find: to gputest, or without it on standard error. */
#pragma once

#include "core/report.h"
#include "policy.h"
#include "protocol/ways.h"

typedef struct gt_sim_finding gt_sim_finding;

/* Starts a finding. `other` is a second place that belongs to it, or has no file. Returns NULL if
 * it is not wanted or is a repeat, which is only counted. */
gt_sim_finding *gt_sim_finding_open(gt_sim_check check, gt_sim_place at, gt_sim_place other);
/* The same for one that only warns, unless the user has asked that its check fail. It does not make
 * a later one that is not minor a repeat. */
gt_sim_finding *gt_sim_finding_open_minor(gt_sim_check check, gt_sim_place at, gt_sim_place other);
/* The same for a misuse of memory, which is no repeat if its line has not gone wrong in this way.
 */
gt_sim_finding *gt_sim_finding_open_way(gt_sim_check check, gt_sim_place at, gt_ways way);

/* Adds a line. The first must stand alone; the source line is put below it. */
void gt_sim_finding_say(gt_sim_finding *finding, const char *format, ...) GT_SIM_PRINTF(2, 3);
/* Adds "WHAT at FILE:LINE" and that line's source, if the place is known. */
void gt_sim_finding_point(gt_sim_finding *finding, const char *what, gt_sim_place place);

/* Says why it may be no defect, and makes it minor. */
void gt_sim_finding_downgrade(gt_sim_finding *finding, const char *reason);
/* Findings are numbered by step, so that the runner can tell which came first. A step begins when
 * a launch starts, ends or fails. Returns its number. */
unsigned gt_sim_findings_next_step(void);
/* For a finding that is reported later than it happened. */
void gt_sim_finding_set_step(gt_sim_finding *finding, unsigned step);

/* Reports it at once, so that it outlasts a crash or a hang. Returns whether it is an error. */
bool gt_sim_finding_close(gt_sim_finding *finding, const char *hint);
/* Closing one stops a debugger that waits for it. Call this for one that will be closed only when
 * its thread has gone. */
void gt_sim_finding_stop_debugger(gt_sim_finding *finding);
/* The same for one that can only be opened then. */
void gt_sim_finding_foresee(gt_sim_check check, gt_sim_place at, gt_sim_place other);
/* Drops one that has not been closed, as if it had never been opened. */
void gt_sim_finding_withdraw(gt_sim_finding *finding);

/* Reports how often each was repeated, and forgets them. */
void gt_sim_findings_end_case(void);
/* Whether this process has reported an error. */
bool gt_sim_findings_have_error(void);
