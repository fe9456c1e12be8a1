/* Atomics and fences. Other system threads reach only global memory, so shared memory needs no
 * locked instruction. */
#include "atomics.h"

#include "accesses.h"
#include "core/lock.h"
#include "formats.h"
#include "infinities.h"
#include "machine/memory.h"
#include "machine/reductions.h"
#include "machine/registers.h"
#include "machine/watch.h"
#include "table.h"

#include <math.h>

#define OPERATIONS "#add|min|max|and|or|xor|inc|dec|exch|cas"

enum { ADD = GT_PTX_ATOMIC_ADD, MIN, MAX, AND, OR, XOR, INC, DEC, EXCH, CAS };

static float flushed(float value, bool flushes)
{
    return flushes && fpclassify(value) == FP_SUBNORMAL ? copysignf(0, value) : value;
}

/* In global memory, a GPU flushes subnormal singles to zero. */
static inline uint32_t add_singles(uint32_t old, uint32_t operand, bool is_global)
{
    union {
        uint32_t bits;
        float value;
    } a = {old}, b = {operand};
    a.value = flushed(flushed(a.value, is_global) + flushed(b.value, is_global), is_global);
    return isnan(a.value) ? INT32_MAX : a.bits;
}

static uint64_t update_floats(const gt_ptx_instruction *in, uint64_t old, uint64_t operand)
{
    gt_ptx_type type = gt_ptx_element_of(in->type);
    uint64_t result = 0;
    for (unsigned shift = 0; shift < gt_ptx_bits(in->type); shift += gt_ptx_bits(type)) {
        double a = gt_ptx_decode_float(old >> shift, type),
               b = gt_ptx_decode_float(operand >> shift, type);
        double value = in->variant == ADD ? a + b : in->variant == MIN ? fmin(a, b) : fmax(a, b);
        result |= gt_ptx_encode_float(value, type, 0) << shift;
    }
    return result;
}

static inline uint64_t update(const gt_ptx_instruction *in, uint64_t old, uint64_t b, uint64_t c)
{
    uint64_t flip = in->type == GT_PTX_S64   ? UINT64_C(1) << 63
                    : in->type == GT_PTX_S32 ? 1U << 31
                                             : 0;
    switch (in->variant) {
    case ADD:
        return old + b;
    case MIN:
        return (b ^ flip) < (old ^ flip) ? b : old;
    case MAX:
        return (b ^ flip) > (old ^ flip) ? b : old;
    case AND:
        return old & b;
    case OR:
        return old | b;
    case XOR:
        return old ^ b;
    case INC:
        return old >= b ? 0 : old + 1;
    case DEC:
        return !old || old > b ? b : old - 1;
    case EXCH:
        return b;
    default:
        return old == b ? c : old;
    }
}

static uint64_t add_doubles(uint64_t old, uint64_t operand)
{
    union {
        uint64_t bits;
        double value;
    } a = {old}, b = {operand};
    a.value += b.value;
    return a.bits;
}

static void reduce_floats(const gt_ptx_instruction *in, const gt_ptx_reduction *first, size_t count)
{
    for (const gt_ptx_reduction *r = first; r < first + count; r++) {
        if (in->type == GT_PTX_F32)
            *(uint32_t *)r->target =
                add_singles(*(uint32_t *)r->target, (uint32_t)r->operand, true);
        else if (in->type == GT_PTX_F64)
            *(uint64_t *)r->target = add_doubles(*(uint64_t *)r->target, r->operand);
        else if (in->access.size == 2)
            *(uint16_t *)r->target =
                (uint16_t)update_floats(in, *(uint16_t *)r->target, r->operand);
        else
            *(uint32_t *)r->target =
                (uint32_t)update_floats(in, *(uint32_t *)r->target, r->operand);
    }
}

/* Returns the lanes that are left, which are in shared memory or will fault. */
static uint32_t defer(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask,
                      const uint64_t *addresses)
{
    uint64_t foreign = UINT64_MAX << GT_PTX_WINDOW_SHIFT | (in->access.size - 1), all = 0;
    uint32_t left = 0;
    for (unsigned lane = 0; lane < GT_PTX_LANES; lane++)
        all |= addresses[lane];
    GT_PTX_EACH_LANE(lane, all & foreign ? mask : 0)
        left |= (uint32_t)((addresses[lane] & foreign) != 0) << lane;
    const gt_ptx_lanes *operands = gt_ptx_source(warp, in, 2);
    gt_ptx_reduction *next = gt_ptx_reductions_add(warp->block->worker, in, reduce_floats,
                                                   (unsigned)__builtin_popcount(mask & ~left));
    GT_PTX_EACH_LANE(lane, mask & ~left)
        *next++ =
            (gt_ptx_reduction){(void *)(uintptr_t)addresses[lane],
                               in->access.size == 8 ? operands->u64[lane] : operands->u32[lane]};
    return left;
}

/* Neighbouring lanes with one address take their turns on a copy, which then replaces the value in
 * one step. `result` is the new value from `value`, `b` and `c`. */
#define ATOMIC_FUNCTION(name, type, field, result)                                                 \
    static void name(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)               \
    {                                                                                              \
        const gt_ptx_lanes *first = gt_ptx_source(warp, in, 2),                                    \
                           *last = gt_ptx_source(warp, in, in->source_count - 1);                  \
        gt_ptx_lanes *old = gt_ptx_result(warp, in, 0);                                            \
        uint64_t addresses[GT_PTX_LANES];                                                          \
        gt_ptx_addresses(warp, in, addresses);                                                     \
        if (in->site.flags & GT_SIM_SITE_DEFERRED && warp->block->run->defers)                     \
            mask = defer(warp, in, mask, addresses);                                               \
        for (uint32_t left; mask; mask = left) {                                                   \
            uint64_t address = addresses[gt_ptx_first_lane(mask)];                                 \
            type *target = target_of(warp, gt_ptx_first_lane(mask), address, sizeof *target);      \
            type seen = __atomic_load_n(target, __ATOMIC_ACQUIRE), value;                          \
            bool is_global = !gt_ptx_is_shared(address);                                           \
            do {                                                                                   \
                value = seen;                                                                      \
                for (left = mask; left && addresses[gt_ptx_first_lane(left)] == address;           \
                     left &= left - 1) {                                                           \
                    type b = (type)first->field[gt_ptx_first_lane(left)],                          \
                         c = (type)last->field[gt_ptx_first_lane(left)];                           \
                    old->field[gt_ptx_first_lane(left)] = value;                                   \
                    value = ((void)c, (type)(result));                                             \
                }                                                                                  \
            } while (is_global &&                                                                  \
                     !__atomic_compare_exchange_n(target, &seen, value, true, __ATOMIC_SEQ_CST,    \
                                                  __ATOMIC_ACQUIRE));                              \
            if (!is_global)                                                                        \
                *target = value;                                                                   \
        }                                                                                          \
    }

static inline void *target_of(gt_ptx_warp *warp, unsigned lane, uint64_t address, size_t size)
{
    if (!(address & (UINT64_MAX << GT_PTX_WINDOW_SHIFT | (size - 1))))
        return (void *)(uintptr_t)address;
    if (address - GT_PTX_SHARED_WINDOW < warp->shared_size && !(address & (size - 1)))
        return warp->shared + (uint32_t)address;
    gt_ptx_require_alignment(warp, lane, address, size);
    return gt_ptx_host_address(warp, lane, address, size);
}

ATOMIC_FUNCTION(run_add32, uint32_t, u32, value + b)
ATOMIC_FUNCTION(run_add_singles, uint32_t, u32, add_singles(value, b, is_global))
ATOMIC_FUNCTION(run_add_doubles, uint64_t, u64, add_doubles(value, b))
ATOMIC_FUNCTION(run_half, uint16_t, u32, update_floats(in, value, b))
ATOMIC_FUNCTION(run_halves, uint32_t, u32, update_floats(in, value, b))
ATOMIC_FUNCTION(run_atomic16, uint16_t, u32, update(in, value, b, c))
ATOMIC_FUNCTION(run_atomic32, uint32_t, u32, update(in, value, b, c))
ATOMIC_FUNCTION(run_atomic64, uint64_t, u64, update(in, value, b, c))

static void run_narrow_floats(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    gt_ptx_lanes operands; /* the result may take their place */
    memcpy(&operands, gt_ptx_source(warp, in, 2), sizeof operands.u32);
    (gt_ptx_bits(in->type) == 16 ? run_half : run_halves)(warp, in, mask);
    if (warp->block->checked && in->variant == ADD)
        gt_ptx_check_atomic_sums(warp, in, mask, &operands);
}

static void run_wide_atomic(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    uint64_t addresses[GT_PTX_LANES];
    gt_ptx_addresses(warp, in, addresses);
    GT_PTX_EACH_LANE(lane, mask) {
        uint64_t operands[4] = {0}, old[2];
        for (unsigned i = 2; i < in->source_count; i++)
            operands[i - 2] = gt_ptx_source(warp, in, i)->u64[lane];
        gt_ptx_require_alignment(warp, lane, addresses[lane], sizeof old);
        char *target = gt_ptx_host_address(warp, lane, addresses[lane], sizeof old);
        __atomic_fetch_or(target, 0, __ATOMIC_RELAXED); /* so that it faults without the lock */
        gt_sim_lock();
        memcpy(old, target, sizeof old);
        if (in->variant == EXCH || memcmp(old, operands, sizeof old) == 0)
            memcpy(target, operands + (in->variant == CAS ? 2 : 0), sizeof old);
        gt_sim_unlock();
        for (unsigned i = 0; i < 2; i++)
            gt_ptx_result(warp, in, i)->u64[lane] = old[i];
    }
}

#define REDUCE_ALL(type)                                                                           \
    for (type *at = (type *)first, b, seen; (char *)at < first + size;                             \
         at++, operands += sizeof b) {                                                             \
        memcpy(&b, operands, sizeof b);                                                            \
        seen = __atomic_load_n(at, __ATOMIC_RELAXED);                                              \
        while (!__atomic_compare_exchange_n(at, &seen, (type)update(&in, seen, b, 0), true,        \
                                            __ATOMIC_RELAXED, __ATOMIC_RELAXED))                   \
            continue;                                                                              \
    }

void gt_ptx_reduce_array(gt_ptx_warp *warp, gt_ptx_type type, unsigned operation, uint64_t address,
                         const char *operands, size_t size)
{
    const gt_ptx_instruction in = {.type = type, .variant = operation};
    char *first = gt_ptx_host_address(warp, 0, address, size);
    if (gt_ptx_bits(type) == 16)
        REDUCE_ALL(uint16_t)
    else if (gt_ptx_bits(type) == 32)
        REDUCE_ALL(uint32_t)
    else
        REDUCE_ALL(uint64_t)
}

static gt_ptx_warp_function *function_for(const gt_ptx_lowering *l)
{
    gt_ptx_type type = l->is.type;
    if (l->is.variant == ADD && (type == GT_PTX_U32 || type == GT_PTX_S32))
        return run_add32;
    if (l->is.variant == ADD && (type == GT_PTX_F32 || type == GT_PTX_F64))
        return type == GT_PTX_F32 ? run_add_singles : run_add_doubles;
    unsigned bits = gt_ptx_bits(type);
    if (gt_ptx_is_float(type))
        return run_narrow_floats;
    return bits == 16   ? run_atomic16
           : bits == 32 ? run_atomic32
           : bits == 64 ? run_atomic64
                        : run_wide_atomic;
}

/* Each element of a vector is atomic by itself. */
static void expand_atomic(gt_ptx_lowering *l)
{
    unsigned returns = strcmp(l->is.form->name, "atom") == 0, values = l->is.variant == CAS ? 2 : 1;
    unsigned count = l->is.type == GT_PTX_B128 ? 2 : 1, size = gt_ptx_bits(gt_ptx_data_type(l)) / 8;
    if (count == 2 && l->is.variant < EXCH)
        gt_ptx_malformed(l, "is not an operation on 128 bits");
    gt_ptx_expect_operands(l, returns + 1 + values, returns + 2 + values);
    const gt_ptx_term *operands = l->statement->operands + returns;
    gt_ptx_address address = gt_ptx_address_in(l, operands, l->is.space);
    gt_ptx_register *data[2][8] = {{0}}, *old[8] = {0};
    for (unsigned v = 0; v < values; v++) {
        gt_ptx_term elements = gt_ptx_data_elements(l, &operands[1 + v]);
        for (unsigned i = 0; i < elements.count; i++)
            data[v][i] = gt_ptx_value(l, &elements.items[i], gt_ptx_data_type(l));
    }
    for (unsigned element = 0; element < l->is.vector; element++) {
        gt_ptx_instruction *in =
            gt_ptx_emit_access(l, GT_PTX_OP_ATOMIC, address, size, count, values * count);
        in->run = function_for(l);
        in->access.offset = (int64_t)((uint64_t)address.offset + element * size);
        in->site.flags |= l->is.variant == EXCH ? GT_SIM_SITE_OVERWRITES : 0;
        in->traits |= l->is.variant <= XOR && !gt_ptx_is_float(l->is.type) ? GT_PTX_COMMUTES : 0;
        for (unsigned i = 0; i < values * count; i++)
            in->sources[2 + i] = data[i / count][element + i % count];
        memcpy(old + element, in->results, count * sizeof *old);
        gt_ptx_emit_poll(l, old[element]);
    }
    if (!returns || operands[-1].kind == GT_PTX_SINK)
        return;
    gt_ptx_term results = gt_ptx_data_elements(l, &operands[-1]);
    for (unsigned i = 0; i < results.count; i++)
        gt_ptx_assign(l, &results.items[i], old[i], gt_ptx_data_type(l));
}

static void run_fence(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    if (warp->block->checked) {
        gt_sim_lanes lanes = gt_ptx_watched_lanes(warp, in, mask);
        gt_sim_emit_fence(&lanes);
    }
    if (in->site.scope == GT_SIM_SCOPE_DEVICE)
        atomic_thread_fence(memory_order_seq_cst);
}

static void expand_fence(gt_ptx_lowering *l)
{
    gt_ptx_describe_order(l,
                          strcmp(l->is.form->name, "membar") == 0 ? GT_SIM_SEQ_CST : GT_SIM_ACQ_REL,
                          &gt_ptx_emit_small(l, run_fence, NULL, NULL)->site);
}

#define ATOMIC                                                                                     \
    "relaxed|acquire|release|acq_rel? " GT_PTX_SCOPES "? global|" GT_PTX_SHARED_SPACES "? L2::*? "
#define INTEGERS " b16|b32|b64|u32|u64|s32|s64"
#define FLOATS "add v2|v4? f32|f64"
#define HALVES "#add|min|max noftz? v2|v4|v8? f16|f16x2|bf16|bf16x2"

const gt_ptx_form gt_ptx_atomic_forms[] = {
    {"atom", ATOMIC OPERATIONS INTEGERS, .expand = expand_atomic},
    {"atom", ATOMIC FLOATS, .expand = expand_atomic},
    {"atom", ATOMIC HALVES, .expand = expand_atomic},
    {"atom", ATOMIC OPERATIONS " b128", .expand = expand_atomic},
    {"red", ATOMIC OPERATIONS INTEGERS, .expand = expand_atomic},
    {"red", ATOMIC FLOATS, .expand = expand_atomic},
    {"red", ATOMIC HALVES, .expand = expand_atomic},
    {"membar", "cta|gl|sys", ":", .expand = expand_fence},
    {"fence", "sc|acq_rel|acquire|release? sync_restrict::*? " GT_PTX_SCOPES, ":",
     .expand = expand_fence},
    {0},
};
