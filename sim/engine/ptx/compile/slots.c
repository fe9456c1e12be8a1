#include "slots.h"

#include "liveness.h"
#include "loops.h"

enum { CACHE_LINE = 64 };

void gt_ptx_reserve_slot(gt_ptx_program *program, gt_ptx_register *reg)
{
    if (reg->slot)
        return;
    if (!program->register_bytes) /* 0 stands for no slot */
        program->register_bytes = CACHE_LINE;
    if (reg->width != GT_PTX_PREDICATE) {
        reg->slot = (uint32_t)program->register_bytes;
        program->register_bytes +=
            reg->width == GT_PTX_WORD ? sizeof(gt_ptx_lanes) / 2 : sizeof(gt_ptx_lanes);
    } else {
        if (program->predicates_end % CACHE_LINE == 0) {
            program->predicates_end = (uint32_t)program->register_bytes;
            program->register_bytes += CACHE_LINE;
        }
        reg->slot = program->predicates_end;
        program->predicates_end += sizeof(uint32_t);
    }
    if (reg->is_constant)
        *GT_PTX_PUSH(&program->pool, program->constants, program->constant_count) = reg;
}

static void push(gt_ptx_register **list, gt_ptx_register *reg)
{
    reg->next = *list;
    *list = reg;
}

static gt_ptx_register *pop(gt_ptx_register **list)
{
    gt_ptx_register *reg = *list;
    if (reg)
        *list = reg->next;
    return reg;
}

void gt_ptx_assign_slots(gt_ptx_builder *b, gt_ptx_routine *routine)
{
    gt_ptx_register *all = gt_ptx_find_liveness(b, routine), *unused[GT_PTX_WIDTH_COUNT] = {0},
                    *reg;
    size_t count = routine->last->position + 1;
    gt_ptx_register **starting = GT_PTX_NEW(b->pool, gt_ptx_register *, count);
    gt_ptx_register **ending = GT_PTX_NEW(b->pool, gt_ptx_register *, count);
    if (routine->enter) { /* findings walk the links, even where no return follows */
        routine->enter->results[GT_PTX_LINK]->first = 0;
        routine->enter->results[GT_PTX_LINK]->last = routine->last->position;
    }
    gt_ptx_find_counted_loops(b, routine);
    while ((reg = pop(&all)))
        push(&starting[reg->first], reg);
    for (size_t position = 0; position < count; position++) {
        while ((reg = pop(&starting[position]))) {
            const gt_ptx_register *earlier = pop(&unused[reg->width]);
            if (earlier)
                reg->slot = earlier->slot;
            else
                *GT_PTX_PUSH(b->pool, routine->saved, routine->saved_count) = reg;
            gt_ptx_reserve_slot(b->program, reg);
            push(&ending[reg->last], reg);
        }
        while ((reg = pop(&ending[position])))
            push(&unused[reg->width], reg);
    }
}
