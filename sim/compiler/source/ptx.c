/* Inline PTX is not simulated, and says so if it is reached. The exceptions are the statements
 * that only read a special register, or hold no instruction at all. */
#include "unit.h"

#include "base/text.h"

#include <ctype.h>

/* The instructions, without white space and with %% as %. */
static char *instructions_of(gt_arena *arena, const gt_pp_token *open)
{
    gt_buffer out = {0};
    for (const gt_pp_token *at = open + 1; at->kind == GT_PP_LITERAL; at++) {
        for (uint32_t i = 1; i + 1 < at->length; i++) {
            if (at->text[i] == '\\')
                i++;
            else if (!isspace((unsigned char)at->text[i]))
                gt_buffer_putc(&out, at->text[i]);
        }
    }
    return gt_text_replace(arena, gt_buffer_finish(&out, arena), "%%", "%");
}

static const char *special_register(gt_arena *arena, const char *instructions)
{
    static const char *const values[][2] = {
        {"laneid", "::gt_sim::lane()"},
        {"warpid", "::gt_sim::thread_rank() / 32"},
        {"lanemask_eq", "1U << ::gt_sim::lane()"},
        {"lanemask_lt", "(1U << ::gt_sim::lane()) - 1"},
        {"lanemask_le", "(2U << ::gt_sim::lane()) - 1"},
        {"lanemask_gt", "~1U << ::gt_sim::lane()"},
        {"lanemask_ge", "~0U << ::gt_sim::lane()"},
    };
    for (size_t i = 0; i < GT_COUNT(values); i++) {
        if (gt_text_equal(instructions, gt_format(arena, "mov.u32%%0,%%%s;", values[i][0])))
            return values[i][1];
    }
    return NULL;
}

gt_pp_token *gt_rewrite_ptx(gt_translation_unit *unit, gt_pp_token *keyword)
{
    gt_arena *arena = unit->arena;
    gt_pp_token *open = keyword + 1;
    while (gt_pp_token_among(open, "volatile __volatile __volatile__ inline"))
        open++;
    if (!gt_pp_token_is(open, "("))
        return keyword;
    const char *instructions = instructions_of(arena, open);
    const char *value = special_register(arena, instructions);
    const gt_pp_token *output = gt_pp_tokens_find(open + 1, open->partner, "(");
    const char *replacement;
    if (!*instructions)
        replacement = "__asm__ volatile(\"\" ::: \"memory\")";
    else if (value && output)
        replacement = gt_format(arena, "%s = %s",
                                gt_pp_tokens_spell(arena, output, output->partner + 1), value);
    else
        replacement = gt_format(arena, "::gt_sim_unsupported(\"inline PTX\", %s, %d)",
                                keyword->file->quoted, keyword->line);
    gt_pp_tokens_erase(keyword, open->partner);
    keyword->replacement = replacement;
    return open->partner;
}
