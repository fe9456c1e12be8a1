#include "fragments.h"

#include "machine/faults.h"
#include "protocol/causes.h"
#include "vector/handlers.h"

#include <math.h>
#include <stdlib.h>

/* Takes such as "n8" from the front of `*text`. 0 if it is not there. */
static unsigned take_extent(const char **text, char letter)
{
    if (**text != letter || (*text)[1] < '1' || (*text)[1] > '9')
        return 0;
    char *end;
    unsigned long extent = strtoul(*text + 1, &end, 10);
    *text = end;
    return extent <= 256 ? (unsigned)extent : 0;
}

gt_ptx_matrix_opcode gt_ptx_read_matrix_opcode(gt_ptx_lowering *l)
{
#define X(constant, name, bits) name,
    static const char *const names[] = {GT_PTX_ELEMENTS(X)};
#undef X
    gt_ptx_matrix_opcode read = {0};
    unsigned layouts = 0;
    for (unsigned i = 0; i < l->statement->opcode->modifier_count; i++) {
        const char *word = l->statement->opcode->modifiers[i];
        for (unsigned e = 0; e < sizeof names / sizeof *names; e++) {
            if (strcmp(word, names[e]) == 0 && read.element_count < 4)
                read.elements[read.element_count++] = e;
        }
        if ((strcmp(word, "row") == 0 || strcmp(word, "col") == 0) && layouts < 2)
            read.by_rows[layouts++] = *word == 'r';
        if (!read.m && (read.m = take_extent(&word, 'm'))) {
            read.n = take_extent(&word, 'n');
            read.k = take_extent(&word, 'k');
            read.k = *word ? 0 : read.k;
        }
    }
    if (!read.m || !read.n || !read.k || read.m % GT_PTX_TILE || read.n % GT_PTX_TILE)
        gt_ptx_no_such_shape(l);
    return read;
}

void gt_ptx_no_such_shape(gt_ptx_lowering *l)
{
    gt_ptx_malformed(l, "does not have this shape with these types and layouts");
}

unsigned gt_ptx_depth_of(gt_ptx_element element, unsigned k)
{
    unsigned in_tile = element == GT_PTX_OF_F64 ? 4 : 128 / gt_ptx_element_bits(element);
    return k % in_tile ? 0 : k / in_tile;
}

static bool is_integer(gt_ptx_element element)
{
    return element >= GT_PTX_OF_S32;
}

static bool adds_up_in(gt_ptx_element factor, gt_ptx_element sum)
{
    if (is_integer(factor) || factor == GT_PTX_OF_F64)
        return sum == (is_integer(factor) ? GT_PTX_OF_S32 : GT_PTX_OF_F64);
    return sum == GT_PTX_OF_F32 ||
           (sum == GT_PTX_OF_F16 && factor != GT_PTX_OF_BF16 && factor != GT_PTX_OF_TF32);
}

gt_ptx_product gt_ptx_product_of(gt_ptx_lowering *l, const gt_ptx_matrix_opcode *opcode)
{
    const gt_ptx_element *types = opcode->elements;
    gt_ptx_product p = {
        .rows = opcode->m / GT_PTX_TILE,
        .columns = opcode->n / GT_PTX_TILE,
        .depth = gt_ptx_depth_of(types[1], opcode->k),
        .d = types[0],
        .a = types[1],
        .b = types[2],
        .c = types[3],
        .saturates = l->is.modifiers & GT_PTX_SATFINITE,
        .counts_differences = gt_ptx_has(l, "xor"),
    };
    unsigned bits = gt_ptx_element_bits(p.a);
    bool may_mix = bits <= 8 && bits == gt_ptx_element_bits(p.b);
    if ((p.a != p.b && !may_mix) || !adds_up_in(p.a, p.c) || !adds_up_in(p.b, p.d) ||
        is_integer(p.a) != is_integer(p.b))
        gt_ptx_malformed(l, "has types that do not go together");
    bool has_operation = p.counts_differences || gt_ptx_has(l, "and");
    if (has_operation != (bits == 1) || gt_ptx_has(l, "popc") != (bits == 1))
        gt_ptx_malformed(l, "takes .xor.popc or .and.popc if, and only if, it is for .b1");
    if (p.saturates && !is_integer(p.a))
        gt_ptx_malformed(l, "can saturate only integers");
    return p;
}

static gt_ptx_term registers_in(gt_ptx_lowering *l, const gt_ptx_term *term, unsigned count)
{
    gt_ptx_term all = gt_ptx_elements(l, term);
    if (all.count != count)
        gt_ptx_malformed(l, "has a fragment of %u registers, and needs %u", all.count, count);
    return all;
}

static gt_ptx_type register_type(gt_ptx_element element)
{
    return element == GT_PTX_OF_F64   ? GT_PTX_F64
           : element == GT_PTX_OF_F32 ? GT_PTX_F32
                                      : GT_PTX_B32;
}

void gt_ptx_take_fragment(gt_ptx_lowering *l, const gt_ptx_term *term, unsigned count,
                          gt_ptx_element element)
{
    gt_ptx_term all = registers_in(l, term, count);
    for (unsigned i = 0; i < count; i++)
        gt_ptx_take(l, gt_ptx_value(l, &all.items[i], register_type(element)));
}

gt_ptx_instruction *gt_ptx_emit_for_warp(gt_ptx_lowering *l, gt_ptx_warp_function *run,
                                         const gt_ptx_term *term, unsigned count,
                                         gt_ptx_element element)
{
    gt_ptx_type type = register_type(element);
    gt_ptx_take(l, gt_ptx_word(l->b, GT_PTX_ALL_LANES));
    gt_ptx_instruction *in = gt_ptx_emit_taken(l, GT_PTX_OP_COLLECTIVE, run, count);
    gt_ptx_term all = count ? registers_in(l, term, count) : (gt_ptx_term){0};
    for (unsigned i = 0; i < count; i++) {
        in->results[i] = gt_ptx_new_register(l->b, gt_ptx_width_of(type));
        gt_ptx_assign(l, &all.items[i], in->results[i], type);
    }
    return in;
}

void gt_ptx_require_whole_warp(gt_ptx_warp *warp, uint32_t mask)
{
    if (mask != GT_PTX_ALL_LANES)
        gt_ptx_fault(warp, gt_ptx_first_lane(mask), cudaErrorIllegalInstruction,
                     GT_CAUSE_BARRIER_DIVERGENCE,
                     "a matrix instruction needs all 32 lanes of its warp, and only those of mask "
                     "0x%08x are left",
                     mask);
}

unsigned gt_ptx_find_sources(const gt_ptx_warp *warp, const gt_ptx_instruction *in, unsigned first,
                             unsigned count, const gt_ptx_lanes **to)
{
    for (unsigned i = 0; i < count; i++)
        to[i] = gt_ptx_source(warp, in, first + i);
    return first + count;
}

/* Adds the products along one pair of tiles to an element of D. */
static void add_products(const gt_ptx_product *p, gt_ptx_lanes *d, unsigned lane, unsigned column,
                         const gt_ptx_lanes *a, const gt_ptx_lanes *b)
{
    for (unsigned t = 0; t < 4; t++) {
        unsigned left = lane / 4 * 4 + t, right = column * 4 + t;
        if (p->a == GT_PTX_OF_F64)
            d->f64[lane] = fma(a->f64[left], b->f64[right], d->f64[lane]);
        else
            d->u32[lane] +=
                (unsigned)__builtin_popcount(p->counts_differences ? a->u32[left] ^ b->u32[right]
                                                                   : a->u32[left] & b->u32[right]);
    }
}

/* For doubles and single bits, which are not worth vector code. */
static void multiply_tile(const gt_ptx_product *p, const gt_ptx_fragments *f, unsigned row,
                          unsigned column)
{
    for (unsigned odd = 0; odd < 2; odd++) {
        unsigned number = 2 * gt_ptx_tile_number(p->rows, p->columns, row, column) + odd;
        memcpy(f->d[number], f->c[number], GT_PTX_LANES * gt_ptx_element_bits(p->d) / 8);
        for (unsigned k = 0; k < p->depth; k++) {
            for (unsigned lane = 0; lane < GT_PTX_LANES; lane++)
                add_products(p, f->d[number], lane, lane % 4 * 2 + odd,
                             f->a[gt_ptx_tile_number(p->rows, p->depth, row, k)],
                             f->b[column * p->depth + k]);
        }
    }
}

void gt_ptx_multiply(const gt_ptx_product *p, const gt_ptx_fragments *f)
{
    if (p->a != GT_PTX_OF_F64 && p->a != GT_PTX_OF_B1) {
        gt_ptx_handlers_get()->multiply(p, f);
        return;
    }
    for (unsigned row = 0; row < p->rows; row++) {
        for (unsigned column = 0; column < p->columns; column++)
            multiply_tile(p, f, row, column);
    }
}

void gt_ptx_transpose_tile(gt_ptx_lanes *tile)
{
    uint32_t words[GT_PTX_LANES];
    memcpy(words, tile, sizeof words);
    for (unsigned t = 0; t < 4; t++) {
        for (unsigned pair = 0; pair < 4; pair++) {
            uint32_t upper = words[8 * t + pair], lower = words[8 * t + 4 + pair];
            tile->u32[8 * pair + t] = (upper & 0xffff) | lower << 16;
            tile->u32[8 * pair + 4 + t] = upper >> 16 | (lower & 0xffff0000);
        }
    }
}
