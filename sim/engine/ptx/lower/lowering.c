#include "lowering.h"

#include "machine/registers.h"

#include <stdarg.h>
#include <stdio.h>

void gt_ptx_malformed(gt_ptx_lowering *l, const char *format, ...)
{
    gt_ptx_error error = {.at = l->statement->at};
    int start =
        snprintf(error.message, sizeof error.message, "'%.80s' ", l->statement->opcode->text);
    va_list args;
    va_start(args, format);
    vsnprintf(error.message + start, sizeof error.message - (size_t)start, format, args);
    va_end(args);
    if (!l->whole->error.at.line)
        l->whole->error = error;
    gt_ptx_lacking(l, "malformed PTX at its line %u: %s", error.at.line, error.message);
}

void gt_ptx_lacking(gt_ptx_lowering *l, const char *format, ...)
{
    char text[400];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    l->complaint = gt_ptx_pool_text(l->b->pool, text, strlen(text));
    longjmp(l->failure, 1);
}

bool gt_ptx_has(const gt_ptx_lowering *l, const char *modifier)
{
    const gt_ptx_opcode *opcode = l->statement->opcode;
    for (unsigned i = 0; i < opcode->modifier_count; i++) {
        if (strcmp(opcode->modifiers[i], modifier) == 0)
            return true;
    }
    return false;
}

gt_ptx_instruction *gt_ptx_emit_like(gt_ptx_lowering *l, gt_ptx_operation operation,
                                     unsigned results, unsigned sources)
{
    gt_ptx_instruction *in = gt_ptx_emit(l->b, operation, results, sources);
    in->type = l->is.type;
    in->source_type = l->is.source_type;
    in->modifiers = l->is.modifiers;
    in->variant = l->is.variant;
    return in;
}

gt_ptx_instruction *gt_ptx_emit_run(gt_ptx_lowering *l, gt_ptx_operation operation,
                                    gt_ptx_warp_function *run)
{
    gt_ptx_instruction *in = gt_ptx_emit_like(l, operation, l->result_count, l->source_count);
    in->run = run;
    in->traits = l->is.form->traits;
    in->source_count = 0;
    for (unsigned i = 0; i < l->source_count; i++) {
        if (l->sources[i])
            in->sources[in->source_count++] = l->sources[i];
    }
    for (unsigned i = 0; i < l->result_count; i++)
        l->results[i] = in->results[i] = gt_ptx_new_register(l->b, l->result_widths[i]);
    return in;
}

gt_ptx_instruction *gt_ptx_emit_small(gt_ptx_lowering *l, gt_ptx_warp_function *run,
                                      gt_ptx_register *result, gt_ptx_register *source)
{
    gt_ptx_instruction *in = gt_ptx_emit_like(l, GT_PTX_OP_GENERAL, result != NULL, source != NULL);
    in->run = run;
    if (result)
        in->results[0] = result;
    if (source)
        in->sources[0] = source;
    return in;
}

gt_ptx_register *gt_ptx_emit_lanes(gt_ptx_lowering *l, gt_ptx_lane_function *lane,
                                   gt_ptx_width width, gt_ptx_register *const *sources)
{
    unsigned count = 0;
    while (count < GT_PTX_MAX_LANE_SOURCES && sources[count])
        count++;
    gt_ptx_instruction *in = gt_ptx_emit_like(l, GT_PTX_OP_GENERAL, 1, count);
    in->run = gt_ptx_run_lanes;
    in->lane = lane;
    in->traits = GT_PTX_PURE;
    memcpy(in->sources, sources, count * sizeof *sources);
    return in->results[0] = gt_ptx_new_register(l->b, width);
}

void gt_ptx_emit_poll(gt_ptx_lowering *l, gt_ptx_register *value)
{
    gt_ptx_emit(l->b, GT_PTX_OP_POLL, 0, 1)->sources[0] = value;
}
