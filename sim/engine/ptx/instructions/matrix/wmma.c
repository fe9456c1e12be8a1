/* wmma.load and wmma.store. */
#include "wmma.h"

#include "../table.h"
#include "machine/announce.h"
#include "machine/faults.h"
#include "machine/memory.h"
#include "protocol/causes.h"

enum { A, B, C, D };
enum { ADDRESS, STRIDE, STORED }; /* sources */
enum { MOST_REGISTERS = 8, ALIGNMENT = 16 };

/* Lane 4g + t has `in_register` elements of row `outer` + g, from `inner` + t * `step` on. */
typedef struct {
    unsigned outer, inner;
} origin;

/* The `data` of an instruction. Elements of under a byte are moved as bytes. */
typedef struct {
    unsigned bits, size;       /* of an element, as the stride counts it and as it is moved */
    unsigned lines, line_size; /* rows or columns in memory, and the bytes of each */
    bool is_transposed;        /* a line is no row of tiles */
    unsigned in_register, step, count;
    origin origins[MOST_REGISTERS];
} layout;

bool gt_ptx_is_shape_of_wmma(const gt_ptx_matrix_opcode *opcode, gt_ptx_element element)
{
    unsigned k = opcode->k;
    bool is_small = opcode->m == 8 && opcode->n == 8,
         is_square = opcode->m == 16 && opcode->n == 16;
    bool is_common = opcode->m * opcode->n == 256 && k == 16;
    switch (element) {
    case GT_PTX_OF_F16:
    case GT_PTX_OF_BF16:
    case GT_PTX_OF_S8:
    case GT_PTX_OF_U8:
        return is_common;
    case GT_PTX_OF_F32:
    case GT_PTX_OF_TF32:
        return (is_square && k == 8) || (is_common && element == GT_PTX_OF_F32);
    case GT_PTX_OF_S32:
        return is_common || (is_small && (k == 32 || k == 128));
    case GT_PTX_OF_E4M3:
    case GT_PTX_OF_E5M2:
        return false;
    default:
        return is_small && gt_ptx_depth_of(element, k) == 1;
    }
}

/* To the checkers, lane i takes line i. */
static void find_lines(gt_ptx_warp *warp, const gt_ptx_instruction *in, const void *stored,
                       char **lines)
{
    const layout *of = in->data;
    const gt_ptx_lanes *starts = gt_ptx_source(warp, in, ADDRESS);
    const gt_ptx_lanes *strides = gt_ptx_source(warp, in, STRIDE);
    uint64_t addresses[GT_PTX_LANES], stride = (uint64_t)strides->u32[0] * of->bits / 8;
    for (unsigned lane = 0; lane < GT_PTX_LANES; lane++) {
        if (starts->u64[lane] != starts->u64[0] || strides->u32[lane] != strides->u32[0])
            gt_ptx_fault(warp, lane, cudaErrorIllegalInstruction, GT_CAUSE_CRASH,
                         "the lanes of a warp give different addresses or strides for one matrix");
        addresses[lane] = starts->u64[0] + lane * stride;
    }
    unsigned alignment = of->line_size < ALIGNMENT ? of->line_size : ALIGNMENT;
    if ((addresses[0] | stride) % alignment)
        gt_ptx_fault(warp, 0, cudaErrorMisalignedAddress, GT_CAUSE_MISALIGNED,
                     "a matrix at 0x%llx with a stride of %llu bytes; both must be multiples of %u",
                     (unsigned long long)addresses[0], (unsigned long long)stride, alignment);
    if (warp->block->checked)
        gt_ptx_announce_for_warp(warp, in, of->lines, of->line_size, addresses, stored);
    for (unsigned i = 0; i < of->lines; i++)
        lines[i] = gt_ptx_host_address(warp, i, addresses[i], of->line_size);
}

/* With constants for `size` and `is_store`, each copy is one move. */
static inline __attribute__((always_inline)) void move_elements(const layout *of,
                                                                char *const *lines, origin from,
                                                                char *held, unsigned size,
                                                                bool is_store)
{
    for (unsigned outer = from.outer; outer < from.outer + GT_PTX_TILE; outer++) {
        for (unsigned t = 0; t < 4; t++) {
            for (unsigned i = 0; i < (size < 4 ? 4 / size : 1); i++, held += size) {
                unsigned inner = from.inner + t * of->step + i;
                char *kept =
                    of->is_transposed ? lines[inner] + outer * size : lines[outer] + inner * size;
                memcpy(is_store ? kept : held, is_store ? held : kept, size);
            }
        }
    }
}

static inline __attribute__((always_inline)) void
move_register(const layout *of, char *const *lines, origin from, gt_ptx_lanes *held, bool is_store)
{
    if (of->size == 1)
        move_elements(of, lines, from, (char *)held, 1, is_store);
    else if (of->size == 2)
        move_elements(of, lines, from, (char *)held, 2, is_store);
    else if (of->size == 4)
        move_elements(of, lines, from, (char *)held, 4, is_store);
    else
        move_elements(of, lines, from, (char *)held, 8, is_store);
}

static void load_tile_of_halves(const layout *of, char *const *lines, origin from, gt_ptx_lanes *to)
{
    unsigned line = of->is_transposed ? from.inner : from.outer;
    unsigned offset = 2 * (of->is_transposed ? from.outer : from.inner);
    for (unsigned g = 0; g < GT_PTX_TILE; g++)
        memcpy(&to->u32[4 * g], lines[line + g] + offset, GT_PTX_TILE_BYTES);
    if (of->is_transposed)
        gt_ptx_transpose_tile(to);
}

static void run_load(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    const layout *of = in->data;
    char *lines[GT_PTX_LANES];
    gt_ptx_require_whole_warp(warp, mask);
    find_lines(warp, in, NULL, lines);
    for (unsigned i = 0; i < in->result_count; i++) {
        gt_ptx_lanes *to = gt_ptx_result(warp, in, i);
        if (i >= of->count)
            memcpy(to, gt_ptx_result(warp, in, i - of->count), sizeof to->u32);
        else if (of->size == 2)
            load_tile_of_halves(of, lines, of->origins[i], to);
        else
            move_register(of, lines, of->origins[i], to, false);
    }
}

static void run_store(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    const layout *of = in->data;
    char *lines[GT_PTX_LANES], values[MOST_REGISTERS * sizeof(uint32_t[GT_PTX_LANES])];
    gt_ptx_require_whole_warp(warp, mask);
    for (unsigned i = 0; i < GT_PTX_LANES; i++)
        lines[i] = values + i % of->lines * of->line_size;
    for (unsigned i = 0; i < of->count; i++)
        move_register(of, lines, of->origins[i], gt_ptx_lanes_of(warp, in->sources[STORED + i]),
                      true);
    find_lines(warp, in, values, lines);
    for (unsigned i = 0; i < of->lines; i++)
        memcpy(lines[i], values + i * of->line_size, of->line_size);
}

static void place_registers(layout *of, unsigned matrix, unsigned rows, unsigned inner_size)
{
    unsigned in_tile = matrix >= C && of->in_register == 1 ? 2 : 1;
    of->step = of->in_register * in_tile;
    unsigned width = inner_size / (4 * of->step);
    of->count = rows * width * in_tile;
    for (unsigned i = 0; i < of->count; i++) {
        unsigned tile = i / in_tile, row = tile / width, column = tile % width;
        unsigned number = matrix == B ? tile : gt_ptx_tile_number(rows, width, row, column);
        of->origins[number * in_tile + i % in_tile] =
            (origin){row * GT_PTX_TILE, column * 4 * of->step + i % in_tile};
    }
}

static const layout *layout_of(gt_ptx_lowering *l, const gt_ptx_matrix_opcode *opcode,
                               unsigned matrix)
{
    layout *of = GT_PTX_NEW(l->b->pool, layout, 1);
    of->bits = gt_ptx_element_bits(opcode->elements[0]);
    of->size = (of->bits + 7) / 8;
    of->in_register = of->size < 4 ? 4 / of->size : 1;
    of->is_transposed = opcode->by_rows[0] == (matrix == B);
    if (!gt_ptx_is_shape_of_wmma(opcode, opcode->elements[0]) ||
        (of->bits < 8 && of->is_transposed))
        gt_ptx_no_such_shape(l);
    unsigned outer = matrix == B ? opcode->n : opcode->m;
    unsigned inner = (matrix >= C ? opcode->n : opcode->k) * of->bits / 8 / of->size;
    of->lines = of->is_transposed ? inner : outer;
    of->line_size = (of->is_transposed ? outer : inner) * of->size;
    place_registers(of, matrix, outer / GT_PTX_TILE, inner);
    return of;
}

static void expand_transfer(gt_ptx_lowering *l)
{
    unsigned matrix = gt_ptx_has(l, "a") ? A : gt_ptx_has(l, "b") ? B : gt_ptx_has(l, "c") ? C : D;
    const gt_ptx_term *terms = l->statement->operands;
    gt_ptx_expect_operands(l, 2, 3);
    gt_ptx_matrix_opcode opcode = gt_ptx_read_matrix_opcode(l);
    gt_ptx_element element = opcode.elements[0];
    const layout *of = layout_of(l, &opcode, matrix);
    gt_ptx_take_address(l, &terms[matrix != D], l->is.space);
    gt_ptx_take(l, l->statement->operand_count == 3 ? gt_ptx_value(l, &terms[2], GT_PTX_U32)
                                                    : WORD(of->line_size * 8 / of->bits));
    if (matrix == D)
        gt_ptx_take_fragment(l, &terms[1], of->count, element);
    unsigned results = matrix == D                              ? 0
                       : matrix < C && element == GT_PTX_OF_F16 ? GT_PTX_WMMA_HALF_REGISTERS
                                                                : of->count;
    gt_ptx_instruction *in =
        gt_ptx_emit_for_warp(l, matrix == D ? run_store : run_load, terms, results, element);
    in->data = of;
    in->variant = of->count;
    in->site.kind = matrix == D ? GT_SIM_STORE : GT_SIM_LOAD;
    in->site.flags = GT_SIM_SITE_UNALIGNED;
}

#define TRANSFER " sync aligned row|col m* global|shared|shared::cta?"

const gt_ptx_form gt_ptx_wmma_forms[] = {
    {"wmma", "load a|b" TRANSFER GT_PTX_FACTORS, .expand = expand_transfer},
    {"wmma", "load c" TRANSFER GT_PTX_SUMS, .expand = expand_transfer},
    {"wmma", "store d" TRANSFER GT_PTX_SUMS, .expand = expand_transfer},
    {0},
};
