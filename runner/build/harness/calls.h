/* Writes the functions through which a kernel suite's program calls the user's code. Private to
 * build/.
 *
 * Each takes an array of pointers, so that C and C++ can share it: one to the value of each sweep
 * variable, and then for each of the suite's variables its buffer, or one to its value. They are
 * functions of their own so that no name from the suite can hide the one that they call. */
#pragma once

#include "build/harness/writer.h"

/* The definition of that array, as gt__values. */
void gt_write_values(gt_writer *w);

/* gt__launch, which returns the cudaError_t of a launcher or 0, and the checks of its arguments. */
void gt_write_launch(gt_writer *w);

/* Whether the reference is compiled separately from the kernel, in its own language. */
bool gt_reference_is_separate(const gt_unit *unit);
/* Defines gt__reference_N for the current instance, or only declares it if it is separate. */
void gt_write_reference(gt_writer *w);
/* The whole file for a reference that is separate. */
void gt_write_reference_file(gt_writer *w);
