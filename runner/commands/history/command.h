/* `gputest history`. */
#pragma once

#include "base/error.h"
#include "history/journal.h"

/* Prints the cases that `names` match, or all. Returns the exit status. */
int gt_history_show(const gt_journal *journal, gt_strings names, bool as_json, gt_error *err);
