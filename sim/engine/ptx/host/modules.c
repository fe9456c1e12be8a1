#include "modules.h"

#include "checks/events.h"
#include "core/lock.h"
#include "core/report.h"
#include "kernels.h"
#include "link/link.h"
#include "runtime/functions.h"
#include "runtime/module.h"
#include "runtime/observer.h"
#include "syntax/parse.h"

#include <stdio.h>

struct gt_ptx_loaded {
    gt_ptx_module *module;
    gt_ptx_map kernels; /* by name */
};

/* Up to the first line that is no comment and none of the opening directives, which the oldest
 * releases put before their banner. */
static size_t heading_length(const char *text)
{
    const char *at = text;
    for (;;) {
        at += strspn(at, " \t\r\n\xef\xbb\xbf");
        if (strncmp(at, "//", 2) != 0 && strncmp(at, ".version", 8) != 0 &&
            strncmp(at, ".target", 7) != 0 && strncmp(at, ".address_size", 13) != 0)
            return (size_t)(at - text);
        at += strcspn(at, "\n");
    }
}

const char *gt_ptx_refusal(const void *image)
{
#define BECAUSE                                                                                    \
    ", and the licence of NVIDIA's tools forbids translating their output for another platform; "  \
    "build this code with gputest-nvcc, or run it on a GPU"
    static const char *const marks[] = {"NVIDIA NVVM Compiler", "Based on NVVM",
                                        "Cuda compilation tools", "nvopencc"};
    const char *text = image;
    if (strncmp(text, "\x50\xed\x55\xba", 4) == 0)
        return "this device code is a fatbin of NVIDIA's compiler" BECAUSE;
    if (strncmp(text, "\177ELF", 4) == 0)
        return "this device code is a cubin of NVIDIA's compiler" BECAUSE;
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
        if (memmem(text, heading_length(text), marks[i], strlen(marks[i])))
            return "this PTX comes from nvcc, NVRTC or libNVVM" BECAUSE;
    }
    return NULL;
}

static void add_kernels(gt_ptx_loaded *loaded)
{
    gt_ptx_module *module = loaded->module;
    for (size_t i = 0; i < module->symbol_count; i++) {
        gt_ptx_symbol *symbol = module->symbols[i];
        if (!symbol->function || !symbol->function->is_kernel || !symbol->function->text)
            continue;
        const gt_sim_kernel *kernel = gt_ptx_kernel_open(symbol->function);
        gt_ptx_map_set(&loaded->kernels, &module->pool, gt_ptx_name_key(symbol->name, 0),
                       (void *)kernel);
        gt_sim_function_bind(kernel, kernel);
        symbol->address = (uintptr_t)kernel;
    }
}

static gt_ptx_loaded *load(gt_ptx_module *module, int arch)
{
    gt_ptx_loaded *loaded = GT_PTX_NEW(&module->pool, gt_ptx_loaded, 1);
    loaded->module = module;
    if (gt_ptx_option(module, "checked"))
        gt_sim_checks_start();
    gt_sim_module_register(
        &(gt_sim_module){.arch = arch, .is_checked = gt_ptx_option(module, "checked")});
    gt_sim_lock();
    add_kernels(loaded);
    gt_ptx_link_add(module);
    gt_sim_unlock();
    return loaded;
}

gt_ptx_loaded *gt_ptx_load_module(const char *text, gt_ptx_error *error)
{
    const char *refusal = gt_ptx_refusal(text);
    if (refusal) {
        error->at = (gt_ptx_position){1, 1};
        snprintf(error->message, sizeof error->message, "%s", refusal);
        return NULL;
    }
    gt_ptx_module *module = gt_ptx_parse_module(text, error);
    return module ? load(module, module->arch) : NULL;
}

gt_ptx_loaded *gt_ptx_load_parsed(gt_ptx_module *module)
{
    if (gt_sim_checks)
        *GT_PTX_PUSH(&module->pool, module->pragmas, module->pragma_count) = "gputest checked";
    return load(module, 0);
}

const gt_sim_kernel *gt_ptx_find_kernel(gt_ptx_loaded *loaded, const char *name, const void *stub)
{
    const gt_sim_kernel *kernel = gt_ptx_map_find(&loaded->kernels, gt_ptx_name_key(name, 0));
    if (kernel && stub) {
        gt_ptx_symbol *symbol = gt_ptx_map_find(&loaded->module->names, gt_ptx_name_key(name, 0));
        gt_sim_function_bind(stub, kernel);
        symbol->address = (uintptr_t)stub;
    }
    return kernel;
}

bool gt_ptx_check_module(gt_ptx_loaded *loaded, gt_ptx_error *error)
{
    for (size_t i = 0; i < loaded->module->symbol_count; i++) {
        const gt_sim_kernel *kernel =
            gt_ptx_find_kernel(loaded, loaded->module->symbols[i]->name, NULL);
        if (kernel && !gt_ptx_kernel_check(kernel, error))
            return false;
    }
    return true;
}

void gt_ptx_share_if_managed(gt_ptx_loaded *loaded, const char *name, void *storage, size_t size)
{
    gt_sim_lock();
    gt_ptx_symbol *symbol = gt_ptx_map_find(&loaded->module->names, gt_ptx_name_key(name, 0));
    symbol = symbol ? gt_ptx_link_resolve(symbol) : NULL;
    if (symbol && symbol->is_managed && !symbol->address && symbol->size <= size)
        gt_ptx_link_place(symbol, storage);
    gt_sim_unlock();
}

void *gt_ptx_find_variable(gt_ptx_loaded *loaded, const char *name, size_t *size)
{
    gt_sim_lock();
    gt_ptx_symbol *symbol = gt_ptx_map_find(&loaded->module->names, gt_ptx_name_key(name, 0));
    symbol = symbol ? gt_ptx_link_resolve(symbol) : NULL;
    bool is_found = symbol && (symbol->space == GT_PTX_GLOBAL || symbol->space == GT_PTX_CONST);
    void *address = is_found ? (void *)(uintptr_t)gt_ptx_link_address(symbol) : NULL;
    *size = is_found ? symbol->size : 0;
    gt_sim_unlock();
    return address;
}
