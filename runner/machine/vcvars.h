/* cl works only in the environment that Visual Studio's vcvarsall.bat sets up. */
#pragma once

#include "machine/compilers.h"
#include "process/supervisor.h"

/* On Windows, if cl is installed but not on PATH, gives this process that environment, and so all
 * that it starts. It is remembered in `cache_dir`; if that is NULL, cl is only put on PATH. Returns
 * a cause if vcvarsall.bat fails. */
gt_cause gt_vcvars_enter(gt_arena *arena, gt_supervisor *supervisor, const char *cache_dir);
