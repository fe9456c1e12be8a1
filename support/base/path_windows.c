#include "base/path_system.h"

#include <ctype.h>
#include <string.h>

const char gt_path_separators[] = "/\\";

static bool is_separator(char c)
{
    return c == '/' || c == '\\';
}

/* "C:\", "\\server\share\", or "\" for the top of the current drive. */
size_t gt_path_root_length(const char *path)
{
    if (isalpha((unsigned char)path[0]) && path[1] == ':' && is_separator(path[2]))
        return 3;
    if (!is_separator(path[0]))
        return 0;
    if (!is_separator(path[1]) || !path[2] || is_separator(path[2]))
        return 1;
    size_t length = 2;
    for (int part = 0; part < 2; part++) {
        length += strcspn(path + length, gt_path_separators);
        length += path[length] != '\0';
    }
    return length;
}

const char *gt_path_root(gt_arena *arena, const char *base, const char *path)
{
    if (gt_path_root_length(path) <= 1 && gt_path_root_length(base))
        path = base;
    size_t length = gt_path_root_length(path);
    if (!length)
        return "";
    char *root = gt_format(arena, "%.*s/", (int)length - is_separator(path[length - 1]), path);
    for (char *c = root; (c = strchr(c, '\\'));)
        *c = '/';
    root[0] = (char)toupper((unsigned char)root[0]);
    return root;
}

bool gt_path_starts_alike(const char *a, const char *b, size_t length)
{
    return _strnicmp(a, b, length) == 0;
}

/* These are devices in every folder, with any extension. */
bool gt_path_is_reserved(const char *name)
{
    static const char *const devices[] = {"con", "prn", "aux", "nul", "com#", "lpt#"};
    size_t length = strcspn(name, ".");
    for (size_t i = 0; i < GT_COUNT(devices); i++) {
        if (length == strlen(devices[i]) && _strnicmp(name, devices[i], 3) == 0 &&
            (length == 3 || isdigit((unsigned char)name[3])))
            return true;
    }
    return false;
}
