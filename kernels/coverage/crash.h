/* Handlers for crashes and fatal signals, for each system. */
#pragma once

/* Installs handlers that call gt_coverage_flush before the process dies. */
void gt_coverage_catch_crashes(void);
