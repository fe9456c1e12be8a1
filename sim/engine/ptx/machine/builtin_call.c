#include "builtin_call.h"

#include "core/report.h"
#include "faults.h"
#include "memory.h"
#include "registers.h"
#include "watch.h"

void gt_ptx_run_builtin(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    const gt_ptx_builtin *builtin = ((const gt_ptx_builtin_site *)in->data)->builtin;
    const gt_ptx_lanes *arguments[GT_PTX_MAX_BUILTIN_VALUES];
    gt_ptx_lanes *results = gt_ptx_scratch(warp);
    bool is_direct = mask == GT_PTX_ALL_LANES && in->result_count == 1;
    for (unsigned i = 0; i < in->source_count; i++) {
        arguments[i] = gt_ptx_source(warp, in, i);
        is_direct = is_direct && in->sources[i] != in->results[0];
    }
    if (warp->block->checked &&
        !(builtin->flags & (GT_PTX_BUILTIN_PURE | GT_PTX_BUILTIN_REPEATABLE)))
        gt_ptx_watch_side_effect(warp);
    builtin->run(&(gt_ptx_call){warp, mask, arguments,
                                is_direct ? gt_ptx_result(warp, in, 0) : results, builtin->data});
    for (unsigned i = 0; !is_direct && i < in->result_count; i++)
        gt_ptx_copy(gt_ptx_result(warp, in, i), &results[i], in->results[i]->width, mask);
}

static const gt_ptx_builtin_site *site_of(const gt_ptx_call *call)
{
    return call->warp->running.at->instruction->data;
}

void gt_ptx_read(const gt_ptx_call *call, unsigned lane, uint64_t address, void *to, size_t size)
{
    if (call->warp->block->checked && size)
        gt_ptx_watch_range(call->warp, lane, &site_of(call)->reads, address, size);
    gt_ptx_load(call->warp, lane, address, to, size);
}

void gt_ptx_write(const gt_ptx_call *call, unsigned lane, uint64_t address, const void *from,
                  size_t size)
{
    if (call->warp->block->checked && size)
        gt_ptx_watch_range(call->warp, lane, &site_of(call)->writes, address, size);
    gt_ptx_store(call->warp, lane, address, from, size);
}

char *gt_ptx_read_string(const gt_ptx_call *call, unsigned lane, uint64_t address)
{
    size_t size = 0;
    for (char next = 1; next; size++)
        gt_ptx_load(call->warp, lane, address + size, &next, 1);
    char *text = gt_sim_alloc(size);
    gt_ptx_read(call, lane, address, text, size);
    text[size - 1] = '\0';
    return text;
}

gt_ptx_caller gt_ptx_caller_of(const gt_ptx_call *call, unsigned lane)
{
    const gt_ptx_block *block = call->warp->block;
    const gt_sim_location *at = gt_ptx_users_location(call->warp, lane);
    return (gt_ptx_caller){
        .grid = block->run->grid,
        .block_number = block->number,
        .block = {block->index[0], block->index[1], block->index[2]},
        .thread = gt_ptx_thread_index(call->warp, lane),
        .file = at ? at->file : NULL,
        .line = at ? at->line : 0,
    };
}
