#include "accesses.h"

void gt_ptx_describe_order(const gt_ptx_lowering *l, gt_sim_memory_order plain, gt_sim_site *site)
{
    static const char *const orders[] = {"weak",    "volatile", "relaxed", "acquire",
                                         "release", "acq_rel",  "sc"};
    site->order = plain;
    for (unsigned order = GT_SIM_WEAK; order <= GT_SIM_SEQ_CST; order++) {
        if (gt_ptx_has(l, orders[order]))
            site->order = order;
    }
    site->scope = gt_ptx_has(l, "cta")       ? GT_SIM_SCOPE_BLOCK
                  : gt_ptx_has(l, "cluster") ? GT_SIM_SCOPE_CLUSTER
                                             : GT_SIM_SCOPE_DEVICE;
    site->flags |= gt_ptx_has(l, "sys") ? GT_SIM_SITE_SYSTEM : 0;
    site->flags |= gt_ptx_has(l, "unused") ? GT_SIM_SITE_UNUSED_LOAD : 0;
}

gt_ptx_instruction *gt_ptx_emit_access(gt_ptx_lowering *l, gt_ptx_operation operation,
                                       gt_ptx_address address, unsigned size, unsigned count,
                                       unsigned data_sources)
{
    gt_ptx_instruction *in =
        gt_ptx_emit_like(l, operation, operation == GT_PTX_OP_STORE ? 0 : count, 2 + data_sources);
    in->access = (gt_ptx_access){address.space, size, count, .offset = address.offset};
    in->sources[0] = address.base;
    in->sources[1] = gt_ptx_constant(l->b, GT_PTX_DWORD, 0);
    in->site.kind = operation == GT_PTX_OP_LOAD    ? GT_SIM_LOAD
                    : operation == GT_PTX_OP_STORE ? GT_SIM_STORE
                                                   : GT_SIM_ATOMIC;
    gt_ptx_describe_order(l, operation == GT_PTX_OP_ATOMIC ? GT_SIM_RELAXED : GT_SIM_WEAK,
                          &in->site);
    for (unsigned i = 0; i < in->result_count; i++)
        in->results[i] = gt_ptx_new_register(l->b, size == 8 ? GT_PTX_DWORD : GT_PTX_WORD);
    return in;
}

gt_ptx_type gt_ptx_data_type(const gt_ptx_lowering *l)
{
    return l->is.type == GT_PTX_B128 ? GT_PTX_B64 : l->is.type;
}

gt_ptx_term gt_ptx_data_elements(gt_ptx_lowering *l, const gt_ptx_term *term)
{
    unsigned wanted = l->is.vector * (l->is.type == GT_PTX_B128 ? 2 : 1);
    gt_ptx_term all = gt_ptx_elements(l, term);
    if (all.count != wanted || wanted > 8)
        gt_ptx_malformed(l, "has an operand of %u elements, and needs %u", all.count, wanted);
    return all;
}
