/* Line coverage as Cobertura XML. */
#pragma once

#include <stdio.h>

/* A gt_output_writer; `context` is a gt_coverage_view. */
void gt_write_cobertura(FILE *out, const void *context);
