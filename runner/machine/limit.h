/* How long a probe of the machine may take. */
#pragma once

/* $GPUTEST_PROBE_TIMEOUT in seconds if that is a time, else `usual`. */
double gt_probe_time_limit(double usual);
