#include "variables.h"

#include "allocations.h"
#include "engine/report.h"

#include <stdlib.h>
#include <string.h>

typedef struct variable {
    char *address;
    size_t size;
    char *initial;                   /* NULL stands for zeros */
    char *aside[GT_SIM_MAX_DEVICES]; /* NULL stands for `initial` */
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
        !gt_sim_allocations_add((gt_sim_allocation){(char *)address, size, kind, 0, flags}) ||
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

static void put_in_place(variable *v, int device)
{
    const char *value = v->aside[device] ? v->aside[device] : v->initial;
    if (value)
        memcpy(v->address, value, v->size);
    else
        memset(v->address, 0, v->size);
    free(v->aside[device]);
    v->aside[device] = NULL;
}

void gt_sim_variables_activate(int device)
{
    if (device == active_device)
        return;
    for (variable *v = variables; v; v = v->next) {
        v->aside[active_device] = gt_sim_duplicate(v->address, v->size);
        put_in_place(v, device);
    }
    active_device = device;
}

void gt_sim_variables_reset(int device)
{
    for (variable *v = variables; v; v = v->next) {
        free(v->aside[device]);
        v->aside[device] = NULL;
        if (device == active_device)
            put_in_place(v, device);
    }
}

static cudaError_t find_symbol(const void *symbol, gt_sim_allocation *found)
{
    GT_SIM_ENTER(true);
    GT_SIM_REQUIRE(gt_sim_allocations_find(symbol, found) && found->start == symbol &&
                       found->kind >= GT_SIM_DEVICE_VARIABLE,
                   cudaErrorInvalidSymbol);
    return cudaSuccess;
}

cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol)
{
    gt_sim_allocation found;
    GT_SIM_TRY(find_symbol(symbol, &found));
    GT_SIM_REQUIRE(pointer, cudaErrorInvalidValue);
    *pointer = found.start;
    return cudaSuccess;
}

cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol)
{
    gt_sim_allocation found;
    GT_SIM_TRY(find_symbol(symbol, &found));
    GT_SIM_REQUIRE(size, cudaErrorInvalidValue);
    *size = found.size;
    return cudaSuccess;
}

cudaError_t gt_sim_symbol_check_copy(const void *symbol, size_t size, size_t offset,
                                     enum cudaMemcpyKind kind, enum cudaMemcpyKind with_host)
{
    gt_sim_allocation found;
    GT_SIM_TRY(find_symbol(symbol, &found));
    GT_SIM_REQUIRE(offset <= found.size && size <= found.size - offset, cudaErrorInvalidValue);
    GT_SIM_REQUIRE(kind == with_host || kind == cudaMemcpyDeviceToDevice ||
                       kind == cudaMemcpyDefault,
                   cudaErrorInvalidMemcpyDirection);
    if (with_host == cudaMemcpyHostToDevice && found.flags & GT_SIM_READ_ONLY)
        gt_sim_unsupported("copying to a variable that is declared const", NULL, 0);
    return cudaSuccess;
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset,
                               enum cudaMemcpyKind kind)
{
    GT_SIM_TRY(gt_sim_symbol_check_copy(symbol, size, offset, kind, cudaMemcpyHostToDevice));
    return cudaMemcpy((char *)symbol + offset, from, size, kind);
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset,
                                 enum cudaMemcpyKind kind)
{
    GT_SIM_TRY(gt_sim_symbol_check_copy(symbol, size, offset, kind, cudaMemcpyDeviceToHost));
    return cudaMemcpy(to, (const char *)symbol + offset, size, kind);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size,
                                    size_t offset, enum cudaMemcpyKind kind, cudaStream_t stream)
{
    GT_SIM_TRY(gt_sim_symbol_check_copy(symbol, size, offset, kind, cudaMemcpyHostToDevice));
    return cudaMemcpyAsync((char *)symbol + offset, from, size, kind, stream);
}

cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset,
                                      enum cudaMemcpyKind kind, cudaStream_t stream)
{
    GT_SIM_TRY(gt_sim_symbol_check_copy(symbol, size, offset, kind, cudaMemcpyDeviceToHost));
    return cudaMemcpyAsync(to, (const char *)symbol + offset, size, kind, stream);
}
