#include "base/path_system.h"

#include <string.h>

const char gt_path_separators[] = "/";

size_t gt_path_root_length(const char *path)
{
    return path[0] == '/';
}

const char *gt_path_root(gt_arena *arena, const char *base, const char *path)
{
    (void)arena;
    return base[0] == '/' || path[0] == '/' ? "/" : "";
}

bool gt_path_starts_alike(const char *a, const char *b, size_t length)
{
    return strncmp(a, b, length) == 0;
}

bool gt_path_is_reserved(const char *name)
{
    (void)name;
    return false;
}
