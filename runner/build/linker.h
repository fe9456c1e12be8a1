/* How gcc and clang link on each system. Private to build/. */
#pragma once

#include "base/list.h"

typedef struct {
    const char *os;
    const char *libraries[5]; /* that every program gets; ends with NULL */
    const char *symbol_prefix;
    bool has_rpath;
    bool is_gnu; /* it takes --wrap and -l:FILE */
} gt_linker;

/* `os` is as gt_system_os gives it. */
const gt_linker *gt_linker_of(const char *os);
/* The flag that takes `symbol` from an archive though nothing refers to it. */
const char *gt_linker_require(gt_arena *arena, const gt_linker *linker, const char *symbol);
