#include "builtins.h"

#include "tables.h"

#include <string.h>

static const gt_ptx_builtin *find_in(const gt_ptx_builtin *table, const char *name)
{
    for (const gt_ptx_builtin *row = table; row->name; row++) {
        if (!strcmp(row->name, name))
            return row;
    }
    return NULL;
}

const gt_ptx_builtin *gt_ptx_builtin_find(const char *name)
{
    static const gt_ptx_builtin *const tables[] = {
        gt_ptx_libc_builtins,    gt_ptx_vector_math_builtins, gt_ptx_math_builtins,
        gt_ptx_texture_builtins, gt_ptx_random_builtins,      gt_ptx_runtime_builtins,
    };
    /* Headers call the math library by libdevice's names, and LLVM by the C library's. */
    static const char libdevice[] = "__nv_";
    if (!strncmp(name, libdevice, strlen(libdevice)))
        name += strlen(libdevice);
    const gt_ptx_builtin *found = NULL;
    for (size_t i = 0; !found && i < sizeof tables / sizeof *tables; i++)
        found = find_in(tables[i], name);
    return found;
}
