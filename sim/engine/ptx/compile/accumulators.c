/* A register that may hold a sum has a second one, its ticket, with the number of the product that
 * gave it. Tickets follow moves, which LLVM makes where a GPU's compiler would keep one register.
 * The first and the last register of a fragment stand for all of it. */
#include "accumulators.h"

#include "machine/flights.h"

static gt_ptx_register *ticket_of(const gt_ptx_map *tickets, const gt_ptx_register *reg)
{
    return gt_ptx_map_find(tickets, gt_ptx_number_key((uintptr_t)reg));
}

static bool is_followed(const gt_ptx_instruction *in, unsigned result)
{
    return in->traits & GT_PTX_ACCUMULATES && (!result || result == in->result_count - 1);
}

/* Returns whether it has added any. */
static bool add_tickets(gt_ptx_builder *b, gt_ptx_map *tickets, const gt_ptx_instruction *in)
{
    bool has_added = false;
    for (unsigned i = 0; i < in->result_count; i++) {
        bool needs_one = is_followed(in, i) ||
                         (in->operation == GT_PTX_OP_MOV32 && ticket_of(tickets, in->sources[0]));
        if (needs_one && !ticket_of(tickets, in->results[i])) {
            gt_ptx_map_set(tickets, b->pool, gt_ptx_number_key((uintptr_t)in->results[i]),
                           gt_ptx_new_register(b, GT_PTX_WORD));
            has_added = true;
        }
    }
    return has_added;
}

/* The first source that `in` really uses, as against keeping it somewhere or adding to it. */
static unsigned first_used(const gt_ptx_instruction *in)
{
    bool only_keeps = in->operation == GT_PTX_OP_MOV32 || in->operation == GT_PTX_OP_SELECT32 ||
                      in->operation == GT_PTX_OP_PACK32 || in->operation >= GT_PTX_OP_CALL ||
                      (in->access.size && in->access.space == GT_PTX_LOCAL);
    return only_keeps ? in->source_count : in->traits & GT_PTX_ACCUMULATES ? in->result_count : 0;
}

static void guard(gt_ptx_builder *b, const gt_ptx_map *tickets, gt_ptx_instruction *in)
{
    gt_ptx_build_before(b, in);
    for (unsigned i = first_used(in); i < in->source_count; i++) {
        if (!ticket_of(tickets, in->sources[i]))
            continue;
        gt_ptx_instruction *check = gt_ptx_emit(b, GT_PTX_OP_GENERAL, 0, 1);
        check->run = gt_ptx_run_check_ticket;
        check->sources[0] = ticket_of(tickets, in->sources[i]);
    }
    gt_ptx_build_after(b, in);
    for (unsigned i = 0; i < in->result_count; i++) {
        gt_ptx_register *ticket = ticket_of(tickets, in->results[i]), *from = NULL;
        if (ticket && is_followed(in, i)) {
            gt_ptx_instruction *take = gt_ptx_emit(b, GT_PTX_OP_GENERAL, 1, 0);
            take->run = gt_ptx_run_take_ticket;
            take->results[0] = ticket;
        } else if (ticket) {
            from = in->operation == GT_PTX_OP_MOV32 ? ticket_of(tickets, in->sources[0]) : NULL;
            gt_ptx_move(b, ticket, from ? from : gt_ptx_word(b, 0));
        }
    }
}

void gt_ptx_guard_accumulators(gt_ptx_builder *b, gt_ptx_routine *routine)
{
    gt_ptx_map tickets = {0};
    bool has_any = false;
    for (bool has_grown = true; has_grown; has_any |= has_grown) {
        has_grown = false;
        for (const gt_ptx_instruction *in = routine->first; in; in = in->next)
            has_grown |= add_tickets(b, &tickets, in);
    }
    for (gt_ptx_instruction *in = routine->first, *next; has_any && in; in = next) {
        next = in->next;
        guard(b, &tickets, in);
    }
}
