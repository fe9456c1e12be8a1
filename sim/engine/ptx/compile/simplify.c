#include "simplify.h"

#include "liveness.h"

#define SOURCES(...) ((gt_ptx_register *const[4]){__VA_ARGS__})

enum { NEARBY = 16 }; /* instructions */

static bool is_move(const gt_ptx_instruction *in)
{
    return in->result_count == 1 && in->operation == gt_ptx_move_of(in->results[0]->width);
}

static void make_move(gt_ptx_builder *b, gt_ptx_instruction *in, gt_ptx_register *from)
{
    gt_ptx_rewrite(b, in, gt_ptx_move_of(from->width), SOURCES(from));
}

static void propagate_copies(gt_ptx_instruction *in)
{
    for (unsigned i = 0; i < in->source_count; i++) {
        const gt_ptx_instruction *copy = gt_ptx_definition(in->sources[i]);
        if (copy && is_move(copy) && gt_ptx_sources_hold(copy, in))
            in->sources[i] = copy->sources[0];
    }
}

static bool is_constant(const gt_ptx_register *reg, uint64_t value)
{
    return reg->is_constant && reg->value == value;
}

/* Only what addresses are made of. Any other constant is left to the prologue. */
static bool fold_constants(gt_ptx_builder *b, gt_ptx_instruction *in)
{
    bool is_sum = in->operation == GT_PTX_OP_ADD32 || in->operation == GT_PTX_OP_ADD64;
    if (!is_sum && in->operation != GT_PTX_OP_LOW && in->operation != GT_PTX_OP_EXTEND_U32)
        return false;
    if (!in->sources[0]->is_constant || (is_sum && !in->sources[1]->is_constant))
        return false;
    make_move(b, in,
              gt_ptx_constant(b, in->results[0]->width,
                              in->sources[0]->value + (is_sum ? in->sources[1]->value : 0)));
    return true;
}

/* The source that the instruction gives unchanged, or NULL. */
static gt_ptx_register *unchanged_source(const gt_ptx_instruction *in)
{
    gt_ptx_register *const *s = in->sources;
    switch (in->operation) {
    case GT_PTX_OP_ADD32:
    case GT_PTX_OP_ADD64:
    case GT_PTX_OP_XOR32:
    case GT_PTX_OP_OR32:
        return is_constant(s[1], 0) ? s[0] : is_constant(s[0], 0) ? s[1] : NULL;
    case GT_PTX_OP_AND32:
        return is_constant(s[1], UINT32_MAX) ? s[0] : NULL;
    case GT_PTX_OP_SHL32:
    case GT_PTX_OP_SHR_U32:
        return is_constant(s[1], 0) ? s[0] : NULL;
    case GT_PTX_OP_FUNNEL:
        return is_constant(s[2], 0) ? s[0] : NULL;
    default:
        return NULL;
    }
}

static const gt_ptx_instruction *holding_definition(const gt_ptx_instruction *in, unsigned source)
{
    const gt_ptx_instruction *definition = gt_ptx_definition(in->sources[source]);
    return definition && gt_ptx_sources_hold(definition, in) ? definition : NULL;
}

static gt_ptx_register *negated(gt_ptx_builder *b, gt_ptx_instruction *before,
                                gt_ptx_register *value)
{
    bool is_wide = value->width == GT_PTX_DWORD;
    gt_ptx_build_before(b, before);
    return GT_PTX_DO(b, is_wide ? GT_PTX_OP_XOR64 : GT_PTX_OP_XOR32, value,
                     gt_ptx_constant(b, value->width, UINT64_C(1) << (is_wide ? 63 : 31)));
}

/* The operations of each kind are in the order add, sub, mul, fma. */
static void contract(gt_ptx_builder *b, gt_ptx_instruction *in, gt_ptx_operation add)
{
    bool subtracts = in->operation == add + 1;
    for (unsigned i = 0; i < 2 && (in->operation == add || subtracts); i++) {
        const gt_ptx_instruction *product = holding_definition(in, i);
        if (!product || product->operation != add + 2 || !(product->traits & GT_PTX_CONTRACTS))
            continue;
        gt_ptx_register *factor = product->sources[0], *term = in->sources[1 - i];
        if (subtracts && i == 0)
            term = negated(b, in, term);
        else if (subtracts)
            factor = negated(b, in, factor);
        gt_ptx_rewrite(b, in, add + 3, SOURCES(factor, product->sources[1], term));
        return;
    }
}

static void simplify_instruction(gt_ptx_builder *b, gt_ptx_instruction *in)
{
    gt_ptx_register *unchanged = unchanged_source(in);
    if (unchanged) {
        make_move(b, in, unchanged);
    } else if (!fold_constants(b, in) && in->traits & GT_PTX_CONTRACTS) {
        contract(b, in, GT_PTX_OP_ADD_F32);
        contract(b, in, GT_PTX_OP_ADD_FTZ);
        contract(b, in, GT_PTX_OP_ADD_F64);
    } else if (in->operation == GT_PTX_OP_BRANCH) {
        const gt_ptx_instruction *inverse = holding_definition(in, 0);
        if (inverse && inverse->operation == GT_PTX_OP_XOR_PRED &&
            is_constant(inverse->sources[1], true)) {
            in->sources[0] = inverse->sources[0];
            in->traits ^= GT_PTX_INVERTS;
        }
    }
}

static void classify_results(const gt_ptx_instruction *in)
{
    bool is_invariant = gt_ptx_is_pure(in) && !(in->traits & GT_PTX_PER_BLOCK);
    bool is_uniform = gt_ptx_is_pure(in) && !(in->traits & GT_PTX_PER_THREAD);
    for (unsigned i = 0; i < in->source_count; i++) {
        is_invariant = is_invariant && in->sources[i]->is_invariant;
        is_uniform = is_uniform && in->sources[i]->is_uniform;
    }
    for (unsigned i = 0; i < in->result_count; i++)
        is_invariant = is_invariant && in->results[i]->is_single;
    for (unsigned i = 0; i < in->result_count; i++) {
        in->results[i]->is_invariant = is_invariant;
        in->results[i]->is_uniform = is_uniform && in->results[i]->is_single;
    }
}

void gt_ptx_simplify(gt_ptx_builder *b, gt_ptx_routine *routine)
{
    gt_ptx_find_liveness(b, routine);
    for (gt_ptx_instruction *in = routine->first; in; in = in->next) {
        propagate_copies(in);
        simplify_instruction(b, in);
        classify_results(in);
    }
}

/* The registers that are needed and whose definitions are yet to be looked at, linked by `next`. */
static void need_sources(const gt_ptx_instruction *in, gt_ptx_register **work)
{
    for (unsigned i = 0; i < in->source_count; i++) {
        gt_ptx_register *reg = in->sources[i];
        if (!reg->is_needed && !reg->is_constant) {
            reg->is_needed = true;
            reg->next = *work;
            *work = reg;
        }
    }
}

static bool is_any_result_needed(const gt_ptx_instruction *in)
{
    for (unsigned i = 0; i < in->result_count; i++) {
        if (in->results[i]->is_needed)
            return true;
    }
    return false;
}

/* A loop cannot wait for a value that nothing reads. */
static bool is_idle_poll(const gt_ptx_instruction *in)
{
    const gt_ptx_instruction *read =
        in->operation == GT_PTX_OP_POLL ? gt_ptx_definition(in->sources[0]) : NULL;
    return read && !is_any_result_needed(read);
}

static void describe_reduction(gt_ptx_instruction *in)
{
    gt_sim_site *site = &in->site;
    site->flags |= GT_SIM_SITE_RESULT_UNUSED;
    if (in->traits & GT_PTX_COMMUTES)
        site->flags |= GT_SIM_SITE_COMMUTES;
    else if (gt_ptx_is_float(in->type) && in->access.space == GT_PTX_GENERIC &&
             site->order == GT_SIM_RELAXED && !(site->flags & GT_SIM_SITE_SYSTEM))
        site->flags |= GT_SIM_SITE_DEFERRED;
}

void gt_ptx_remove_dead_code(gt_ptx_builder *b, gt_ptx_routine *routine)
{
    gt_ptx_register *work = NULL;
    gt_ptx_find_liveness(b, routine);
    for (const gt_ptx_instruction *in = routine->first; in; in = in->next) {
        if (!(in->traits & GT_PTX_NO_EFFECT) && in->operation != GT_PTX_OP_POLL)
            need_sources(in, &work);
    }
    while (work) {
        const gt_ptx_register *reg = work;
        work = reg->next;
        for (const gt_ptx_mention *m = reg->definitions; m; m = m->next)
            need_sources(m->instruction, &work);
    }
    for (gt_ptx_instruction *in = routine->first; in; in = in->next) {
        if (!is_any_result_needed(in))
            in->traits |= GT_PTX_DISCARDS;
        if (in->operation == GT_PTX_OP_ATOMIC && in->traits & GT_PTX_DISCARDS)
            describe_reduction(in);
        if ((in->traits & GT_PTX_NO_EFFECT && in->traits & GT_PTX_DISCARDS) || is_idle_poll(in))
            gt_ptx_remove(in);
    }
}

void gt_ptx_hoist(gt_ptx_builder *b, gt_ptx_routine *routine, gt_ptx_routine *prologue)
{
    b->routine = prologue;
    b->before = NULL;
    for (gt_ptx_instruction *in = routine->first, *next; in; in = next) {
        next = in->next;
        if (!in->result_count || !in->results[0]->is_invariant)
            continue;
        gt_ptx_remove(in);
        gt_ptx_insert(b, in);
        for (unsigned i = 0; i < in->result_count; i++)
            in->results[i]->is_hoisted = true;
    }
}

/* The definition of a source that nothing else reads. */
static gt_ptx_instruction *private_definition(const gt_ptx_instruction *in, unsigned source)
{
    const gt_ptx_register *reg = in->sources[source];
    return !reg->is_hoisted && reg->use_count == 1 ? gt_ptx_definition(reg) : NULL;
}

static bool is_nearby(const gt_ptx_instruction *earlier, const gt_ptx_instruction *later,
                      const gt_ptx_register *untouched)
{
    const gt_ptx_instruction *in = later->previous;
    for (int steps = 0; in != earlier; in = in->previous) {
        if (in->operation >= GT_PTX_OP_ENTER || ++steps > NEARBY ||
            (untouched && (gt_ptx_reads(in, untouched) || gt_ptx_writes(in, untouched))))
            return false;
    }
    return true;
}

static void absorb_move(gt_ptx_instruction *move)
{
    gt_ptx_instruction *earlier = private_definition(move, 0);
    gt_ptx_register *to = move->results[0];
    /* Only arithmetic is sure to read all its sources before it writes. */
    if (!earlier || earlier->operation == GT_PTX_OP_ENTER || !is_nearby(earlier, move, to) ||
        gt_ptx_writes(earlier, to) ||
        (earlier->operation >= GT_PTX_OP_GENERAL && gt_ptx_reads(earlier, to)))
        return;
    for (unsigned i = 0; i < earlier->result_count; i++) {
        if (earlier->results[i] == move->sources[0])
            earlier->results[i] = to;
    }
    if (to->is_single)
        to->definitions->instruction = earlier;
    gt_ptx_remove(move);
}

static void absorb_product(gt_ptx_builder *b, gt_ptx_instruction *sum)
{
    for (unsigned i = 0; i < 2; i++) {
        gt_ptx_instruction *product = private_definition(sum, i);
        if (!product || !is_nearby(product, sum, NULL) || !gt_ptx_sources_hold(product, sum))
            continue;
        bool is_shift = product->operation == GT_PTX_OP_SHL32 && product->sources[1]->is_constant &&
                        product->sources[1]->value < 32;
        if (!is_shift && product->operation != GT_PTX_OP_MUL32)
            continue;
        gt_ptx_register *factor =
            is_shift ? gt_ptx_word(b, 1U << product->sources[1]->value) : product->sources[1];
        gt_ptx_rewrite(b, sum, GT_PTX_OP_MAD32,
                       SOURCES(product->sources[0], factor, sum->sources[1 - i]));
        gt_ptx_remove(product);
        return;
    }
}

static void absorb_fma(gt_ptx_builder *b, gt_ptx_instruction *outer)
{
    gt_ptx_instruction *inner = private_definition(outer, 2);
    if (!inner || inner->operation != GT_PTX_OP_FMA_F32 || !is_nearby(inner, outer, NULL) ||
        !gt_ptx_sources_hold(inner, outer))
        return;
    gt_ptx_register *sources[] = {outer->sources[0], outer->sources[1], inner->sources[0],
                                  inner->sources[1], inner->sources[2]};
    outer->operation = GT_PTX_OP_FMA_TWICE;
    outer->source_count = sizeof sources / sizeof *sources;
    outer->sources = memcpy(gt_ptx_pool_take(b->pool, sizeof sources), sources, sizeof sources);
    gt_ptx_remove(inner);
}

/* The branch then has the comparison's sources, and its operation as `variant`. */
static void absorb_comparison(gt_ptx_instruction *branch)
{
    gt_ptx_instruction *comparison = private_definition(branch, 0);
    if (!comparison || comparison->operation >= GT_PTX_COMPARISON_COUNT ||
        !is_nearby(comparison, branch, NULL) || !gt_ptx_sources_hold(comparison, branch))
        return;
    branch->sources = comparison->sources;
    branch->source_count = comparison->source_count;
    branch->variant = comparison->operation;
    branch->traits ^= comparison->traits & GT_PTX_INVERTS;
    gt_ptx_remove(comparison);
}

void gt_ptx_combine(gt_ptx_builder *b, gt_ptx_routine *routine)
{
    gt_ptx_find_liveness(b, routine);
    for (gt_ptx_instruction *in = routine->first; in; in = in->next) {
        if (is_move(in))
            absorb_move(in);
        else if (in->operation == GT_PTX_OP_ADD32)
            absorb_product(b, in);
        else if (in->operation == GT_PTX_OP_FMA_F32)
            absorb_fma(b, in);
        else if (in->operation == GT_PTX_OP_BRANCH)
            absorb_comparison(in);
    }
}
