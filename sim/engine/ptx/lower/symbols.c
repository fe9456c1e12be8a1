#include "symbols.h"

#include "link/link.h"
#include "machine/calls.h"
#include "machine/memory.h"
#include "machine/registers.h"
#include "syntax/names.h"
#include "syntax/parse.h"

enum {
    DEEPEST_INLINING = 1024,
    DYNAMIC_ALIGNMENT = 1024,
    /* With checks, variables have gaps between them while there is room. All of a GPU's shared
     * memory must stay below 256 KiB, since matrix descriptors have no more bits. */
    WIDE_GAP = 4096,
    WIDE_GAPS = 5,
    NARROW_GAP = 128,
    MOST_SHARED = 1 << 28,
};

gt_ptx_symbol *gt_ptx_symbol_of(gt_ptx_lowering *l, const gt_ptx_term *name)
{
    return name->kind == GT_PTX_NAME ? gt_ptx_look_up(l->function, l->statement->scope, name->name)
                                     : NULL;
}

static bool is_parameter_of(const gt_ptx_function *function, const gt_ptx_symbol *symbol)
{
    return gt_ptx_map_find(&function->body->symbols, gt_ptx_name_key(symbol->name, 0)) == symbol;
}

bool gt_ptx_is_in_registers(const gt_ptx_lowering *l, const gt_ptx_symbol *symbol)
{
    if (symbol->kind != GT_PTX_VARIABLE)
        return false;
    return symbol->space == GT_PTX_REG ||
           (symbol->space == GT_PTX_PARAM &&
            !(l->function->is_kernel && is_parameter_of(l->function, symbol)));
}

gt_ptx_registers gt_ptx_registers_of(gt_ptx_lowering *l, const gt_ptx_symbol *symbol,
                                     const char *name)
{
    gt_ptx_key key = gt_ptx_name_key(name, (uintptr_t)symbol);
    gt_ptx_width width = gt_ptx_width_of(symbol->type);
    gt_ptx_registers all = {gt_ptx_map_find(&l->registers, key),
                            symbol->vector * (symbol->type == GT_PTX_B128 ? 2 : 1)};
    if (symbol->space == GT_PTX_PARAM && (symbol->is_array || all.count > 1)) {
        width = GT_PTX_WORD;
        all.count = (unsigned)(symbol->size + 3) / 4;
    }
    if (all.items)
        return all;
    all.items = GT_PTX_NEW(l->b->pool, gt_ptx_register *, all.count);
    for (unsigned i = 0; i < all.count; i++)
        all.items[i] = gt_ptx_new_register(l->b, width);
    gt_ptx_map_set(&l->registers, l->b->pool, key, all.items);
    return all;
}

static uint64_t align(uint64_t offset, uint64_t alignment)
{
    return (offset + alignment - 1) & ~(alignment - 1);
}

size_t gt_ptx_parameter_offset(const gt_ptx_function *kernel, const gt_ptx_symbol *parameter)
{
    size_t offset = 0;
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        offset = align(offset, kernel->parameters[i]->alignment);
        if (kernel->parameters[i] == parameter)
            break;
        offset += kernel->parameters[i]->size;
    }
    return offset;
}

static void read_parameters_address(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    gt_ptx_fill(warp, in->results[0], (uintptr_t)warp->block->run->parameters + in->variant, mask);
}

gt_ptx_register *gt_ptx_parameter_address(gt_ptx_lowering *l, const gt_ptx_symbol *symbol)
{
    gt_ptx_register *address = gt_ptx_new_register(l->b, GT_PTX_DWORD);
    gt_ptx_instruction *in = gt_ptx_emit_small(l, read_parameters_address, address, NULL);
    in->traits = GT_PTX_PURE;
    in->variant = (unsigned)gt_ptx_parameter_offset(l->function, symbol);
    return address;
}

static uint32_t take_shared(gt_ptx_linkage_state *whole, uint64_t size, uint32_t alignment)
{
    gt_ptx_program *program = whole->builder.program;
    unsigned gap = !program->is_checked                ? 0
                   : program->shared_count < WIDE_GAPS ? WIDE_GAP
                                                       : NARROW_GAP;
    uint32_t offset = (uint32_t)align(whole->shared_end + gap, alignment);
    whole->shared_end = offset + (uint32_t)size;
    *GT_PTX_PUSH(&program->pool, program->shared, program->shared_count) =
        (gt_sim_shared_variable){.offset = offset, .size = size};
    return offset;
}

void gt_ptx_place_dynamic_shared(gt_ptx_linkage_state *whole)
{
    gt_ptx_program *program = whole->builder.program;
    whole->dynamic_shared->value = take_shared(whole, 0, DYNAMIC_ALIGNMENT);
    program->shared[program->shared_count - 1].is_dynamic = true;
}

static gt_ptx_register *shared_address(gt_ptx_lowering *l, gt_ptx_symbol *symbol)
{
    gt_ptx_linkage_state *whole = l->whole;
    gt_ptx_symbol *defined = symbol->size ? gt_ptx_link_resolve(symbol) : NULL;
    if (!defined)
        return whole->dynamic_shared;
    gt_ptx_key key = gt_ptx_number_key((uintptr_t)defined);
    gt_ptx_register *address = gt_ptx_map_find(&whole->places, key);
    if (address)
        return address;
    if (defined->size + whole->shared_end > MOST_SHARED)
        gt_ptx_lacking(l, "shared variables of more than %d MiB", MOST_SHARED >> 20);
    gt_ptx_program *program = l->b->program;
    program->static_shared = align(program->static_shared, defined->alignment) + defined->size;
    address =
        gt_ptx_constant(l->b, GT_PTX_DWORD, take_shared(whole, defined->size, defined->alignment));
    program->shared[program->shared_count - 1].name =
        gt_ptx_variable_name(l->b->pool, defined->name);
    gt_ptx_map_set(&whole->places, l->b->pool, key, address);
    return address;
}

static gt_ptx_register *kernel_local_address(gt_ptx_lowering *l, const gt_ptx_symbol *symbol)
{
    uint64_t offset = align(l->b->program->local_size, symbol->alignment);
    if (offset + symbol->size > GT_PTX_MAX_LOCAL)
        gt_ptx_lacking(l, "local variables of more than %d KiB, which a GPU refuses too",
                       GT_PTX_MAX_LOCAL >> 10);
    l->b->program->local_size = (uint32_t)(offset + symbol->size);
    return gt_ptx_constant(l->b, GT_PTX_DWORD, offset);
}

/* A parameter whose address is taken is copied to the stack. */
static void copy_to_stack(gt_ptx_lowering *l, const gt_ptx_symbol *symbol, gt_ptx_register *address)
{
    gt_ptx_registers parts = gt_ptx_registers_of(l, symbol, symbol->name);
    for (unsigned i = 0; i < parts.count; i++) {
        unsigned size = parts.items[i]->width == GT_PTX_DWORD ? 8 : 4;
        gt_ptx_instruction *store = gt_ptx_emit(l->b, GT_PTX_OP_STORE, 0, 3);
        store->run = gt_ptx_run_store;
        store->access = (gt_ptx_access){GT_PTX_LOCAL, size, 1, .offset = i * size};
        store->site.kind = GT_SIM_STORE;
        store->sources[0] = address;
        store->sources[1] = gt_ptx_constant(l->b, GT_PTX_DWORD, 0);
        store->sources[2] = parts.items[i];
    }
}

static gt_ptx_register *stack_address(gt_ptx_lowering *l, const gt_ptx_symbol *symbol)
{
    gt_ptx_register *address = gt_ptx_new_register(l->b, GT_PTX_DWORD);
    l->b->before = l->body;
    gt_ptx_emit_small(l, gt_ptx_run_alloca, address,
                      gt_ptx_constant(l->b, GT_PTX_DWORD, align(symbol->size, 4)))
        ->variant = symbol->alignment < 4 ? 4 : symbol->alignment;
    if (symbol->space == GT_PTX_PARAM)
        copy_to_stack(l, symbol, address);
    l->b->before = NULL;
    l->b->program->has_stack = true;
    return address;
}

static gt_ptx_register *local_address(gt_ptx_lowering *l, const gt_ptx_symbol *symbol)
{
    gt_ptx_key key = gt_ptx_number_key((uintptr_t)symbol);
    gt_ptx_register *address = gt_ptx_map_find(&l->addresses, key);
    if (address)
        return address;
    address = l->function->is_kernel ? kernel_local_address(l, symbol) : stack_address(l, symbol);
    gt_ptx_map_set(&l->addresses, l->b->pool, key, address);
    return address;
}

gt_ptx_register *gt_ptx_address_of(gt_ptx_lowering *l, gt_ptx_symbol *symbol, gt_ptx_space *space)
{
    *space = symbol->space;
    if (symbol->kind != GT_PTX_VARIABLE && symbol->kind != GT_PTX_FUNCTION)
        gt_ptx_malformed(l, "takes the address of the label '%s'", symbol->name);
    if (symbol->space == GT_PTX_SHARED)
        return shared_address(l, symbol);
    if (symbol->space == GT_PTX_PARAM && !is_parameter_of(l->function, symbol))
        gt_ptx_malformed(l, "takes the address of the call's parameter '%s'", symbol->name);
    if (symbol->space == GT_PTX_PARAM && l->function->is_kernel)
        return gt_ptx_parameter_address(l, symbol);
    if (symbol->space == GT_PTX_PARAM || symbol->space == GT_PTX_LOCAL) {
        *space = GT_PTX_LOCAL;
        return local_address(l, symbol);
    }
    gt_ptx_symbol *defined = gt_ptx_link_resolve(symbol);
    l->whole->lacks_symbols |= !defined;
    if (!defined || defined->space == GT_PTX_SHARED)
        gt_ptx_lacking(l, "use of '%s', which no module defines", symbol->name);
    return gt_ptx_constant(l->b, GT_PTX_DWORD, gt_ptx_link_address(defined));
}

gt_ptx_instruction *gt_ptx_label_of(gt_ptx_lowering *l, const gt_ptx_symbol *label)
{
    gt_ptx_key key = gt_ptx_number_key((uintptr_t)label);
    gt_ptx_instruction *in = gt_ptx_map_find(&l->labels, key);
    if (!in) {
        in = gt_ptx_new_instruction(l->b, GT_PTX_OP_LABEL, 0, 0);
        gt_ptx_map_set(&l->labels, l->b->pool, key, in);
    }
    return in;
}

/* With room before them for the link and the stack. */
static gt_ptx_registers registers_of_all(gt_ptx_lowering *l, gt_ptx_symbol *const *symbols,
                                         size_t count)
{
    gt_ptx_registers all = {0};
    while (all.count < GT_PTX_FIRST_ARGUMENT)
        *GT_PTX_PUSH(l->b->pool, all.items, all.count) = gt_ptx_new_register(l->b, GT_PTX_WORD);
    for (size_t i = 0; i < count; i++) {
        gt_ptx_registers parts = gt_ptx_registers_of(l, symbols[i], symbols[i]->name);
        for (unsigned part = 0; part < parts.count; part++)
            *GT_PTX_PUSH(l->b->pool, all.items, all.count) = parts.items[part];
    }
    return all;
}

void gt_ptx_emit_enter(gt_ptx_lowering *l)
{
    gt_ptx_registers all =
        registers_of_all(l, l->function->parameters, l->function->parameter_count);
    l->b->routine->enter = gt_ptx_emit(l->b, GT_PTX_OP_ENTER, all.count, 0);
    memcpy(l->b->routine->enter->results, all.items, all.count * sizeof *all.items);
}

void gt_ptx_emit_return(gt_ptx_lowering *l)
{
    if (l->function->is_kernel) {
        gt_ptx_emit(l->b, GT_PTX_OP_EXIT, 0, 0);
        return;
    }
    gt_ptx_registers all = registers_of_all(l, l->function->results, l->function->result_count);
    memcpy(all.items, l->b->routine->enter->results, GT_PTX_FIRST_ARGUMENT * sizeof *all.items);
    memcpy(gt_ptx_emit(l->b, GT_PTX_OP_RETURN, 0, all.count)->sources, all.items,
           all.count * sizeof *all.items);
}

gt_ptx_routine *gt_ptx_routine_of(gt_ptx_linkage_state *whole, gt_ptx_function *function)
{
    gt_ptx_program *program = whole->builder.program;
    gt_ptx_key key = gt_ptx_number_key((uintptr_t)function);
    gt_ptx_routine *routine = gt_ptx_map_find(&whole->routines, key);
    if (routine)
        return routine;
    routine = GT_PTX_NEW(&program->pool, gt_ptx_routine, 1);
    routine->function = function;
    gt_ptx_map_set(&whole->routines, &program->pool, key, routine);
    return *GT_PTX_PUSH(&program->pool, program->routines, program->routine_count) = routine;
}

static const gt_sim_location *locate(gt_ptx_linkage_state *whole, const gt_ptx_function *function,
                                     gt_ptx_place place, unsigned depth)
{
    gt_ptx_pool *pool = whole->builder.pool;
    const gt_ptx_module *module = function->symbol->module;
    const gt_ptx_file *file = gt_ptx_map_find(&module->files, gt_ptx_number_key(place.file));
    const gt_ptx_frame *frame = gt_ptx_map_find(&module->frames, gt_ptx_number_key(place.frame));
    gt_sim_location *at = GT_PTX_NEW(pool, gt_sim_location, 1);
    *at = (gt_sim_location){!place.line ? NULL
                            : file      ? file->path
                                        : module->path,
                            (int)place.line, (int)place.column, .function = function->plain_name};
    at->is_library = file && file->is_library;
    if (!frame || !place.frame || depth == DEEPEST_INLINING)
        return at;
    gt_ptx_key key = gt_ptx_name_key(function->symbol->name, (uintptr_t)frame);
    at->function = frame->function;
    at->inlined_at = gt_ptx_map_find(&whole->frames, key);
    if (!at->inlined_at) {
        at->inlined_at = locate(whole, function, frame->call, depth + 1);
        gt_ptx_map_set(&whole->frames, pool, key, (void *)at->inlined_at);
    }
    return at;
}

const gt_sim_location *gt_ptx_location_of(gt_ptx_linkage_state *whole,
                                          const gt_ptx_function *function, gt_ptx_place place)
{
    return locate(whole, function, place, 0);
}
