/* Writes gt__run: the function that makes one case's arguments and expected values, launches the
 * kernel and has it judged. Private to build/. */
#pragma once

#include "build/harness/writer.h"

/* The types, tolerances and device variables that it uses come first, before the calls. */
void gt_write_declarations(gt_writer *w);
void gt_write_case(gt_writer *w);
