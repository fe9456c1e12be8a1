#include "modules.h"

#include "engine/report.h"
#include "runtime/state.h"

const gt_sim_module *gt_sim_module_at(const void *base, gt_sim_module_reader *read,
                                      const void *data)
{
    static gt_sim_module *modules;
    gt_sim_lock();
    gt_sim_module *found = modules;
    while (found && found->base != base)
        found = found->next;
    if (!found) {
        found = read(base, data);
        found->next = modules;
        modules = found;
    }
    gt_sim_unlock();
    return found;
}

void gt_sim_module_lines(const gt_sim_module *module, uintptr_t pc, gt_sim_line_visitor *visit,
                         void *data)
{
    if (!module)
        return;
    char path[GT_OS_LONGEST_PATH];
    uint64_t linked = pc - (uintptr_t)module->base + module->linked_base;
    int line = gt_sim_line_table_find(&module->lines, linked, path, sizeof path);
    if (line)
        visit(data, path, line);
}
