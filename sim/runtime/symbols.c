#include "symbols.h"

#include "allocations.h"
#include "core/report.h"

#include <search.h>

typedef struct {
    const void *shadow, *storage;
} binding;

static void *bindings;

static int compare(const void *left, const void *right)
{
    uintptr_t a = (uintptr_t)((const binding *)left)->shadow;
    uintptr_t b = (uintptr_t)((const binding *)right)->shadow;
    return (a > b) - (a < b);
}

void gt_sim_symbol_bind(const void *shadow, void *storage)
{
    binding fresh = {shadow, storage};
    gt_sim_lock();
    binding **found = tfind(&fresh, &bindings, compare);
    if (found)
        **found = fresh;
    else if (!tsearch(gt_sim_duplicate(&fresh, sizeof fresh), &bindings, compare))
        gt_sim_fatal("out of memory");
    gt_sim_unlock();
}

static const void *storage_of(const void *symbol)
{
    gt_sim_lock();
    binding **found = tfind(&(binding){.shadow = symbol}, &bindings, compare);
    const void *storage = found ? (*found)->storage : symbol;
    gt_sim_unlock();
    return storage;
}

static cudaError_t find_symbol(const void *symbol, gt_sim_allocation *found)
{
    GT_SIM_ENTER(true);
    symbol = storage_of(symbol);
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

cudaError_t gt_sim_symbol_check_copy(const void **symbol, size_t size, size_t offset,
                                     enum cudaMemcpyKind kind, enum cudaMemcpyKind with_host)
{
    gt_sim_allocation found;
    GT_SIM_TRY(find_symbol(*symbol, &found));
    *symbol = found.start;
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
    GT_SIM_TRY(gt_sim_symbol_check_copy(&symbol, size, offset, kind, cudaMemcpyHostToDevice));
    return cudaMemcpy((char *)symbol + offset, from, size, kind);
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset,
                                 enum cudaMemcpyKind kind)
{
    GT_SIM_TRY(gt_sim_symbol_check_copy(&symbol, size, offset, kind, cudaMemcpyDeviceToHost));
    return cudaMemcpy(to, (const char *)symbol + offset, size, kind);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size,
                                    size_t offset, enum cudaMemcpyKind kind, cudaStream_t stream)
{
    GT_SIM_TRY(gt_sim_symbol_check_copy(&symbol, size, offset, kind, cudaMemcpyHostToDevice));
    return cudaMemcpyAsync((char *)symbol + offset, from, size, kind, stream);
}

cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset,
                                      enum cudaMemcpyKind kind, cudaStream_t stream)
{
    GT_SIM_TRY(gt_sim_symbol_check_copy(&symbol, size, offset, kind, cudaMemcpyDeviceToHost));
    return cudaMemcpyAsync(to, (const char *)symbol + offset, size, kind, stream);
}
