#include "machine/limit.h"

#include "base/units.h"
#include "platform/system.h"

double gt_probe_time_limit(double usual)
{
    const char *limit = gt_system_getenv("GPUTEST_PROBE_TIMEOUT");
    double seconds;
    return limit && gt_parse_duration(limit, &seconds) ? seconds : usual;
}
