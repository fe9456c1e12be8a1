#include "config/kernel/names.h"

#include <string.h>

int gt_kernel_find_axis(const gt_kernel_suite *suite, const char *name)
{
    for (uint32_t i = 0; i < suite->sweep.count; i++) {
        if (strcmp(suite->sweep.items[i].name.text, name) == 0)
            return (int)i;
    }
    return -1;
}

bool gt_kernel_is_spelled_out(const gt_kernel_suite *suite, int axis, gt_mention mention)
{
    return suite->uses[axis].kind == GT_AXIS_TEXT || mention.in_template || mention.is_glued;
}

int gt_kernel_mentioned_axis(const gt_kernel_suite *suite, gt_mention mention, bool in_a_name)
{
    int axis = gt_kernel_find_axis(suite, mention.name);
    return axis < 0 || !in_a_name || mention.has_dollar ||
                   gt_kernel_is_spelled_out(suite, axis, mention)
               ? axis
               : -1;
}

const gt_kernel_variable *gt_kernel_find_variable(const gt_kernel_suite *suite,
                                                  const gt_kernel_variable *from, const char *name)
{
    const gt_kernel_variable *beside = NULL, *elsewhere = NULL;
    size_t fields = 0;
    GT_EACH(gt_kernel_variable *const, each, suite->variables) {
        const gt_kernel_variable *v = *each;
        if (strcmp(v->path, name) == 0)
            return v;
        if (strcmp(v->name.text, name) != 0 || strcmp(name, "i") == 0)
            continue;
        fields++;
        elsewhere = v;
        beside = from && v->parent == from->parent ? v : beside;
    }
    const gt_kernel_variable *found = beside ? beside : fields == 1 ? elsewhere : NULL;
    /* `width: width` takes the value from a macro or a global of the source. */
    return found && found == from && !found->is_buffer ? NULL : found;
}

uint32_t gt_kernel_project(const gt_kernel_suite *suite, uint32_t combination, gt_binding binding)
{
    uint32_t projected = 0, stride = 1;
    for (uint32_t axis = suite->sweep.count; axis-- > 0;) {
        uint32_t count = suite->sweep.items[axis].values.count;
        if (suite->uses[axis].binding >= binding)
            projected += combination / stride % count * stride;
        stride *= count;
    }
    return projected;
}
