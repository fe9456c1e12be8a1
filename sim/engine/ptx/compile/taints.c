#include "taints.h"

#include "liveness.h"
#include "machine/taints.h"
#include "machine/unwritten.h"

#define DO(operation, ...) GT_PTX_DO(t->b, GT_PTX_OP_##operation, __VA_ARGS__)

enum { DEEPEST_FIELD = 6, DEEPEST_REMAINDER = 8, LONGEST_TEST = 32 };

typedef struct {
    gt_ptx_builder *b;
    gt_ptx_register *clean;
    bool has_grown, has_local_taints, has_overflows;
    /* Taints pass into and out of a call through these, which belong to no routine. */
    gt_ptx_register **channels;
    size_t channel_count;
} tainter;

/* How a result depends on the sources. */
typedef enum {
    UNRELATED,
    COPIES,   /* its one source that is not a constant */
    PACKS,    /* its sources' bits side by side: a part of it that is set may be all that is used */
    COMPUTES, /* from all of them */
} relation;

static bool is_local(const gt_ptx_instruction *in)
{
    return in->access.size && in->access.space == GT_PTX_LOCAL;
}

static relation relation_of(const gt_ptx_instruction *in)
{
    switch (in->operation) {
    case GT_PTX_OP_MOV32:
    case GT_PTX_OP_MOV64:
    case GT_PTX_OP_MOV_PRED:
    case GT_PTX_OP_EXTEND_S8:
    case GT_PTX_OP_EXTEND_S16:
    case GT_PTX_OP_EXTEND_U32:
    case GT_PTX_OP_EXTEND_S32:
    case GT_PTX_OP_LOW:
    case GT_PTX_OP_HIGH:
    case GT_PTX_OP_SHUFFLE:
        return COPIES;
    case GT_PTX_OP_SHL32:
    case GT_PTX_OP_SHL64:
    case GT_PTX_OP_SHR_U32:
    case GT_PTX_OP_SHR_U64:
    case GT_PTX_OP_AND32:
    case GT_PTX_OP_AND64:
        return in->sources[1]->is_constant ? COPIES : COMPUTES;
    case GT_PTX_OP_PACK16:
    case GT_PTX_OP_PACK32:
    case GT_PTX_OP_PERMUTE:
    case GT_PTX_OP_FUNNEL:
        return PACKS;
    case GT_PTX_OP_BALLOT:
        return COMPUTES;
    default:
        return gt_ptx_is_pure(in) || in->traits & GT_PTX_REDUCES ? COMPUTES : UNRELATED;
    }
}

/* A mask, a remainder or an xor makes a wrapped value a sound one, as in a hash table. */
static bool passes_overflow(const gt_ptx_instruction *in)
{
    static const gt_ptx_operation operations[] = {
        GT_PTX_OP_MOV32,       GT_PTX_OP_MOV64,       GT_PTX_OP_MOV_PRED,   GT_PTX_OP_ADD32,
        GT_PTX_OP_ADD64,       GT_PTX_OP_SUB32,       GT_PTX_OP_SUB64,      GT_PTX_OP_MUL32,
        GT_PTX_OP_MUL64,       GT_PTX_OP_MAD32,       GT_PTX_OP_SHL32,      GT_PTX_OP_SHL64,
        GT_PTX_OP_MULWIDE_S32, GT_PTX_OP_MULWIDE_U32, GT_PTX_OP_EXTEND_S32, GT_PTX_OP_EXTEND_U32,
        GT_PTX_OP_LOW,         GT_PTX_OP_DIV_S32,     GT_PTX_OP_DIV_U32,    GT_PTX_OP_SHR_S32,
        GT_PTX_OP_SHR_S64,     GT_PTX_OP_MIN_S32,     GT_PTX_OP_MAX_S32,    GT_PTX_OP_LT_S32,
        GT_PTX_OP_LT_S64,      GT_PTX_OP_LT_U32,      GT_PTX_OP_LT_U64,     GT_PTX_OP_XOR_PRED,
        GT_PTX_OP_SHUFFLE};
    for (size_t i = 0; i < sizeof operations / sizeof *operations; i++) {
        if (in->operation == operations[i])
            return true;
    }
    return in->lane && in->statement && strcmp(in->statement->opcode->name, "div") == 0;
}

static bool is_source(const tainter *t, const gt_ptx_instruction *in)
{
    if (in->run == gt_ptx_run_unset)
        return true;
    return t->b->program->follows_all &&
           (in->run == gt_ptx_run_overflow || (in->operation == GT_PTX_OP_LOAD && !is_local(in)));
}

static bool has_tainted_source(const gt_ptx_instruction *in, unsigned first)
{
    for (unsigned i = first; i < in->source_count; i++) {
        if (in->sources[i]->taint)
            return true;
    }
    return false;
}

static bool may_taint_results(const tainter *t, const gt_ptx_instruction *in)
{
    if (in->operation == GT_PTX_OP_CALL || in->operation == GT_PTX_OP_ENTER)
        return t->b->program->follows_all;
    if (t->b->program->follows_all && gt_ptx_is_users_shuffle(in))
        return true;
    if (is_local(in))
        return in->operation == GT_PTX_OP_LOAD && t->has_local_taints;
    return is_source(t, in) || (relation_of(in) != UNRELATED && has_tainted_source(in, 0));
}

static void find_tainted(tainter *t, const gt_ptx_instruction *in)
{
    t->has_overflows |= in->run == gt_ptx_run_overflow && t->b->program->follows_all;
    if (is_local(in) && in->operation == GT_PTX_OP_STORE && !t->has_local_taints &&
        has_tainted_source(in, 2))
        t->has_local_taints = t->has_grown = true;
    for (unsigned i = in->operation == GT_PTX_OP_ENTER ? GT_PTX_FIRST_ARGUMENT : 0;
         i < in->result_count; i++) {
        if (!in->results[i]->taint && may_taint_results(t, in)) {
            in->results[i]->taint = gt_ptx_new_register(t->b, GT_PTX_WORD);
            t->has_grown = true;
        }
    }
}

static gt_ptx_register *taint_of(const tainter *t, const gt_ptx_register *reg)
{
    return reg->taint ? reg->taint : t->clean;
}

static gt_ptx_register *greater(const tainter *t, gt_ptx_register *a, gt_ptx_register *b)
{
    return a == t->clean ? b : b == t->clean || a == b ? a : DO(MAX_U32, a, b);
}

static gt_ptx_register *lesser(const tainter *t, gt_ptx_register *a, gt_ptx_register *b)
{
    return a == t->clean || b == t->clean ? t->clean : a == b ? a : DO(MIN_U32, a, b);
}

static gt_ptx_register *choose(const tainter *t, gt_ptx_register *predicate, gt_ptx_register *set,
                               gt_ptx_register *clear)
{
    return set == clear ? set : gt_ptx_select(t->b, predicate, set, clear);
}

static gt_ptx_register *greatest(const tainter *t, gt_ptx_register *const *values, unsigned count)
{
    gt_ptx_register *taint = t->clean;
    for (unsigned i = 0; i < count; i++)
        taint = greater(t, taint, taint_of(t, values[i]));
    return taint;
}

static gt_ptx_register *computed(const tainter *t, gt_ptx_register *const *values, unsigned count)
{
    gt_ptx_register *first = greatest(t, values, count - 1), *last = taint_of(t, values[count - 1]);
    return first == t->clean && last == t->clean ? t->clean : DO(MIX_TAINTS, first, last);
}

static gt_ptx_instruction *emit_helper(const tainter *t, const gt_ptx_instruction *served,
                                       gt_ptx_warp_function *run, unsigned results,
                                       unsigned sources)
{
    gt_ptx_instruction *in = gt_ptx_emit(t->b, GT_PTX_OP_GENERAL, results, sources);
    in->run = run;
    in->data = served;
    in->traits = results ? GT_PTX_NO_EFFECT : 0;
    return in;
}

static gt_ptx_instruction *emit_alarm(const tainter *t, const gt_ptx_instruction *served,
                                      gt_ptx_warp_function *run, gt_ptx_register *taint,
                                      unsigned more_sources)
{
    if (taint == t->clean)
        return NULL;
    gt_ptx_instruction *in = emit_helper(t, served, run, 0, 1 + more_sources);
    in->operation = GT_PTX_OP_ALARM;
    in->sources[0] = taint;
    return in;
}

/* A clean operand that decides the result hides the other. */
static gt_ptx_register *taint_of_logic(const tainter *t, const gt_ptx_instruction *in)
{
    gt_ptx_register *taints[2] = {taint_of(t, in->sources[0]), taint_of(t, in->sources[1])};
    gt_ptx_register *all = lesser(t, taints[0], taints[1]);
    for (int i = 0; i < 2; i++) {
        gt_ptx_register *other = in->sources[1 - i];
        all = greater(t, all,
                      in->operation == GT_PTX_OP_AND_PRED ? choose(t, other, taints[i], t->clean)
                                                          : choose(t, other, t->clean, taints[i]));
    }
    return all;
}

static bool is_field(const gt_ptx_register *reg, int depth);

static bool makes_field(const gt_ptx_instruction *in, int depth)
{
    switch (in->operation) {
    case GT_PTX_OP_LOAD:
        return in->access.size < 4;
    case GT_PTX_OP_AND32:
    case GT_PTX_OP_AND64:
    case GT_PTX_OP_SHL32:
    case GT_PTX_OP_SHL64:
    case GT_PTX_OP_SHR_U32:
    case GT_PTX_OP_SHR_U64:
    case GT_PTX_OP_EXTEND_U32:
        return true;
    case GT_PTX_OP_MOV32:
    case GT_PTX_OP_MOV64:
        /* With a taint of its own, it was the mark of an unset local. */
        return !in->taint && is_field(in->sources[0], depth - 1);
    case GT_PTX_OP_OR32:
    case GT_PTX_OP_OR64:
    case GT_PTX_OP_SELECT32:
    case GT_PTX_OP_SELECT64:
        return is_field(in->sources[0], depth - 1) && is_field(in->sources[1], depth - 1);
    default:
        return false;
    }
}

/* Whether its suspect bits, if it has any, leave room for another value. */
static bool is_field(const gt_ptx_register *reg, int depth)
{
    if (!reg->taint || !depth)
        return true;
    for (const gt_ptx_mention *each = reg->definitions; each; each = each->next) {
        if (!makes_field(each->instruction, depth))
            return false;
    }
    return true;
}

/* An or of fields packs them. An and with zero is zero. */
static gt_ptx_register *taint_of_bits(const tainter *t, const gt_ptx_instruction *in)
{
    bool is_or = in->operation == GT_PTX_OP_OR32 || in->operation == GT_PTX_OP_OR64;
    gt_ptx_register *both = lesser(t, taint_of(t, in->sources[0]), taint_of(t, in->sources[1]));
    gt_ptx_register *one = t->clean;
    for (int i = 0; i < 2; i++) {
        gt_ptx_register *taint = taint_of(t, in->sources[i]), *other = in->sources[1 - i];
        if (taint == t->clean || (is_or && is_field(in->sources[i], DEEPEST_FIELD)))
            continue;
        if (!is_or) {
            gt_ptx_register *zero = gt_ptx_constant(t->b, other->width, 0);
            taint = choose(
                t, other->width == GT_PTX_WORD ? DO(EQ32, other, zero) : DO(EQ64, other, zero),
                t->clean, taint);
        }
        one = greater(t, one, taint);
    }
    return one == t->clean ? both : greater(t, both, DO(MIX_TAINTS, one, t->clean));
}

static bool is_bitwise(const gt_ptx_instruction *in)
{
    return in->operation == GT_PTX_OP_OR32 || in->operation == GT_PTX_OP_OR64 ||
           in->operation == GT_PTX_OP_AND32 || in->operation == GT_PTX_OP_AND64;
}

static bool is_made_from(const gt_ptx_register *reg, const gt_ptx_register *from, int depth)
{
    const gt_ptx_instruction *in = depth ? gt_ptx_definition(reg) : NULL;
    for (unsigned i = 0; in && gt_ptx_is_pure(in) && i < in->source_count; i++) {
        if (in->sources[i] == from || is_made_from(in->sources[i], from, depth - 1))
            return true;
    }
    return false;
}

/* LLVM turns `x % 1000` into `x - f(x)`, and `x / 32` into `x + g(x) >> 5`, where g ends in a
 * shift. */
static bool is_remainder(const gt_ptx_register *x, const gt_ptx_register *other, bool is_factor)
{
    const gt_ptx_instruction *last = gt_ptx_definition(other);
    return last && is_made_from(other, x, DEEPEST_REMAINDER) &&
           (is_factor ||
            (last->operation != GT_PTX_OP_SHR_U32 && last->operation != GT_PTX_OP_SHR_U64));
}

static gt_ptx_register *taint_of_sum(const tainter *t, const gt_ptx_instruction *in)
{
    gt_ptx_register *taint = t->clean;
    for (unsigned i = 0; i < in->source_count; i++) {
        gt_ptx_register *own = taint_of(t, in->sources[i]);
        for (unsigned other = 0; other < in->source_count && own != t->clean; other++) {
            if (is_remainder(in->sources[i], in->sources[other], in->operation == GT_PTX_OP_MAD32))
                own = DO(UNDEFINED_TAINT, own);
        }
        taint = greater(t, taint, own);
    }
    return taint == t->clean ? taint : DO(MIX_TAINTS, taint, t->clean);
}

static bool is_sum(const gt_ptx_instruction *in)
{
    return in->operation == GT_PTX_OP_ADD32 || in->operation == GT_PTX_OP_ADD64 ||
           in->operation == GT_PTX_OP_SUB32 || in->operation == GT_PTX_OP_SUB64 ||
           in->operation == GT_PTX_OP_MAD32;
}

static gt_ptx_register *taint_from_lanes(const tainter *t, const gt_ptx_instruction *in,
                                         gt_ptx_warp_function *run)
{
    if (!in->sources[0]->taint)
        return t->clean;
    gt_ptx_instruction *shuffle = emit_helper(t, in, run, 1, 2);
    shuffle->sources[0] = in->sources[0]->taint;
    shuffle->sources[1] = in->sources[1];
    return shuffle->results[0] = gt_ptx_new_register(t->b, GT_PTX_WORD);
}

static gt_ptx_register *taint_of_result(const tainter *t, const gt_ptx_instruction *in)
{
    gt_ptx_register *const *s = in->sources, *taint = t->clean;
    if (in->operation == GT_PTX_OP_SELECT32 || in->operation == GT_PTX_OP_SELECT64)
        return greater(t, choose(t, s[2], taint_of(t, s[0]), taint_of(t, s[1])),
                       computed(t, s + 2, 1));
    if (in->operation == GT_PTX_OP_AND_PRED || in->operation == GT_PTX_OP_OR_PRED)
        return taint_of_logic(t, in);
    if (in->operation == GT_PTX_OP_SHUFFLE)
        taint = taint_from_lanes(t, in, gt_ptx_run_shuffle_taints);
    else if (in->traits & GT_PTX_REDUCES)
        taint = taint_from_lanes(t, in, gt_ptx_run_reduce_taints);
    else if (relation_of(in) == COPIES)
        taint = taint_of(t, s[0]);
    else if (is_bitwise(in))
        taint = taint_of_bits(t, in);
    else if (t->has_overflows && is_sum(in))
        taint = taint_of_sum(t, in);
    else if (relation_of(in) == PACKS)
        taint = lesser(t, taint_of(t, s[0]), taint_of(t, s[1]));
    else if (relation_of(in) == COMPUTES && in->source_count)
        taint = computed(t, s, in->source_count);
    if (taint != t->clean && t->has_overflows && !passes_overflow(in))
        taint = DO(UNDEFINED_TAINT, taint);
    return taint;
}

static void set_taints(const tainter *t, const gt_ptx_instruction *in, gt_ptx_register *taint)
{
    for (unsigned i = 0; i < in->result_count; i++) {
        if (in->results[i]->taint && in->results[i]->taint != taint)
            gt_ptx_move(t->b, in->results[i]->taint, taint);
    }
}

static void number_source(const tainter *t, gt_ptx_instruction *in, uint32_t kind)
{
    gt_ptx_program *program = t->b->program;
    *GT_PTX_PUSH(t->b->pool, program->taint_sources, program->taint_source_count) = in;
    in->taint = kind | (uint32_t)program->taint_source_count;
}

static void follow_mark(const tainter *t, gt_ptx_instruction *in)
{
    number_source(t, in,
                  in->run == gt_ptx_run_unset             ? GT_PTX_TAINT_UNDEFINED
                  : in->variant == GT_PTX_SIGNED_OVERFLOW ? GT_PTX_TAINT_OVERFLOWED
                                                          : GT_PTX_TAINT_WRAPPED);
    gt_ptx_register *taint = gt_ptx_word(t->b, in->taint);
    /* The first overflow on the way is the one to mend. */
    if (in->run == gt_ptx_run_overflow && in->sources[0]->taint)
        taint = choose(t, DO(EQ32, in->sources[0]->taint, t->clean), taint, in->sources[0]->taint);
    set_taints(t, in, taint);
    if (in->run == gt_ptx_run_unset)
        gt_ptx_rewrite(
            t->b, in, gt_ptx_move_of(in->results[0]->width),
            (gt_ptx_register *const[4]){gt_ptx_constant(t->b, in->results[0]->width, 0)});
}

static void follow_local(const tainter *t, const gt_ptx_instruction *in)
{
    bool is_store = in->operation == GT_PTX_OP_STORE;
    unsigned count = in->access.count;
    gt_ptx_instruction *move = is_store
                                   ? emit_helper(t, in, gt_ptx_run_store_local_taints, 0, 1 + count)
                                   : emit_helper(t, in, gt_ptx_run_load_local_taints, count, 1);
    move->sources[0] = in->sources[0];
    for (unsigned i = 0; i < count; i++) {
        if (is_store)
            move->sources[1 + i] = taint_of(t, in->sources[2 + i]);
        else
            move->results[i] = in->results[i]->taint;
    }
}

static void follow_load(const tainter *t, gt_ptx_instruction *in)
{
    number_source(t, in, GT_PTX_TAINT_UNDEFINED);
    gt_ptx_build_after(t->b, in);
    gt_ptx_instruction *taints = emit_helper(t, in, gt_ptx_run_load_taints, in->result_count, 0);
    for (unsigned i = 0; i < in->result_count; i++)
        taints->results[i] = in->results[i]->taint;
}

static void follow_absent_lanes(const tainter *t, gt_ptx_instruction *shuffle)
{
    number_source(t, shuffle, 0);
    gt_ptx_build_after(t->b, shuffle);
    gt_ptx_instruction *in = emit_helper(t, shuffle, gt_ptx_run_absent_lane_taints, 1, 1);
    in->results[0] = in->sources[0] = shuffle->results[0]->taint;
    in->traits = 0; /* it clears the warp's note */
}

static void follow_access(const tainter *t, gt_ptx_instruction *in)
{
    gt_ptx_register *const *data = in->sources + 2;
    unsigned count = in->source_count - 2;
    emit_alarm(t, in, gt_ptx_run_tainted_address, greatest(t, in->sources, 2), 0);
    if (in->operation == GT_PTX_OP_ATOMIC) {
        emit_alarm(t, in, gt_ptx_run_tainted_operand, greatest(t, data, count), 0);
        set_taints(t, in, t->clean);
    } else if (is_local(in) && t->has_local_taints) {
        follow_local(t, in);
    } else if (in->operation == GT_PTX_OP_STORE) {
        gt_ptx_instruction *alarm =
            emit_alarm(t, in, gt_ptx_run_tainted_store, greatest(t, data, count), count);
        for (unsigned i = 0; alarm && i < count; i++)
            alarm->sources[1 + i] = taint_of(t, data[i]);
    } else if (is_source(t, in)) {
        follow_load(t, in);
    } else {
        set_taints(t, in, t->clean);
    }
}

static gt_ptx_register *channel(tainter *t, unsigned number)
{
    while (t->channel_count <= number) {
        gt_ptx_register *added = gt_ptx_new_register(t->b, GT_PTX_WORD);
        added->is_hoisted = added->is_needed = true;
        *GT_PTX_PUSH(t->b->pool, t->channels, t->channel_count) = added;
    }
    return t->channels[number];
}

static void pass(tainter *t, gt_ptx_instruction *in, unsigned first)
{
    if (!t->b->program->follows_all) {
        emit_alarm(t, in, gt_ptx_run_tainted_argument,
                   greatest(t, in->sources + first, in->source_count - first), 0);
        return;
    }
    for (unsigned i = first; i < in->source_count; i++) {
        gt_ptx_move(t->b, channel(t, i - first), taint_of(t, in->sources[i]));
        in->previous->traits = 0; /* or it would be dead code */
    }
}

static void receive(tainter *t, gt_ptx_instruction *in, unsigned first)
{
    gt_ptx_build_after(t->b, in);
    for (unsigned i = first; i < in->result_count; i++) {
        if (in->results[i]->taint)
            gt_ptx_move(t->b, in->results[i]->taint,
                        t->b->program->follows_all ? channel(t, i - first) : t->clean);
    }
}

static bool has_tainted_result(const gt_ptx_instruction *in)
{
    for (unsigned i = 0; i < in->result_count; i++) {
        if (in->results[i]->taint)
            return true;
    }
    return false;
}

/* Whether a mark of an overflow or a shift at that place comes within a few steps, on any path. */
static bool leads_to_mark(const gt_ptx_instruction *in, const gt_sim_location *at, int steps)
{
    for (; in && steps > 0; in = in->next, steps--) {
        const gt_sim_location *own = in->site.location;
        if (in->traits & GT_PTX_IS_TESTED_FOR && own && at && own->line == at->line &&
            own->column == at->column)
            return true;
        if (in->target && leads_to_mark(in->target, at, steps / 2))
            return true;
    }
    return false;
}

/* The test for an overflow is no use of its operands. */
static void find_overflow_tests(const gt_ptx_routine *routine)
{
    for (gt_ptx_instruction *in = routine->first; in; in = in->next) {
        if (in->operation == GT_PTX_OP_BRANCH && in->sources[0]->taint &&
            leads_to_mark(in, in->site.location, LONGEST_TEST))
            in->traits |= GT_PTX_TESTS_OVERFLOW;
    }
}

static void follow(tainter *t, gt_ptx_instruction *in)
{
    gt_ptx_build_before(t->b, in);
    if (in->operation >= GT_PTX_OP_LOAD && in->operation <= GT_PTX_OP_ATOMIC) {
        follow_access(t, in);
    } else if (in->operation == GT_PTX_OP_BRANCH) {
        if (!(in->traits & GT_PTX_TESTS_OVERFLOW))
            emit_alarm(t, in, gt_ptx_run_tainted_branch, taint_of(t, in->sources[0]), 0);
    } else if (in->operation == GT_PTX_OP_CALL) {
        pass(t, in, 0);
        receive(t, in, 0);
    } else if (in->operation == GT_PTX_OP_RETURN) {
        pass(t, in, GT_PTX_FIRST_ARGUMENT);
    } else if (in->operation == GT_PTX_OP_ENTER) {
        receive(t, in, GT_PTX_FIRST_ARGUMENT);
    } else if (in->traits & GT_PTX_MULTIPLIES) {
        emit_alarm(t, in, gt_ptx_run_tainted_sum, taint_of(t, in->sources[in->variant]), 0);
        set_taints(t, in, t->clean);
    } else if (is_source(t, in)) {
        follow_mark(t, in);
    } else if (has_tainted_result(in)) {
        set_taints(t, in, taint_of_result(t, in));
        if (t->b->program->follows_all && gt_ptx_is_users_shuffle(in))
            follow_absent_lanes(t, in);
    }
}

/* A register may be read on a path that never writes it, and its slot has had other uses. */
static void clear_on_entry(const tainter *t, gt_ptx_instruction *start,
                           const gt_ptx_instruction *in)
{
    for (unsigned i = 0; i < in->result_count; i++) {
        gt_ptx_register *reg = in->results[i];
        if (!reg->taint || reg->is_single || reg->definitions->instruction != in)
            continue;
        gt_ptx_build_after(t->b, start);
        gt_ptx_move(t->b, reg->taint, t->clean);
    }
}

static void follow_routine(tainter *t, gt_ptx_routine *routine)
{
    gt_ptx_find_liveness(t->b, routine);
    find_overflow_tests(routine);
    gt_ptx_instruction *start = routine->enter ? routine->enter : routine->first;
    gt_ptx_instruction *body = start->next;
    if (routine->enter)
        follow(t, start);
    for (gt_ptx_instruction *in = body, *next; in; in = next) {
        next = in->next;
        clear_on_entry(t, start, in);
        follow(t, in);
    }
}

void gt_ptx_add_taints(gt_ptx_builder *b)
{
    const gt_ptx_program *program = b->program;
    tainter t = {b, gt_ptx_word(b, 0), .has_grown = true};
    while (t.has_grown) {
        t.has_grown = false;
        for (size_t i = 0; i < program->routine_count; i++) {
            for (const gt_ptx_instruction *in = program->routines[i]->first; in; in = in->next)
                find_tainted(&t, in);
        }
    }
    for (size_t i = 0; i < program->routine_count; i++)
        follow_routine(&t, program->routines[i]);
}
