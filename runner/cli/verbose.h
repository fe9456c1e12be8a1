/* Shows the commands that gputest starts and what they print, without the secrets. */
#pragma once

#include "process/supervisor.h"
#include "redact/secrets.h"
#include "text/console.h"

typedef struct {
    const gt_console *console;
    gt_secrets secrets;
} gt_verbose;

/* For --verbose. `verbose` must last as long as the supervisor. */
gt_observer gt_verbose_observer(gt_verbose *verbose);
