/* Asks the NVIDIA driver what GPUs there are. A driver can hang or crash, so only a child process
 * calls this: gputest itself, started with GT_DRIVER_COMMAND. */
#pragma once

#include <stdio.h>

#define GT_DRIVER_COMMAND "internal-probe-driver"
/* Starts the line that holds the answer, since a driver may print lines of its own. */
#define GT_DRIVER_ANSWER "gputest-driver: "

/* Prints {"load_error": text}, or {"status": CUresult, "version": 12040, "gpus": [{"name": text,
 * "arch": 90}], "witness": {"cupti": path, "problem": text}}. The last is there if the driver has
 * started the witness. */
void gt_driver_report(FILE *out);
