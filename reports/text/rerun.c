#include "text/rerun.h"

#include "base/text.h"

const char *gt_rerun_command(gt_arena *arena, const gt_results *results, const gt_case *result,
                             const char *devices)
{
    if (!results->rerun || gt_case_is_gap(result))
        return NULL;
    const char *name = result->is_selectable ? gt_case_full_name(arena, result) : result->target;
    gt_buffer command = {0};
    gt_buffer_puts(&command, results->rerun);
    if (!gt_case_is_check(result)) {
        gt_buffer_puts(&command, " --device ");
        gt_text_quote_shell(&command, devices);
    }
    if (name != result->target || !results->rerun_is_one_target || gt_case_is_check(result)) {
        gt_buffer_puts(&command, *name == '-' ? " -- " : " ");
        gt_text_quote_shell(&command, name);
    }
    return gt_buffer_finish(&command, arena);
}
