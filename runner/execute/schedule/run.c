/* What the jobs and fixtures of a run share: whether it is stopping, and its scratch folders. */
#include "schedule/run.h"

#include "base/path.h"
#include "platform/fs.h"

#include <stdlib.h>

gt_cause gt_schedule_stop_cause(const gt_schedule *run)
{
    if (gt_supervisor_interrupted(run->supervisor))
        return (gt_cause){GT_CAUSE_INTERRUPTED, .message = "the run was interrupted"};
    return run->stop_cause;
}

void gt_schedule_stop(gt_schedule *run, const char *reason)
{
    if (!run->stop_cause.id)
        run->stop_cause = (gt_cause){GT_CAUSE_NOT_RUN, .message = reason};
    gt_supervisor_stop_all(run->supervisor);
}

void gt_schedule_abort(gt_schedule *run, gt_error *err)
{
    gt_error_clear(&run->error);
    run->error = *err;
    *err = (gt_error){0};
    gt_schedule_stop(run, "gputest could not write its own files");
}

bool gt_schedule_offer(const gt_schedule *run, gt_role role, const gt_job *job,
                       const gt_child_options *process)
{
    gt_takeover takeover = run->options.takeover;
    return takeover.take && takeover.take(takeover.context, role, job, process);
}

int gt_sim_schedule_of(const gt_schedule *run, int round)
{
    int first = run->options.schedule;
    return first || run->options.repeat > 1 ? (first ? first : 1) + round : 0;
}

const char *gt_schedule_scratch_path(gt_schedule *run, gt_arena *arena)
{
    return gt_format(arena, "%s/%zu", run->options.scratch_dir, ++run->scratch_names);
}

/* Making and removing a folder can cost more than a whole test, since it takes a block of the disk
 * and gives it back. Renaming one does not. */
const char *gt_schedule_take_dir(gt_schedule *run, gt_arena *arena, gt_error *err)
{
    const char *dir = gt_schedule_scratch_path(run, arena);
    if (run->spare_dirs.count) {
        size_t spare = run->spare_dirs.items[--run->spare_dirs.count];
        if (rename(gt_format(arena, "%s/%zu", run->options.scratch_dir, spare), dir) == 0)
            return dir;
    }
    return gt_fs_make_dirs(dir, err) ? dir : NULL;
}

void gt_schedule_give_dir(gt_schedule *run, const char *dir)
{
    if (gt_fs_is_empty_dir(dir))
        GT_PUSH(run->arena, &run->spare_dirs, strtoul(gt_path_name(dir), NULL, 10));
    else
        gt_fs_remove_tree(dir);
}
