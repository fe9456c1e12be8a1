#include "loader.h"

#include <windows.h>

void *gt_sim_lapack_open(void)
{
    return LoadLibraryA(GT_SIM_LAPACK_FILE);
}

gt_sim_lapack_symbol *gt_sim_lapack_find(void *library, const char *name)
{
    return (gt_sim_lapack_symbol *)GetProcAddress(library, name);
}
