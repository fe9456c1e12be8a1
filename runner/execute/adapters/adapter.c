#include "adapters/adapter.h"

#include <assert.h>
#include <string.h>

static const gt_adapter exit_adapter = {.name = "exit", .is_one_case = true};
static const gt_adapter kernel_adapter = {.name = "kernel", .selects = true};

const gt_adapter *gt_adapter_for(const gt_job *job)
{
    static const gt_adapter *const all[] = {
        &exit_adapter,     &kernel_adapter,   &gt_foreign_check_adapter, &gt_catch2_adapter,
        &gt_gtest_adapter, &gt_junit_adapter, &gt_pytest_adapter,        &gt_tap_adapter,
    };
    const gt_unit *unit = job->unit;
    size_t i = 0;
    while (i + 1 < GT_COUNT(all) && strcmp(all[i]->name, gt_unit_framework(unit)) != 0)
        i++;
    assert(strcmp(all[i]->name, gt_unit_framework(unit)) == 0);
    if (all[i] == &gt_foreign_check_adapter && unit->inputs &&
        !(job->program && job->program->is_bare))
        return &gt_built_check_adapter;
    return all[i] == &exit_adapter && unit->test ? &gt_ctest_adapter : all[i];
}
