#include "encode.h"

#include "checks/permit.h"
#include "slots.h"
#include "vector/handlers.h"

typedef struct {
    gt_ptx_program *program;
    const gt_ptx_handlers *handlers;
    gt_ptx_op *ops; /* NULL while they are counted */
    uint32_t count, polls, accesses;
    bool polls_memory; /* as against a clock, or a sleep */
    size_t most_operands;
} encoder;

static gt_ptx_op *add_op(encoder *e, const gt_ptx_instruction *in, gt_ptx_handler *handler,
                         gt_ptx_op *spare)
{
    gt_ptx_op *op = e->ops ? &e->ops[e->count] : spare;
    e->count++;
    *op = (gt_ptx_op){.run = handler, .instruction = in};
    return op;
}

static gt_ptx_addressing addressing_of(const gt_ptx_instruction *in)
{
    return in->access.space == GT_PTX_SHARED      ? GT_PTX_IN_SHARED
           : in->access.space == GT_PTX_LOCAL     ? GT_PTX_IN_LOCAL
           : in->sources[0]->width == GT_PTX_WORD ? GT_PTX_BY_INDEX
                                                  : GT_PTX_BY_POINTER;
}

static gt_ptx_handler *handler_of(const encoder *e, const gt_ptx_instruction *in)
{
    unsigned layout = GT_PTX_LAYOUT(in->access.size, in->access.count);
    if (in->operation == GT_PTX_OP_LOAD)
        return e->handlers->loads[addressing_of(in)][layout];
    if (in->operation == GT_PTX_OP_STORE)
        return e->handlers->stores[addressing_of(in)][layout];
    if (in->operation == GT_PTX_OP_ATOMIC && in->variant == GT_PTX_ATOMIC_ADD &&
        in->access.space == GT_PTX_SHARED) {
        if (in->type == GT_PTX_U32 || in->type == GT_PTX_S32)
            return e->handlers->add_shared_words;
        if (in->type == GT_PTX_F32)
            return e->handlers->add_shared_singles;
    }
    if (in->operation == GT_PTX_OP_BRANCH && in->source_count == 2)
        return e->handlers->branches[in->variant];
    return e->handlers->operations[in->operation];
}

static unsigned add_slots(encoder *e, gt_ptx_op *op, unsigned used,
                          gt_ptx_register *const *registers, unsigned count)
{
    for (unsigned i = 0; i < count; i++, used++) {
        gt_ptx_reserve_slot(e->program, registers[i]);
        if (used < GT_PTX_OP_SLOTS)
            op->slots[used] = registers[i]->slot;
    }
    return used;
}

static void encode_access(encoder *e, gt_ptx_op *op, const gt_ptx_instruction *in)
{
    const gt_ptx_access *access = &in->access;
    add_slots(e, op, add_slots(e, op, 0, in->sources, in->source_count), in->results,
              in->result_count);
    op->size = (uint8_t)gt_ptx_access_size(in);
    op->kind = (uint8_t)in->site.kind;
    op->hint = (uint8_t)(e->accesses++ / 2); /* each comes after its watcher */
    op->may_be_collective = e->program->is_checked && access->space == GT_PTX_SHARED &&
                            gt_sim_may_be_collective_store(&in->site);
    e->program->has_deferred |= e->program->is_checked && in->site.flags & GT_SIM_SITE_DEFERRED;
    op->may_have_permit = gt_sim_may_have_permit(&in->site, access->space == GT_PTX_SHARED);
    op->scale = access->scale;
    op->bias = access->is_signed ? 1U << 31 : 0;
    op->offset = (int64_t)((uint64_t)access->offset - (uint64_t)op->bias * op->scale);
    if (op->scale && gt_ptx_access_size(in) % op->scale == 0)
        op->step = (uint8_t)(op->size / op->scale);
}

static gt_ptx_handler *watcher_of_access(const encoder *e, const gt_ptx_instruction *in)
{
    gt_ptx_addressing addressing = addressing_of(in);
    if (in->operation == GT_PTX_OP_ATOMIC || addressing == GT_PTX_IN_LOCAL ||
        !gt_sim_may_have_permit(&in->site, addressing == GT_PTX_IN_SHARED))
        return e->handlers->watch_access[addressing];
    if (addressing == GT_PTX_IN_SHARED)
        return in->operation == GT_PTX_OP_LOAD ? e->handlers->watch_shared_load
                                               : e->handlers->watch_shared_store;
    return gt_ptx_access_size(in) == 4 ? e->handlers->watch_words[addressing]
                                       : e->handlers->watch_access[addressing];
}

/* NULL if the checkers need not hear of the instruction, or hear of it in another way. */
static gt_ptx_handler *watcher_of(const encoder *e, const gt_ptx_instruction *in)
{
    if (in->access.size)
        return watcher_of_access(e, in);
    if (in->operation == GT_PTX_OP_BLOCK_BARRIER)
        return e->handlers->watch_barrier;
    if (in->operation == GT_PTX_OP_EXIT)
        return e->handlers->watch_exit;
    if (in->operation == GT_PTX_OP_SHUFFLE || in->operation == GT_PTX_OP_BALLOT)
        return e->handlers->watch_exchange;
    return in->operation == GT_PTX_OP_WARP_BARRIER ? e->handlers->watch_meeting : NULL;
}

static void encode_instruction(encoder *e, const gt_ptx_instruction *in, gt_ptx_handler *handler)
{
    gt_ptx_op spare, *op = add_op(e, in, handler, &spare);
    if (in->access.size) {
        encode_access(e, op, in);
        return;
    }
    add_slots(e, op, add_slots(e, op, 0, in->results, in->result_count), in->sources,
              in->source_count);
    op->number = in->operation == GT_PTX_OP_POLL ? e->polls++ : in->variant;
    e->polls_memory |= in->operation == GT_PTX_OP_POLL && !in->sources[0]->is_constant;
    op->inversion = in->traits & GT_PTX_INVERTS ? GT_PTX_ALL_LANES : 0;
    if (in->target && e->ops)
        op->target = &e->ops[in->target->position];
}

/* Branches look for waiting lanes by themselves. */
static bool needs_join(const gt_ptx_instruction *label)
{
    const gt_ptx_instruction *before = label->previous;
    while (before && before->operation == GT_PTX_OP_LABEL)
        before = before->previous;
    return label->variant && before && before->operation < GT_PTX_OP_BRANCH;
}

/* Sets each label's position to the number of the op that follows it. */
static void encode_routine(encoder *e, gt_ptx_routine *routine)
{
    routine->start = e->ops ? &e->ops[e->count] : NULL;
    for (gt_ptx_instruction *in = routine->first; in; in = in->next) {
        gt_ptx_op spare;
        if (in->result_count + in->source_count > e->most_operands)
            e->most_operands = in->result_count + in->source_count;
        if (in->operation == GT_PTX_OP_LABEL) {
            if (needs_join(in))
                add_op(e, in, e->handlers->join, &spare);
            in->position = e->count;
        } else if (in->operation != GT_PTX_OP_ENTER) {
            if (e->program->is_checked && watcher_of(e, in))
                encode_instruction(e, in, watcher_of(e, in));
            encode_instruction(e, in, handler_of(e, in));
        }
    }
}

/* Lanes can wait only at the label of a forward branch. Those get a variant of 1. */
static void mark_joins(const gt_ptx_routine *routine)
{
    for (const gt_ptx_instruction *in = routine->first; in; in = in->next) {
        if (in->target && in->target->position > in->position)
            in->target->variant = 1;
    }
}

static void encode_all(encoder *e, gt_ptx_routine *prologue)
{
    gt_ptx_op spare;
    e->count = e->polls = e->accesses = 0;
    for (size_t i = 0; i < e->program->routine_count; i++)
        encode_routine(e, e->program->routines[i]);
    encode_routine(e, prologue);
    add_op(e, NULL, e->handlers->leave, &spare);
}

void gt_ptx_encode(gt_ptx_builder *b, gt_ptx_routine *prologue)
{
    gt_ptx_program *program = b->program;
    encoder e = {program, .handlers = gt_ptx_handlers_get()};
    for (size_t i = 0; i < program->routine_count; i++)
        mark_joins(program->routines[i]);
    encode_all(&e, prologue);
    char *bytes = gt_ptx_pool_take(b->pool, (e.count + 1) * sizeof *e.ops);
    program->ops = e.ops = (gt_ptx_op *)(bytes + -(uintptr_t)bytes % sizeof *e.ops);
    encode_all(&e, prologue);
    program->start = program->routines[program->routine_count - 1]->start;
    program->prologue = prologue->start;
    program->polls_memory = e.polls_memory;
    program->scratch = (uint32_t)program->register_bytes;
    program->register_bytes += e.most_operands * sizeof(gt_ptx_lanes);
}
