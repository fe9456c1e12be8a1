/* The journal on disk. docs/guides/history.md gives the format. */
#pragma once

#include "base/error.h"
#include "history/journal.h"

/* Without a file at `path`, it starts from what `units_path`, a file of plan/history.h, says of the
 * last run. A damaged line is passed over. Fails only on a file of a later format. */
bool gt_journal_load(gt_journal *journal, const char *path, const char *units_path, gt_error *err);
bool gt_journal_save(const gt_journal *journal, const char *path, gt_error *err);
