/* Dominators are found as in Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm". */
#include "flow.h"

#include <string.h>

static gt_blocks split_blocks(gt_arena *arena, const gt_ir_function *function, gt_map *named)
{
    gt_blocks blocks = {0};
    gt_block *current = NULL;
    const char *label = NULL;
    for (gt_ir_line *line = function->header + 1; line < function->end; line++) {
        if (gt_ir_is_label(line)) {
            current = NULL;
            label = gt_format(arena, "%%%.*s", (int)(gt_ir_find(line->text, ":") - line->text),
                              line->text);
        }
        if (!gt_ir_is_instruction(line))
            continue;
        if (!current) {
            current = gt_arena_alloc(arena, sizeof *current);
            *current = (gt_block){.first = line, .is_for_exceptions = blocks.count > 0};
            GT_PUSH(arena, &blocks, current);
            gt_map_put(arena, named, label ? label : "", current);
        }
        current->last = line;
    }
    return blocks;
}

static void link_successors(gt_arena *arena, gt_block *block, const gt_map *named)
{
    for (const char *at = block->last->text; (at = gt_ir_find(at, "label %"));) {
        at += strlen("label ");
        gt_block *next = gt_map_get(named, gt_ir_name(arena, at));
        if (next) {
            GT_PUSH(arena, &block->successors, next);
            GT_PUSH(arena, &next->predecessors, block);
        }
    }
}

/* Numbers the blocks from 1. */
static gt_blocks in_postorder(gt_arena *arena, gt_block *entry)
{
    gt_blocks done = {0}, path = {0};
    GT_PUSH(arena, &path, entry);
    entry->order = UINT32_MAX;
    while (path.count) {
        gt_block *top = path.items[path.count - 1];
        if (top->next_successor == top->successors.count) {
            GT_PUSH(arena, &done, top);
            top->order = done.count;
            path.count--;
            continue;
        }
        gt_block *next = top->successors.items[top->next_successor++];
        if (!next->order) {
            next->order = UINT32_MAX;
            GT_PUSH(arena, &path, next);
        }
    }
    return done;
}

static gt_block *common_dominator(gt_block *a, gt_block *b)
{
    while (a && a != b) {
        if (a->order < b->order)
            a = a->dominator;
        else
            b = b->dominator;
    }
    return b;
}

/* Returns whether anything changed. */
static bool learn_from_predecessors(gt_block *block)
{
    gt_block *dominator = NULL;
    bool is_for_exceptions = true;
    GT_EACH(gt_block *, from, block->predecessors) {
        if (!(*from)->dominator)
            continue;
        dominator = common_dominator(dominator, *from);
        is_for_exceptions &= (*from)->is_for_exceptions;
    }
    is_for_exceptions |= gt_ir_is(block->first, "landingpad");
    bool changed = dominator != block->dominator || is_for_exceptions != block->is_for_exceptions;
    block->dominator = dominator;
    block->is_for_exceptions = is_for_exceptions;
    return changed;
}

static gt_blocks in_dominator_order(gt_arena *arena, gt_blocks postorder)
{
    gt_blocks sorted = postorder;
    sorted.items = gt_arena_alloc(arena, postorder.capacity * sizeof(gt_block *));
    GT_EACH(gt_block *, block, postorder) {
        if ((*block)->dominator != *block)
            (*block)->dominator->dominated += (*block)->dominated + 1;
    }
    for (uint32_t i = postorder.count; i--;) {
        gt_block *block = postorder.items[i];
        block->position = block->dominator->next_position;
        block->dominator->next_position += block->dominated + 1;
        block->next_position = block->position + 1;
        sorted.items[block->position] = block;
    }
    return sorted;
}

gt_blocks gt_flow_blocks(gt_arena *arena, const gt_ir_function *function)
{
    gt_map named = {0};
    gt_blocks all = split_blocks(arena, function, &named);
    if (!all.count)
        return all;
    GT_EACH(gt_block *, block, all)
        link_successors(arena, *block, &named);
    gt_blocks postorder = in_postorder(arena, all.items[0]);
    all.items[0]->dominator = all.items[0];
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = postorder.count; i--;) {
            if (postorder.items[i] != all.items[0])
                changed |= learn_from_predecessors(postorder.items[i]);
        }
    }
    gt_blocks sorted = in_dominator_order(arena, postorder);
    GT_EACH(gt_block *, block, sorted) {
        GT_EACH(gt_block *, next, (*block)->successors)
            (*next)->is_loop_header |= gt_flow_dominates(*next, *block);
    }
    return sorted;
}

bool gt_flow_dominates(const gt_block *a, const gt_block *b)
{
    return a->position <= b->position && b->position <= a->position + a->dominated;
}
