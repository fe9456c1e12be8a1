/* Moves, loads, stores and conversions of addresses. Elements narrower than a word travel packed in
 * words, as they lie in memory. */
#include "accesses.h"
#include "link/link.h"
#include "machine/calls.h"
#include "machine/memory.h"
#include "machine/registers.h"
#include "table.h"

enum { MOST_ELEMENTS = 8 };

/* The bytes of an access, as pieces that the interpreter can move. */
typedef struct {
    unsigned size, count; /* bytes in a piece, and pieces */
    gt_ptx_register *pieces[MOST_ELEMENTS];
} packed;

static unsigned element_size(const gt_ptx_lowering *l)
{
    return gt_ptx_bits(gt_ptx_data_type(l)) / 8;
}

static packed pieces_for(unsigned size, unsigned count)
{
    unsigned bytes = size * count, piece = size >= 4 ? size : bytes < 4 ? bytes : 4;
    return (packed){piece, .count = bytes / piece};
}

static packed pack_elements(gt_ptx_lowering *l, gt_ptx_term elements, gt_ptx_type type)
{
    unsigned size = gt_ptx_bits(type) / 8;
    packed all = pieces_for(size, elements.count);
    for (unsigned i = 0; i < elements.count; i++) {
        gt_ptx_register *value = gt_ptx_value(l, &elements.items[i], type);
        gt_ptx_register **piece = &all.pieces[i * size / all.size];
        unsigned shift = i * size % all.size * 8;
        if (!shift)
            *piece = value;
        else if (shift == 16)
            *piece = DO(PACK16, *piece, value);
        else
            *piece = DO(PERMUTE, *piece, value, WORD(shift == 8 ? 0x3240 : 0x4210));
    }
    return all;
}

/* `is_clean` says that a piece narrower than a word has zeros above it. */
static void unpack_elements(gt_ptx_lowering *l, const packed *all, gt_ptx_term elements,
                            gt_ptx_type type, bool is_clean)
{
    unsigned size = gt_ptx_bits(type) / 8;
    gt_ptx_register *values[MOST_ELEMENTS];
    for (unsigned i = 0; i < elements.count; i++) {
        values[i] = all->pieces[i * size / all->size];
        if (size < all->size)
            values[i] = DO(SHR_U32, values[i], WORD(i * size % all->size * 8));
        if (size < all->size || !is_clean || gt_ptx_is_signed(type))
            values[i] = gt_ptx_extend(l->b, values[i], type);
        if (elements.count > 1) /* a result may be a source of the next */
            values[i] = GT_PTX_DO(l->b, gt_ptx_move_of(values[i]->width), values[i]);
    }
    for (unsigned i = 0; i < elements.count; i++)
        gt_ptx_assign(l, &elements.items[i], values[i], type);
}

/* The variable of `[name+4]`, if that is a parameter. */
static const gt_ptx_symbol *parameter_in(gt_ptx_lowering *l, const gt_ptx_term *address,
                                         unsigned bytes)
{
    if (address->kind != GT_PTX_ADDRESS || address->count != 1)
        return NULL;
    const gt_ptx_symbol *symbol = gt_ptx_symbol_of(l, address->items);
    if (!symbol || symbol->kind != GT_PTX_VARIABLE || symbol->space != GT_PTX_PARAM)
        return NULL;
    uint64_t offset = address->items->value, room = (symbol->size + 3) / 4 * 4;
    if (offset > room || bytes > room - offset)
        gt_ptx_malformed(l, "reaches outside the parameter '%s'", symbol->name);
    return symbol;
}

static void read_kernel_parameter(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    uint64_t value;
    memcpy(&value, warp->block->run->parameters + in->variant, sizeof value);
    gt_ptx_fill(warp, in->results[0], value, mask);
}

static gt_ptx_register *word_of(gt_ptx_lowering *l, gt_ptx_registers all, uint64_t number)
{
    if (all.items[0]->width == GT_PTX_WORD)
        return all.items[number];
    return number ? DO(HIGH, all.items[0]) : DO(LOW, all.items[0]);
}

/* The bits above `size` bytes are unspecified. */
static gt_ptx_register *read_parameter(gt_ptx_lowering *l, const gt_ptx_symbol *symbol,
                                       uint64_t offset, unsigned size)
{
    if (!gt_ptx_is_in_registers(l, symbol)) {
        gt_ptx_register *value = gt_ptx_new_register(l->b, size == 8 ? GT_PTX_DWORD : GT_PTX_WORD);
        gt_ptx_instruction *in = gt_ptx_emit_small(l, read_kernel_parameter, value, NULL);
        in->variant = (unsigned)(gt_ptx_parameter_offset(l->function, symbol) + offset);
        in->traits = GT_PTX_PURE;
        return value;
    }
    gt_ptx_registers all = gt_ptx_registers_of(l, symbol, symbol->name);
    if (size == 8 && all.items[0]->width == GT_PTX_DWORD)
        return all.items[0];
    if (size == 8)
        return DO(PACK32, read_parameter(l, symbol, offset, 4),
                  read_parameter(l, symbol, offset + 4, 4));
    return DO(FUNNEL, word_of(l, all, offset / 4), word_of(l, all, (offset + size - 1) / 4),
              WORD(offset % 4 * 8));
}

static void write_parameter(gt_ptx_lowering *l, const gt_ptx_symbol *symbol, uint64_t offset,
                            unsigned size, gt_ptx_register *value)
{
    gt_ptx_registers all = gt_ptx_registers_of(l, symbol, symbol->name);
    gt_ptx_register *to = all.items[all.count == 1 ? 0 : offset / 4];
    if (to->width == GT_PTX_DWORD && size < 8) {
        gt_ptx_lacking(l, "a store to a part of the 64-bit parameter '%s'", symbol->name);
    } else if (to->width == GT_PTX_WORD && offset % 4 + size > 4) {
        write_parameter(l, symbol, offset, size / 2, size == 8 ? DO(LOW, value) : value);
        write_parameter(l, symbol, offset + size / 2, size / 2,
                        size == 8 ? DO(HIGH, value) : DO(SHR_U32, value, WORD(size * 4)));
    } else if (size >= 4 || (!symbol->is_array && !offset)) {
        gt_ptx_move(l->b, to, value);
    } else {
        unsigned shift = offset % 4 * 4, field = ((1U << size * 4) - 1) << shift;
        gt_ptx_move(l->b, to,
                    DO(PERMUTE, to, value, WORD((0x3210 & ~field) | (0x54U << shift & field))));
    }
}

/* At most GT_PTX_MAX_ACCESS bytes go in one instruction. */
static void move_pieces(gt_ptx_lowering *l, gt_ptx_operation operation, const gt_ptx_term *term,
                        packed *all)
{
    gt_ptx_address address = gt_ptx_address_in(l, term, l->is.space);
    unsigned most = GT_PTX_MAX_ACCESS / all->size, count = all->count < most ? all->count : most;
    bool is_load = operation == GT_PTX_OP_LOAD;
    for (unsigned first = 0; first < all->count; first += count) {
        gt_ptx_instruction *in =
            gt_ptx_emit_access(l, operation, address, all->size, count, is_load ? 0 : count);
        in->run = is_load ? gt_ptx_run_load : gt_ptx_run_store;
        memcpy(is_load ? all->pieces + first : in->sources + 2,
               is_load ? in->results : all->pieces + first, count * sizeof *all->pieces);
        if (is_load && (in->site.order != GT_SIM_WEAK || gt_ptx_has(l, "cv")))
            gt_ptx_emit_poll(l, in->results[0]);
        address.offset = (int64_t)((uint64_t)address.offset + GT_PTX_MAX_ACCESS);
    }
}

static void expand_ld(gt_ptx_lowering *l)
{
    gt_ptx_expect_operands(l, 2, 3);
    const gt_ptx_term *address = &l->statement->operands[1];
    gt_ptx_term elements = gt_ptx_data_elements(l, &l->statement->operands[0]);
    packed all = pieces_for(element_size(l), elements.count);
    const gt_ptx_symbol *parameter = parameter_in(l, address, all.size * all.count);
    if (!parameter)
        move_pieces(l, GT_PTX_OP_LOAD, address, &all);
    for (unsigned i = 0; parameter && i < all.count; i++)
        all.pieces[i] =
            read_parameter(l, parameter, address->items->value + i * all.size, all.size);
    unpack_elements(l, &all, elements, gt_ptx_data_type(l), !parameter);
}

static void expand_st(gt_ptx_lowering *l)
{
    gt_ptx_expect_operands(l, 2, 3);
    const gt_ptx_term *address = &l->statement->operands[0];
    packed all =
        pack_elements(l, gt_ptx_data_elements(l, &l->statement->operands[1]), gt_ptx_data_type(l));
    const gt_ptx_symbol *parameter = parameter_in(l, address, all.size * all.count);
    if (!parameter)
        move_pieces(l, GT_PTX_OP_STORE, address, &all);
    else if (!gt_ptx_is_in_registers(l, parameter))
        gt_ptx_malformed(l, "writes to the kernel's parameter '%s'", parameter->name);
    for (unsigned i = 0; parameter && i < all.count; i++)
        write_parameter(l, parameter, address->items->value + i * all.size, all.size,
                        all.pieces[i]);
}

/* The type of each of `count` elements that make up the statement's. */
static gt_ptx_type part_type(gt_ptx_lowering *l, unsigned count)
{
    unsigned bits = gt_ptx_bits(l->is.type) * l->is.vector;
    for (gt_ptx_type type = GT_PTX_B8; type <= GT_PTX_B64 && count <= MOST_ELEMENTS; type++) {
        if (gt_ptx_bits(type) * count == bits)
            return gt_ptx_bits(type) == gt_ptx_bits(l->is.type) ? l->is.type : type;
    }
    gt_ptx_malformed(l, "cannot move %u elements", count);
}

static packed repack(gt_ptx_lowering *l, packed from, packed to)
{
    if (from.size == to.size)
        return from;
    for (unsigned i = 0; i < to.count; i++)
        to.pieces[i] = to.size == 8 ? DO(PACK32, from.pieces[2 * i], from.pieces[2 * i + 1])
                       : i % 2      ? DO(HIGH, from.pieces[i / 2])
                                    : DO(LOW, from.pieces[i / 2]);
    return to;
}

static void expand_mov(gt_ptx_lowering *l)
{
    gt_ptx_expect_operands(l, 2, 2);
    const gt_ptx_term *operands = l->statement->operands;
    gt_ptx_term to = gt_ptx_elements(l, &operands[0]), from = gt_ptx_elements(l, &operands[1]);
    if (to.count == 1 && from.count == 1 && l->is.type != GT_PTX_B128) {
        gt_ptx_assign(l, to.items, gt_ptx_value(l, from.items, l->is.type), l->is.type);
        return;
    }
    gt_ptx_type type = part_type(l, to.count);
    packed all = repack(l, pack_elements(l, from, part_type(l, from.count)),
                        pieces_for(gt_ptx_bits(type) / 8, to.count));
    unpack_elements(l, &all, to, type, false);
}

static uint64_t window_of(const gt_ptx_lowering *l)
{
    if (l->is.space == GT_PTX_LOCAL || (l->is.space == GT_PTX_PARAM && !l->function->is_kernel))
        return GT_PTX_LOCAL_WINDOW;
    return l->is.space == GT_PTX_SHARED ? GT_PTX_SHARED_WINDOW : 0;
}

static void expand_cvta(gt_ptx_lowering *l)
{
    /* The address may have been kept in 32 bits. */
    if (l->is.space == GT_PTX_PARAM && l->function->is_kernel && l->function->parameter_count) {
        gt_ptx_register *first = gt_ptx_parameter_address(l, l->function->parameters[0]);
        l->results[0] = DO(ADD64, first, DO(EXTEND_S32, DO(LOW, DO(SUB64, l->sources[0], first))));
        return;
    }
    l->results[0] =
        DO(ADD64, l->sources[0], DWORD(gt_ptx_has(l, "to") ? -window_of(l) : window_of(l)));
}

static void is_in_parameters(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    const gt_ptx_run *run = warp->block->run;
    GT_PTX_EACH_LANE(lane, mask)
        gt_ptx_set(warp, in->results[0], lane,
                   gt_ptx_source(warp, in, 0)->u64[lane] - (uintptr_t)run->parameters <
                       run->grid->parameter_size);
}

static void is_in_constants(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    GT_PTX_EACH_LANE(lane, mask)
        gt_ptx_set(warp, in->results[0], lane,
                   gt_ptx_link_is_constant(gt_ptx_source(warp, in, 0)->u64[lane]));
}

static void expand_isspacep(gt_ptx_lowering *l)
{
    l->results[0] = DO(EQ64, DO(SHR_U64, l->sources[0], WORD(GT_PTX_WINDOW_SHIFT)),
                       DWORD(window_of(l) >> GT_PTX_WINDOW_SHIFT));
    if (l->is.space == GT_PTX_SHARED && !gt_ptx_has(l, "shared::cluster"))
        l->results[0] = DO(EQ64, DO(SHR_U64, l->sources[0], WORD(GT_PTX_RANK_SHIFT)),
                           DWORD(GT_PTX_SHARED_WINDOW >> GT_PTX_RANK_SHIFT));
}

static void expand_alloca(gt_ptx_lowering *l)
{
    const gt_ptx_register *alignment = l->sources[1] ? l->sources[1] : WORD(8);
    if (!alignment->is_constant || __builtin_popcountll(alignment->value) != 1 ||
        alignment->value > GT_PTX_MAX_ALIGNMENT)
        gt_ptx_malformed(l, "needs a power of two as its alignment");
    gt_ptx_emit_run(l, GT_PTX_OP_GENERAL, gt_ptx_run_alloca)->variant = (unsigned)alignment->value;
    l->b->program->has_stack = true;
}

static void expand_policy(gt_ptx_lowering *l)
{
    gt_ptx_expect_operands(l, 1, 4);
    gt_ptx_assign(l, l->statement->operands, DWORD(0), GT_PTX_B64);
}

#define TYPES "b8|b16|b32|b64|b128|u8|u16|u32|u64|s8|s16|s32|s64|f16|f16x2|bf16|bf16x2|f32|f64"
#define SPACES "global|const|local|param|param::entry|param::func|" GT_PTX_SHARED_SPACES
#define ACCESS GT_PTX_SCOPES "? mmio? " SPACES "? " GT_PTX_CACHE_HINTS " v2|v4|v8? " TYPES

const gt_ptx_form gt_ptx_data_forms[] = {
    {"mov", "v2|v4|v8? pred|" TYPES, .expand = expand_mov},
    {"ld", "weak|volatile|relaxed|acquire? ca|cg|cs|lu|cv? nc? unused? " ACCESS,
     .expand = expand_ld},
    {"ldu", "global? v2|v4? " TYPES, .expand = expand_ld},
    {"st", "weak|volatile|relaxed|release? wb|cg|cs|wt? " ACCESS, .expand = expand_st},
    {"cvta", "to? " SPACES " u32|u64", "q:q", .expand = expand_cvta},
    {"isspacep", "global|local|" GT_PTX_SHARED_SPACES, "p:q", .expand = expand_isspacep},
    {"isspacep", "param|param::entry", "p:q", .run = is_in_parameters, .traits = GT_PTX_PURE},
    {"isspacep", "const", "p:q", .run = is_in_constants, .traits = GT_PTX_PURE},
    {"alloca", "u32|u64", "t:tu?", .expand = expand_alloca},
    {"stacksave", "u32|u64", "t:", .run = gt_ptx_run_stack_save},
    {"stackrestore", "u32|u64", ":t", .run = gt_ptx_run_stack_restore},

    /* There is one cache here, so these do nothing. */
    {"prefetch", "global|local|const|param? L1|L2|L2::*|tensormap", .operands = ":a"},
    {"prefetchu", "L1", .operands = ":a"},
    {"applypriority", "global? L2::*", .operands = ":au"},
    {"discard", "global? L2", .operands = ":au"},
    {"createpolicy", "fractional|range|cvt global? L2|L2::* L2::*? b64", .expand = expand_policy},
    {0},
};
