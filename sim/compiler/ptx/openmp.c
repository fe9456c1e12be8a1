#include "openmp.h"

#include "base/text.h"

#include <string.h>

#define THEIRS "@__kmpc_"
#define LOCK "@.gomp_critical_user_"

/* The name in sim/engine/ptx/host/openmp.h, or NULL. */
static const char *counterpart(gt_arena *arena, const char *name)
{
    static const char *const same[] = {"fork_call",
                                       "push_num_threads",
                                       "serialized_parallel",
                                       "end_serialized_parallel",
                                       "global_thread_num",
                                       "barrier",
                                       "flush",
                                       "single",
                                       "master",
                                       "critical",
                                       "end_critical",
                                       "reduce",
                                       "end_reduce",
                                       NULL};
    static const char *const needless[] = {"for_static_fini", "dispatch_deinit", "end_single",
                                           "end_master",      "push_proc_bind",  NULL};
    name = gt_text_replace(arena, name, "reduce_nowait", "reduce");
    if (gt_text_is_one_of(name, same) || gt_text_starts_with(name, "for_static_init_") ||
        gt_text_starts_with(name, "dispatch_init_") || gt_text_starts_with(name, "dispatch_next_"))
        return name;
    return gt_text_is_one_of(name, needless) ? "nothing" : NULL;
}

/* A critical section takes the lock that gcc gives one of that name, so the two exclude each other.
 */
static void rename_lock(gt_ir *ir, gt_ir_line *line)
{
    const char *at = gt_ir_find(line->text, LOCK);
    const char *name = at ? gt_ir_name(ir->arena, at) : "";
    if (gt_text_equal(name, LOCK ".var") && gt_ir_is_instruction(line))
        gt_ir_splice(ir, line, at, strlen(name), "null");
    else if (gt_text_ends_with(name, ".var"))
        gt_ir_splice(ir, line, at + strlen(name) - strlen(".var"), strlen(".var"), "");
}

const char *gt_openmp_redirect(gt_ir *host)
{
    gt_strings declared = {0};
    GT_EACH(gt_ir_line, line, host->lines) {
        if (strstr(line->text, LOCK))
            rename_lock(host, line);
        const char *at = strstr(line->text, THEIRS) ? gt_ir_find(line->text, THEIRS) : NULL;
        if (!at)
            continue;
        const char *name = gt_ir_name(host->arena, at);
        const char *ours = counterpart(host->arena, name + strlen(THEIRS));
        if (!ours)
            return name + 1;
        gt_ir_splice(host, line, at, strlen(name), gt_format(host->arena, "@gt_sim_omp_%s", ours));
        if (gt_text_starts_with(line->text, "declare ") && gt_strings_contain(declared, ours))
            line->text = "";
        else if (gt_text_starts_with(line->text, "declare "))
            gt_strings_add(host->arena, &declared, ours);
    }
    return NULL;
}
