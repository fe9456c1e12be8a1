/* Keeps the journal of runs, and shows it for `gputest history`. */
#include "base/path.h"
#include "cli/run.h"
#include "history/command.h"
#include "history/journal_file.h"
#include "history/trends.h"

#include <time.h>

enum { MAX_NAMES = 3 };

/* No single run can show this. */
static void tell_of_alternating(const gt_run *r, const gt_journal *journal)
{
    gt_strings names = {0};
    GT_EACH(gt_case *const, each, r->results.cases) {
        const gt_case *c = *each;
        const gt_track *track = gt_journal_find(journal, c->target, c->name, c->device);
        if (track && c->status != GT_SKIPPED && gt_track_alternates(track))
            gt_strings_add(
                r->arena, &names,
                gt_format(r->arena, "%s on %s", gt_case_full_name(r->arena, c), c->device));
    }
    if (!names.count)
        return;
    uint32_t more = names.count > MAX_NAMES ? names.count - MAX_NAMES : 0;
    names.count -= more;
    const char *text = gt_format(r->arena, "flaky in recent runs: %s%s; see 'gputest history'",
                                 gt_strings_join(r->arena, names, ", "),
                                 more ? gt_format(r->arena, " and %u more", more) : "");
    gt_emit(r->listener, (gt_event){GT_EVENT_NOTICE, .text = text});
}

bool gt_run_record(gt_run *r)
{
    /* The run that submitted a task records its cases. */
    if (r->project->task_dir)
        return true;
    gt_journal journal = {.arena = r->arena};
    gt_error newer = {0};
    /* A newer gputest's journal is left as it is. */
    if (!gt_journal_load(&journal, GT_JOURNAL_FILE, GT_HISTORY_FILE, &newer)) {
        gt_error_clear(&newer);
        return true;
    }
    gt_journal_record(&journal, &r->results, (int64_t)time(NULL));
    tell_of_alternating(r, &journal);
    return gt_journal_save(&journal, GT_JOURNAL_FILE, r->err);
}

int gt_command_history(gt_arena *arena, const gt_options *options, gt_project *project,
                       gt_error *err)
{
    if (!gt_project_locate_state(arena, options, project, err))
        return GT_EXIT_USAGE;
    const char *root = project->root;
    gt_journal journal = {.arena = arena};
    return gt_journal_load(&journal, gt_path_join(arena, root, GT_JOURNAL_FILE),
                           gt_path_join(arena, root, GT_HISTORY_FILE), err)
               ? gt_history_show(&journal, options->paths, options->json, err)
               : GT_EXIT_USAGE;
}
