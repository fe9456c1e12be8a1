/* A line is counted in each block that has it, unless a block that dominates that one has it too.
 * So `if (a && b) c();` costs no more counters than the line before it, and stays free to become a
 * select. The line of a loop is counted at its header, as gcov counts it. */
#include "counters.h"

#include "base/text.h"
#include "flow.h"

#include <stdlib.h>
#include <string.h>

#define MARK "call void asm sideeffect \"gt.count "

/* A block in which a line is counted. */
typedef struct {
    gt_block *block;
    gt_ir_line *instruction;
    uint32_t line; /* an index into the function's lines */
} site;

typedef struct {
    uint32_t line, last_site;
} line_state;

typedef struct {
    gt_ir *ir;
    gt_sources *sources;
    bool is_device;
    gt_counters result;
    /* Of the function at hand. */
    gt_arena *scratch;
    gt_counted_function function;
    gt_map lines;
    GT_LIST(site) sites;
} counting;

/* Of a closing brace, gcc counts only the calls of destructors and the end of a void function. */
static bool is_code(counting *c, const gt_block *block, const gt_ir_line *line, gt_ir_place place)
{
    if (!place.line || gt_sources_is_system(c->sources, place.path) ||
        gt_ir_is(line, "phi landingpad unreachable resume") || strstr(line->text, "@llvm.dbg.") ||
        strstr(line->text, "@llvm.lifetime."))
        return false;
    if (gt_sources_has_token(c->sources, place, "}"))
        return !block->is_for_exceptions &&
               (gt_ir_is(line, "call invoke") || gt_text_starts_with(line->text, "  ret void"));
    return !gt_ir_is(line, "br") || !gt_sources_has_token(c->sources, place, "{");
}

static bool enters_loop(const site *before, const gt_block *block)
{
    return block->is_loop_header && before->block->successors.count == 1 &&
           before->block->successors.items[0] == block && before->line > 0;
}

static void see_line(counting *c, gt_block *block, gt_ir_line *instruction, gt_ir_place place)
{
    const char *key = gt_format(c->scratch, "%u %s", place.line, place.path);
    line_state *state = gt_map_get(&c->lines, key);
    site *last = state ? &c->sites.items[state->last_site] : NULL;
    if (last && last->block != block && enters_loop(last, block))
        *last = (site){block, instruction, last->line};
    if (last && gt_flow_dominates(last->block, block))
        return;
    if (!state) {
        state = gt_arena_alloc(c->scratch, sizeof *state);
        state->line = c->function.lines.count;
        gt_map_put(c->scratch, &c->lines, key, state);
        GT_PUSH(c->ir->arena, &c->function.lines,
                (gt_counted_line){.path = place.path, .number = place.line});
    }
    state->last_site = c->sites.count;
    GT_PUSH(c->scratch, &c->sites, (site){block, instruction, state->line});
}

static void find_sites(counting *c, gt_blocks blocks, gt_ir_place start)
{
    see_line(c, blocks.items[0], blocks.items[0]->first, start);
    GT_EACH(gt_block *, block, blocks) {
        for (gt_ir_line *line = (*block)->first; line <= (*block)->last; line++) {
            gt_ir_place place = gt_ir_place_of(c->ir, gt_ir_debug_node(line));
            if (is_code(c, *block, line, place))
                see_line(c, *block, line, place);
        }
    }
}

static uint32_t add_counter(counting *c, gt_ir_line *before)
{
    gt_ir *ir = c->ir;
    uint32_t number = c->result.counters.count;
    gt_count_sum sum = {0};
    if (c->is_device) {
        gt_ir_put_before(
            ir, before, MARK "%u;\", \"\"() nounwind willreturn memory(inaccessiblemem: readwrite)",
            number);
    } else {
        gt_ir_put_before(ir, before,
                         "%%gt.count%u = atomicrmw add ptr getelementptr (i64, ptr @gt.counters, "
                         "i64 %u), i64 1 monotonic%s",
                         number, number, gt_ir_debug_suffix(ir, before));
        GT_PUSH(ir->arena, &sum, (gt_count_term){c->result.kept++, 1});
    }
    GT_PUSH(ir->arena, &c->result.counters, sum);
    return number;
}

/* On the host, a call may never come back. */
static bool can_share(const counting *c, const site *earlier, const site *later)
{
    if (earlier->block != later->block || earlier->instruction > later->instruction)
        return false;
    for (const gt_ir_line *at = earlier->instruction; !c->is_device && at < later->instruction;) {
        if (gt_ir_is(at++, "call"))
            return false;
    }
    return true;
}

static void count_function(counting *c, const gt_ir_function *function, gt_ir_place start)
{
    c->scratch = gt_arena_open();
    c->function = (gt_counted_function){.name = function->name};
    c->lines = (gt_map){0};
    memset(&c->sites, 0, sizeof c->sites);
    gt_blocks blocks = gt_flow_blocks(c->scratch, function);
    if (blocks.count) {
        find_sites(c, blocks, start);
        GT_PUSH(c->ir->arena, &c->result.functions, c->function);
    }
    uint32_t counter = 0;
    GT_EACH(const site, each, c->sites) {
        if (each == c->sites.items || !can_share(c, each - 1, each))
            counter = add_counter(c, each->instruction);
        GT_PUSH(c->ir->arena, &c->function.lines.items[each->line].counters, counter);
    }
    gt_arena_close(c->scratch);
}

static gt_counters add_counters(counting c)
{
    GT_EACH(const gt_ir_function, function, c.ir->functions) {
        gt_ir_node subprogram = gt_ir_debug_node(function->header);
        gt_ir_place start = gt_ir_place_of(c.ir, subprogram);
        const char *flags = gt_ir_field(c.ir, subprogram, "flags");
        bool is_generated = (flags && (strstr(flags, "Artificial") || strstr(flags, "Thunk"))) ||
                            strstr(function->name, "__device_stub__");
        is_generated &= !strstr(function->name, ".omp_outlined");
        if (start.line && !is_generated && !gt_sources_is_system(c.sources, start.path))
            count_function(&c, function, start);
    }
    return c.result;
}

gt_counters gt_counters_add_to_host(gt_ir *ir, gt_sources *sources)
{
    return add_counters((counting){.ir = ir, .sources = sources});
}

gt_counters gt_counters_add_to_device(gt_ir *ir, gt_sources *sources)
{
    return add_counters((counting){.ir = ir, .sources = sources, .is_device = true});
}

static void add_term(gt_arena *arena, gt_count_sum *sum, uint32_t kept)
{
    if (sum->count && sum->items[sum->count - 1].counter == kept)
        sum->items[sum->count - 1].factor++;
    else
        GT_PUSH(arena, sum, (gt_count_term){kept, 1});
}

void gt_counters_merge(gt_ir *optimized, gt_counters *counters)
{
    bool block_has_mark = false;
    GT_EACH(gt_ir_line, line, optimized->lines) {
        block_has_mark &= gt_ir_is_instruction(line);
        if (!gt_text_starts_with(gt_ir_operation(line), MARK))
            continue;
        unsigned long counter = strtoul(gt_ir_operation(line) + strlen(MARK), NULL, 10);
        line->text = block_has_mark
                         ? "  ; counted above"
                         : gt_format(optimized->arena, "  " MARK "%u;\", \"\"()", counters->kept++);
        block_has_mark = true;
        if (counter < counters->counters.count)
            add_term(optimized->arena, &counters->counters.items[counter], counters->kept - 1);
    }
}
