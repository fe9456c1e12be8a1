#include "module.h"

#include "core/script.h"
#include "functions.h"

#include <stdatomic.h>

static atomic_bool has_unchecked_module;

void gt_sim_module_register(const gt_sim_module *module)
{
    gt_sim_script_note_kernels();
    if (!module->is_checked)
        has_unchecked_module = true;
    gt_sim_note_compiled_arch(module->arch);
    for (size_t i = 0; i < module->kernel_count; i++)
        gt_sim_function_bind(module->kernels[i].stub, module->kernels[i].kernel);
    for (size_t i = 0; i < module->variable_count; i++) {
        const gt_sim_module_variable *variable = &module->variables[i];
        gt_sim_add_variable(variable->address, variable->size, variable->flags);
    }
}

bool gt_sim_modules_are_all_checked(void)
{
    return !has_unchecked_module;
}
