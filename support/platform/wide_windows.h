/* Converts between our UTF-8 and Windows's UTF-16. Private to platform/. */
#pragma once

#include "base/error.h"
#include "base/list.h"

#include <windows.h>

/* NULL stays NULL. */
wchar_t *gt_wide(gt_arena *arena, const char *text);
char *gt_narrow(gt_arena *arena, const wchar_t *text);
/* "NAME=value" strings as the sorted block that CreateProcessW takes. */
wchar_t *gt_wide_environment(gt_arena *arena, gt_strings variables);

/* As gt_fs_fail, with the reason that GetLastError gives. */
bool gt_windows_fail(gt_error *err, const char *action, const char *path);
