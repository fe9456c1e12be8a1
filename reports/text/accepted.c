#include "text/accepted.h"

#include "base/text.h"

const char *gt_accepted_summary(gt_arena *arena, const gt_results *results)
{
    size_t all = results->acceptances.count, seen = 0, gone = 0;
    if (!all)
        return NULL;
    GT_EACH(gt_acceptance *const, entry, results->acceptances) {
        seen += (*entry)->was_seen;
        gone += (*entry)->is_gone;
    }
    size_t rest = all - seen - gone;
    return gt_format(arena, "%zu known finding%s in " GT_ACCEPTED_FILE ": %zu seen%s%s", all,
                     gt_text_plural(all), seen, gone ? gt_format(arena, ", %zu gone", gone) : "",
                     rest ? gt_format(arena, ", %zu that this run could not judge", rest) : "");
}

const char *gt_accepted_describe(gt_arena *arena, const gt_finding *finding)
{
    const gt_cause *cause = &finding->cause;
    const gt_site *site = finding->site;
    return gt_format(arena, "%s%s%s%s",
                     !cause->file      ? ""
                     : cause->line > 0 ? gt_format(arena, "%s:%d: ", cause->file, cause->line)
                                       : gt_format(arena, "%s: ", cause->file),
                     cause->id,
                     site && site->kernel ? gt_format(arena, " in kernel '%s'", site->kernel) : "",
                     site && site->code ? gt_format(arena, ": %s", site->code) : "");
}

gt_strings gt_accepted_gone(gt_arena *arena, const gt_results *results)
{
    gt_strings gone = {0};
    GT_EACH(gt_acceptance *const, entry, results->acceptances) {
        if ((*entry)->is_gone)
            gt_strings_add(arena, &gone, gt_accepted_describe(arena, &(*entry)->finding));
    }
    return gone;
}
