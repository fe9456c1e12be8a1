#include "flags.h"

#include "liveness.h"

/* Older code polls with a cache operator in place of `volatile`. */
static bool bypasses_cache(const gt_ptx_instruction *in)
{
    const gt_ptx_opcode *opcode = in->statement->opcode;
    for (unsigned i = 0; i < opcode->modifier_count; i++) {
        if (strcmp(opcode->modifiers[i], "cv") == 0 || strcmp(opcode->modifiers[i], "cg") == 0)
            return true;
    }
    return false;
}

static bool may_read_flag(const gt_ptx_instruction *in)
{
    return in->operation == GT_PTX_OP_LOAD &&
           (in->site.order == GT_SIM_VOLATILE ||
            (in->site.order == GT_SIM_WEAK && bypasses_cache(in)));
}

/* The registers whose definitions are yet to be looked at are linked by `next`. */
static void mark_sources(const gt_ptx_instruction *in, unsigned flags, gt_ptx_register **work)
{
    for (unsigned i = 0; i < in->source_count; i++) {
        gt_ptx_register *reg = in->sources[i];
        if (!reg->is_constant && !(reg->decides & flags)) {
            reg->decides |= flags;
            reg->next = *work;
            *work = reg;
        }
    }
}

static void spread(gt_ptx_register *work, unsigned flags)
{
    while (work) {
        const gt_ptx_register *reg = work;
        work = reg->next;
        for (const gt_ptx_mention *m = reg->definitions; m; m = m->next) {
            gt_ptx_instruction *in = m->instruction;
            if (!in->access.size) {
                mark_sources(in, flags, &work);
            } else if (may_read_flag(in)) {
                in->site.flags |= flags;
                if (flags & GT_SIM_SITE_POLLS)
                    in->site.order = GT_SIM_VOLATILE;
            }
        }
    }
}

/* A loop's blocks lie together, and end with its one way back. */
static void mark_exits(const gt_ptx_instruction *back, gt_ptx_register **work)
{
    for (const gt_ptx_instruction *in = back->target; in != back->next; in = in->next) {
        if (in->operation == GT_PTX_OP_BRANCH && in->target &&
            (in == back || in->target->position > back->position ||
             (in->next->target && in->next->target->position > back->position)))
            mark_sources(in, GT_SIM_SITE_POLLS, work);
    }
}

void gt_ptx_find_flags(gt_ptx_builder *b, gt_ptx_routine *routine)
{
    const gt_ptx_instruction *in = routine->first;
    while (in && !may_read_flag(in))
        in = in->next;
    if (!in)
        return;
    gt_ptx_find_liveness(b, routine);
    gt_ptx_register *work = NULL;
    for (in = routine->first; in; in = in->next) {
        if (in->target && in->target->position < in->position)
            mark_exits(in, &work);
        else if (in->operation == GT_PTX_OP_RETURN) /* the caller may be waiting for it */
            mark_sources(in, GT_SIM_SITE_POLLS, &work);
    }
    spread(work, GT_SIM_SITE_POLLS);
    work = NULL;
    for (in = routine->first; in; in = in->next) {
        if (in->operation == GT_PTX_OP_BRANCH)
            mark_sources(in, GT_SIM_SITE_BRANCHES, &work);
    }
    spread(work, GT_SIM_SITE_BRANCHES);
}
