/* Saying why a call returns an error, since many programs ignore the error itself. */
#pragma once

#include "core/report.h"
#include "driver_types.h"

#include <stdarg.h>

/* Prints a note at the line of the program's call, unless many have been printed already. The
 * reason follows "FUNCTION fails because". */
void gt_sim_note_refusal(const char *function, const char *format, va_list args)
    GT_SIM_PRINTF(2, 0);

/* For the runtime's own calls. The first gives the usual reason for an error, and none for one that
 * programs provoke in order to find something out. */
void gt_sim_refuse(cudaError_t error);
void gt_sim_refuse_because(const char *format, ...) GT_SIM_PRINTF(1, 2);

enum { GT_SIM_REASON_SIZE = 256 };

/* An API that is built on the runtime explains its own calls. Until the next call of this, the
 * thread's reasons go to `reason`, or are printed if that is NULL. Returns where they went before.
 */
char *gt_sim_refusals_divert(char reason[GT_SIM_REASON_SIZE]);
