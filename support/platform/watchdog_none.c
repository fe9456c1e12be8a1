/* On Windows, Job Objects end the descendants. macOS has no way to adopt them. */
#include "platform/watchdog.h"

void gt_watchdog_start(void) {}

void gt_watchdog_set_cleanup(gt_strings argv)
{
    (void)argv;
}
