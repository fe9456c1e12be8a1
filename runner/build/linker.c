#include "build/linker.h"

#include <string.h>

const gt_linker *gt_linker_of(const char *os)
{
    static const gt_linker linkers[] = {
        {"windows", {"-lm", "-lpthread"}, "", .is_gnu = true},
        {"macos", {NULL}, "_", .has_rpath = true},
        {"linux", {"-lm", "-ldl", "-lrt", "-lpthread"}, "", .has_rpath = true, .is_gnu = true},
    };
    size_t i = 0;
    while (i + 1 < GT_COUNT(linkers) && strcmp(linkers[i].os, os) != 0)
        i++;
    return &linkers[i];
}

const char *gt_linker_require(gt_arena *arena, const gt_linker *linker, const char *symbol)
{
    return gt_format(arena, linker->is_gnu ? "-u%s%s" : "-Wl,-u,%s%s", linker->symbol_prefix,
                     symbol);
}
