/* junit.xml, as docs/reference/reports.md describes it. */
#pragma once

#include <stdio.h>

/* A gt_output_writer; `context` is a gt_results. */
void gt_write_junit(FILE *out, const void *context);
