/* A linker that knows only the module at hand. The real one gives variables storage, and tells the
 * runtime of them. */
#include "link/link.h"

const char *gt_ptx_option(const gt_ptx_module *module, const char *name)
{
    (void)module, (void)name;
    return NULL;
}

gt_ptx_symbol *gt_ptx_link_resolve(gt_ptx_symbol *symbol)
{
    return symbol->linkage == GT_PTX_EXTERN ? NULL : symbol;
}

uint64_t gt_ptx_link_address(gt_ptx_symbol *symbol)
{
    return (uintptr_t)symbol;
}

gt_ptx_function *const *gt_ptx_link_addressed(size_t *count)
{
    *count = 0;
    return NULL;
}

size_t gt_ptx_link_module_count(void)
{
    return 1;
}

bool gt_ptx_link_is_constant(uint64_t address)
{
    (void)address;
    return false;
}
