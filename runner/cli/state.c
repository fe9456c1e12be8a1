#include "cli/state.h"

#include "base/path.h"
#include "platform/fs.h"
#include "platform/system.h"

static bool is_started_by_own_test(const char *dir)
{
    const char *tmp = gt_system_getenv("GPUTEST_TMP");
    return tmp && gt_path_inside(dir, tmp);
}

static bool take_lock(gt_supervisor *supervisor, const char *dir, const char *path,
                      gt_listener listener, gt_error *err)
{
    gt_lock_result result = gt_fs_try_lock(path, err);
    if (result == GT_LOCK_BUSY && is_started_by_own_test(dir))
        return GT_FAIL(err, GT_NOWHERE,
                       "a test cannot run gputest on the project that it is part of");
    if (result == GT_LOCK_BUSY)
        gt_emit(listener,
                (gt_event){GT_EVENT_NOTICE,
                           .text = "waiting for another gputest run in this project to end"});
    while (result == GT_LOCK_BUSY && !gt_supervisor_interrupted(supervisor)) {
        gt_supervisor_pause(supervisor, 50);
        result = gt_fs_try_lock(path, err);
    }
    return result == GT_LOCK_TAKEN;
}

bool gt_state_make(gt_arena *arena, const char *root, gt_error *err)
{
    const char *dir = gt_path_join(arena, root, GT_STATE_DIR);
    return gt_fs_make_dirs(dir, err) &&
           gt_fs_update(gt_path_join(arena, dir, ".gitignore"), "*\n", err);
}

bool gt_state_open(gt_arena *arena, gt_supervisor *supervisor, const char *root,
                   gt_listener listener, gt_state *state, gt_error *err)
{
    const char *dir = gt_path_join(arena, root, GT_STATE_DIR);
    *state = (gt_state){gt_path_join(arena, dir, "tmp"), gt_path_join(arena, dir, "cache"),
                        gt_path_join(arena, dir, "fixtures")};
    if (!gt_state_make(arena, root, err) ||
        !take_lock(supervisor, dir, gt_path_join(arena, dir, "lock"), listener, err))
        return false;
    /* A run that was killed leaves its scratch files, coverage counts among them. */
    gt_state_close(state);
    return gt_fs_make_dirs(state->scratch, err) && gt_fs_make_dirs(state->cache, err);
}

bool gt_state_try_lock(gt_arena *arena, const char *root)
{
    gt_error ignored = {0};
    bool is_taken =
        gt_state_make(arena, root, &ignored) &&
        gt_fs_try_lock(gt_path_join(arena, root, GT_STATE_DIR "/lock"), &ignored) == GT_LOCK_TAKEN;
    gt_error_clear(&ignored);
    return is_taken;
}

bool gt_state_open_task(gt_arena *arena, const char *root, const char *task_dir, int shard,
                        gt_state *state, gt_error *err)
{
    *state =
        (gt_state){gt_path_join(arena, task_dir, "tmp"), gt_path_join(arena, task_dir, "cache"),
                   gt_format(arena, "%s/" GT_STATE_DIR "/task-fixtures/%d", root, shard)};
    /* Slurm may have started it once before. */
    gt_fs_remove_tree(task_dir);
    return gt_fs_make_dirs(state->scratch, err) && gt_fs_make_dirs(state->cache, err);
}

void gt_state_close(const gt_state *state)
{
    gt_fs_remove_tree(state->scratch);
}
