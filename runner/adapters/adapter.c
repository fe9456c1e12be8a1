#include "adapters/adapter.h"

#include <assert.h>
#include <string.h>

static const gt_adapter exit_adapter = {.name = "exit", .is_one_case = true};
static const gt_adapter kernel_adapter = {.name = "kernel", .selects = true};

const gt_adapter *gt_adapter_for(const gt_unit *unit)
{
    static const struct {
        const gt_adapter *built, *foreign; /* for programs that gputest builds, and for others */
    } all[] = {
        {&exit_adapter, &exit_adapter},
        {&gt_built_check_adapter, &gt_foreign_check_adapter},
        {&kernel_adapter, &kernel_adapter},
    };
    size_t i = 0;
    while (i + 1 < GT_COUNT(all) && strcmp(all[i].built->name, gt_unit_framework(unit)) != 0)
        i++;
    assert(strcmp(all[i].built->name, gt_unit_framework(unit)) == 0);
    return unit->inputs ? all[i].built : all[i].foreign;
}
