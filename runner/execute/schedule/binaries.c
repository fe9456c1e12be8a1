/* A program without code for its GPU runs, launches nothing, and may well pass: only
 * cudaGetLastError tells. So its code is looked at first. */
#include "base/path.h"
#include "base/text.h"
#include "binary/fit.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "process/environment.h"
#include "schedule/run.h"

#include <string.h>

/* The program that a command starts with, if that can be told without running a shell. */
static const char *program_of(gt_arena *arena, gt_command command, const char *dir, gt_strings env)
{
    if (!command.words.count)
        return NULL;
    const char *word = command.words.items[0].text;
    if (command.shell) {
        word += strspn(word, " \t\n");
        word = gt_arena_strndup(arena, word, strcspn(word, " \t\n;&|<>"));
        word = gt_text_replace(arena, word, "\"", "");
    }
    word = gt_env_expand(arena, env, word);
    return gt_system_find_program(
        arena, dir && gt_path_has_dir(word) ? gt_path_join(arena, dir, word) : word,
        gt_env_get(env, "PATH"));
}

/* One that cannot be read is left for the system to refuse. */
static gt_cause refuse(gt_schedule *run, const char *path, const gt_task *task)
{
    const char *inside = gt_path_inside(run->options.root, path);
    const char *name = inside ? inside : path;
    gt_fs_info info = gt_fs_stat(path);
    /* An earlier test may have rebuilt it. */
    const char *key = gt_format(run->arena, "%s %lld", name, (long long)info.modified_ns);
    const gt_binary *binary = gt_map_get(&run->binaries, key);
    if (!binary) {
        binary = gt_binary_read(run->arena, gt_arena_strdup(run->arena, name));
        gt_map_put(run->arena, &run->binaries, key, binary);
    }
    const gt_gpus *gpus = &run->plan->machine->gpus;
    return gt_binary_refuse(
        run->arena, binary,
        (gt_gpu_target){gpus->list.items[task->gpu].arch, gpus->driver_version});
}

gt_cause gt_binaries_refuse(gt_schedule *run, gt_arena *arena, const gt_job *job,
                            const gt_task *task, gt_strings env)
{
    const gt_unit *unit = job->unit;
    if (unit->kind != GT_CUDA || !task->held || gt_unit_gpu_use(unit) & GT_USE_NONE ||
        gt_text_equal(gt_env_get(env, GT_ARCH_CHECK_VARIABLE), "off"))
        return (gt_cause){0};
    const gt_program *program = job->program ? job->program : &(gt_program){0};
    const char *path = program->path
                           ? program->path
                           : program_of(arena, unit->settings->command, program->dir, env);
    return path ? refuse(run, path, task) : (gt_cause){0};
}
