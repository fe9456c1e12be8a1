#include "loader.h"

#include <dlfcn.h>
#include <stdint.h>

void *gt_sim_lapack_open(void)
{
    return dlopen(GT_SIM_LAPACK_FILE, RTLD_LAZY | RTLD_LOCAL);
}

gt_sim_lapack_symbol *gt_sim_lapack_find(void *library, const char *name)
{
    return (gt_sim_lapack_symbol *)(uintptr_t)dlsym(library, name);
}
