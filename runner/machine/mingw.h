/* Programs from mingw-w64's gcc load its runtime DLLs from PATH, where Git Bash puts its own, from
 * another gcc, first. */
#pragma once

#include "base/list.h"

/* `dirs` are those of PATH. If another directory's copy of a DLL in `compiler_dir` would be loaded,
 * returns them with `compiler_dir` added just before that directory. Otherwise returns none. */
gt_strings gt_mingw_prefer_runtime(gt_arena *arena, gt_strings dirs, const char *compiler_dir);
