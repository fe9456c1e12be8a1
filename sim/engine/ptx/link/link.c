#include "link.h"

#include "core/report.h"
#include "gputest/abi.h"

#include <stdlib.h>

/* So that an overrun of a variable lands in no other. It is also the least alignment. */
enum { GAP = 256 };

typedef struct constant {
    uint64_t address, size;
    const struct constant *next;
} constant;

static struct {
    gt_ptx_pool pool;
    _Atomic(const constant *) constants; /* which running kernels read */
    gt_ptx_map exports, weak_exports;
    size_t module_count;
    gt_ptx_function **addressed;
    size_t addressed_count;
    /* Variables that wait for the addresses in their initialisers. */
    gt_ptx_symbol **unsettled;
    size_t unsettled_count, unsettled_room;
    bool is_settling;
} linker;

const char *gt_ptx_option(const gt_ptx_module *module, const char *name)
{
    static const char prefix[] = "gputest ";
    size_t length = strlen(name);
    for (size_t i = 0; i < module->pragma_count; i++) {
        if (strncmp(module->pragmas[i], prefix, strlen(prefix)) != 0)
            continue;
        const char *text = module->pragmas[i] + strlen(prefix);
        if (strncmp(text, name, length) == 0 && (!text[length] || text[length] == ' '))
            return text + length + (text[length] == ' ');
    }
    return NULL;
}

static gt_ptx_key export_key(const gt_ptx_symbol *symbol)
{
    return gt_ptx_name_key(symbol->name, (uint64_t)symbol->module->link_scope << 8 | symbol->kind);
}

gt_ptx_symbol *gt_ptx_link_resolve(gt_ptx_symbol *symbol)
{
    bool may_be_replaced =
        symbol->linkage == GT_PTX_WEAK && gt_ptx_option(symbol->module, "relocatable");
    if (symbol->linkage != GT_PTX_EXTERN && !may_be_replaced)
        return symbol;
    gt_ptx_key key = export_key(symbol);
    gt_ptx_symbol *found = may_be_replaced ? NULL : gt_ptx_map_find(&linker.exports, key);
    return found ? found : gt_ptx_map_find(&linker.weak_exports, key);
}

/* Returns false if a module that it needs has not been loaded yet. */
static bool relocate(const gt_ptx_symbol *variable)
{
    bool is_whole = true;
    for (size_t i = 0; i < variable->relocation_count; i++) {
        const gt_ptx_relocation *r = &variable->relocations[i];
        gt_ptx_symbol *named =
            gt_ptx_map_find(&variable->module->names, gt_ptx_name_key(r->name, 0));
        gt_ptx_symbol *target = named ? gt_ptx_link_resolve(named) : NULL;
        if (!target || target->space == GT_PTX_SHARED) {
            /* A vtable may name __cxa_pure_virtual, which nothing defines. */
            is_whole = is_whole && (!named || target || strncmp(r->name, "__cxa_", 6) == 0);
            continue;
        }
        uint64_t value = (gt_ptx_link_address(target) + r->addend) >> r->shift;
        memcpy((char *)(uintptr_t)variable->address + r->offset, &value, r->size);
    }
    return is_whole;
}

/* The runtime takes a variable's bytes as its initial value, so it hears of one only when whole. */
static void settle(void)
{
    if (linker.is_settling)
        return;
    linker.is_settling = true;
    size_t kept = 0;
    for (size_t i = 0; i < linker.unsettled_count; i++) {
        gt_ptx_symbol *variable = linker.unsettled[i];
        if (relocate(variable))
            gt_sim_add_variable((void *)(uintptr_t)variable->address, variable->size,
                                variable->is_managed ? GT_SIM_MANAGED : 0);
        else
            linker.unsettled[kept++] = variable;
    }
    linker.unsettled_count = kept;
    linker.is_settling = false;
}

void gt_ptx_link_add(gt_ptx_module *module)
{
    bool is_relocatable = gt_ptx_option(module, "relocatable");
    for (size_t i = 0; i < module->symbol_count; i++) {
        gt_ptx_symbol *symbol = module->symbols[i];
        gt_ptx_key key = export_key(symbol);
        if (symbol->linkage == GT_PTX_VISIBLE) {
            const gt_ptx_symbol *known = gt_ptx_map_find(&linker.exports, key);
            if (is_relocatable || !known || !gt_ptx_option(known->module, "relocatable"))
                gt_ptx_map_set(&linker.exports, &linker.pool, key, symbol);
        } else if (symbol->linkage == GT_PTX_WEAK) {
            const gt_ptx_symbol *known = gt_ptx_map_find(&linker.weak_exports, key);
            if (!known || (is_relocatable && !gt_ptx_option(known->module, "relocatable")))
                gt_ptx_map_set(&linker.weak_exports, &linker.pool, key, symbol);
        }
    }
    linker.module_count++;
    settle();
}

void gt_ptx_link_place(gt_ptx_symbol *variable, void *storage)
{
    variable->address = (uintptr_t)storage;
    if (variable->space == GT_PTX_CONST) {
        constant *added = GT_PTX_NEW(&linker.pool, constant, 1);
        *added = (constant){variable->address, variable->size, linker.constants};
        linker.constants = added;
    }
    if (variable->initial)
        memcpy((char *)(uintptr_t)variable->address, variable->initial, variable->initial_size);
    if (linker.unsettled_count == linker.unsettled_room) {
        linker.unsettled_room = 2 * linker.unsettled_room + 16;
        linker.unsettled =
            gt_sim_realloc(linker.unsettled, linker.unsettled_room * sizeof *linker.unsettled);
    }
    linker.unsettled[linker.unsettled_count++] = variable;
    settle();
}

bool gt_ptx_link_is_constant(uint64_t address)
{
    const constant *each = linker.constants;
    while (each && address - each->address >= each->size)
        each = each->next;
    return each;
}

static void give_storage(gt_ptx_symbol *variable)
{
    uintptr_t alignment = variable->alignment > GAP ? variable->alignment : GAP;
    char *bytes = calloc(1, variable->size + GAP + alignment + GAP);
    if (!bytes)
        gt_sim_fatal("out of memory for the device variable '%s'", variable->name);
    gt_ptx_link_place(variable, bytes + GAP + -((uintptr_t)bytes + GAP) % alignment);
} /* NOLINT(clang-analyzer-unix.Malloc): a variable lasts as long as the process */

uint64_t gt_ptx_link_address(gt_ptx_symbol *symbol)
{
    if (symbol->kind == GT_PTX_FUNCTION)
        symbol = symbol->function->symbol; /* of which it may be an alias */
    if (symbol->address)
        return symbol->address;
    if (symbol->kind != GT_PTX_FUNCTION) {
        give_storage(symbol);
        return symbol->address;
    }
    if (!symbol->function->is_kernel)
        *GT_PTX_PUSH(&linker.pool, linker.addressed, linker.addressed_count) = symbol->function;
    return symbol->address = (uintptr_t)symbol;
}

gt_ptx_function *const *gt_ptx_link_addressed(size_t *count)
{
    *count = linker.addressed_count;
    return linker.addressed;
}

size_t gt_ptx_link_module_count(void)
{
    return linker.module_count;
}
