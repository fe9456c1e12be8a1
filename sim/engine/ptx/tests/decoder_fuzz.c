/* Parses and decodes the input. The linker keeps modules for ever, so this has one that knows only
 * the module at hand. */
#include "compile/compile.h"
#include "core/report.h"
#include "link/link.h"
#include "syntax/parse.h"
#include "testing/fuzz.h"

#include <stdlib.h>

static gt_ptx_function *addressed[16];
static size_t addressed_count;

const char *gt_ptx_option(const gt_ptx_module *module, const char *name)
{
    return module->pragma_count ? name : NULL;
}

gt_ptx_symbol *gt_ptx_link_resolve(gt_ptx_symbol *symbol)
{
    return symbol->linkage == GT_PTX_EXTERN ? NULL : symbol;
}

uint64_t gt_ptx_link_address(gt_ptx_symbol *symbol)
{
    if (symbol->function && !symbol->function->is_kernel && !symbol->address &&
        addressed_count < sizeof addressed / sizeof *addressed)
        addressed[addressed_count++] = symbol->function;
    return symbol->address = (uintptr_t)symbol;
}

gt_ptx_function *const *gt_ptx_link_addressed(size_t *count)
{
    *count = addressed_count;
    return addressed;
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

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = memcpy(gt_sim_alloc(size + 1), data, size);
    gt_ptx_error error;
    gt_ptx_module *module = gt_ptx_parse_module(text, &error);
    free(text);
    if (!module)
        return 0;
    addressed_count = 0;
    for (size_t i = 0; i < 2 * module->symbol_count; i++) {
        gt_ptx_function *function = module->symbols[i / 2]->function;
        if (!function || !function->is_kernel || !function->text)
            continue;
        gt_ptx_program *program = gt_ptx_compile(function, i % 2).program;
        gt_ptx_pool_close(&program->pool);
    }
    gt_ptx_module_close(module);
    return 0;
}
