#include "variables.h"

#include "allocations.h"
#include "core/report.h"

#include <stdlib.h>
#include <string.h>

typedef struct variable {
    char *address;
    size_t size;
    char *initial;                   /* NULL stands for zeros */
    char *saved[GT_SIM_MAX_DEVICES]; /* NULL stands for `initial` */
    struct variable *next;
} variable;

static variable *variables;
static int active_device;

static bool is_zeros(const char *bytes, size_t size)
{
    return !bytes[0] && memcmp(bytes, bytes + 1, size - 1) == 0;
}

void gt_sim_add_variable(const volatile void *address, size_t size, unsigned flags)
{
    gt_sim_memory_kind kind =
        flags & GT_SIM_MANAGED ? GT_SIM_MANAGED_VARIABLE : GT_SIM_DEVICE_VARIABLE;
    if (!size ||
        !gt_sim_allocations_add((gt_sim_allocation){(char *)address, size, kind, .flags = flags}) ||
        flags)
        return;
    variable *added = gt_sim_alloc(sizeof *added);
    added->address = (char *)address;
    added->size = size;
    added->initial = is_zeros(added->address, size) ? NULL : gt_sim_duplicate(added->address, size);
    gt_sim_lock();
    added->next = variables;
    variables = added;
    gt_sim_unlock();
}

static void restore(variable *v, int device)
{
    const char *value = v->saved[device] ? v->saved[device] : v->initial;
    if (value)
        memcpy(v->address, value, v->size);
    else
        memset(v->address, 0, v->size);
    free(v->saved[device]);
    v->saved[device] = NULL;
}

void gt_sim_variables_activate(int device)
{
    if (device == active_device)
        return;
    for (variable *v = variables; v; v = v->next) {
        v->saved[active_device] = gt_sim_duplicate(v->address, v->size);
        restore(v, device);
    }
    active_device = device;
}

void gt_sim_variables_reset(int device)
{
    for (variable *v = variables; v; v = v->next) {
        free(v->saved[device]);
        v->saved[device] = NULL;
        if (device == active_device)
            restore(v, device);
    }
}
