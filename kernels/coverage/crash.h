/* The ways in which each system ends a program early. */
#pragma once

/* From now on they call gt_coverage_flush first. */
void gt_coverage_catch_crashes(void);
