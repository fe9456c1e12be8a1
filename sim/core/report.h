/* Tells gputest and the user what the simulator could not do. */
#pragma once

#include "record/os.h"

#include <stdbool.h>
#include <stddef.h>

#define GT_SIM_PRINTF(format_at, first_at) GT_OS_PRINTF(format_at, first_at)

/* The status of a process that the simulator ends. Neither a pass nor, as 77 is, the test's own
 * skip. */
enum { GT_SIM_EXIT_STATUS = 70 };

/* Has the current case skipped, says why on standard error, and ends the process. */
_Noreturn void gt_sim_skip(const char *cause, const char *file, int line, const char *format, ...)
    GT_SIM_PRINTF(4, 5);

/* The same with a hint. sim/python calls it. */
_Noreturn void gt_sim_skip_with_hint(const char *cause, const char *message, const char *hint,
                                     const char *file, int line);

/* Warns of something that the simulator cannot do here, and goes on. */
void gt_sim_admit(const char *message);

/* Called before main() by a file that clang refused, with what it said. */
void gt_sim_tell_fallback(const char *message);

/* Ends the process when the simulator itself cannot go on. */
_Noreturn void gt_sim_fatal(const char *format, ...) GT_SIM_PRINTF(1, 2);

/* For exit handlers: whether one of those two is why they run. */
bool gt_sim_has_ended_process(void);

/* The heap, for the simulator's own records. These end the process rather than return NULL. */
void *gt_sim_alloc(size_t size); /* zeroed */
void *gt_sim_realloc(void *block, size_t size);
void *gt_sim_duplicate(const void *bytes, size_t size);
