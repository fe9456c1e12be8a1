#include "process/environment.h"
#include "base/text.h"
#include "build/build.h"
#include "platform/system.h"
#include "protocol/record_file.h"
#include "protocol/sim_checks.h"
#include "protocol/witness.h"
#include "schedule/run.h"

#include <inttypes.h>
#include <string.h>

/* The task's own GPU comes first, so that it is the process's device 0. */
static const char *visible_devices(gt_arena *arena, const gt_schedule *run, const gt_task *task)
{
    const gt_gpu *gpus = run->plan->machine->gpus.list.items;
    gt_strings selectors = {0};
    if (task->held)
        gt_strings_add(arena, &selectors, gpus[task->gpu].selector);
    for (uint64_t rest = task->held; rest; rest &= rest - 1) {
        if (gt_gpu_first(rest) != task->gpu)
            gt_strings_add(arena, &selectors, gpus[gt_gpu_first(rest)].selector);
    }
    return selectors.count ? gt_strings_join(arena, selectors, ",") : gt_system_no_gpus();
}

void gt_environment_add_device(gt_arena *arena, const gt_schedule *run, gt_device_kind kind,
                               const gt_task *task, gt_strings *env)
{
    gt_env_set(arena, env, "CUDA_VISIBLE_DEVICES", visible_devices(arena, run, task));
    gt_env_set(arena, env, "GPUTEST_DEVICE", gt_device_kind_names[kind]);
    gt_env_set(arena, env, "GPUTEST_DEVICE_INDEX", "0");
    /* `hidden` links the objects of `cuda` again, so each kind has a folder. */
    gt_env_set(arena, env, "GPUTEST_BUILD",
               gt_build_program_dir(arena, run->options.build_dir, kind));
    gt_env_set(arena, env, "GPUTEST_SEED", gt_format(arena, "%" PRId64, run->options.seed));
    /* These are ours to set, also when gputest itself runs under gputest. */
    gt_env_unset(arena, env, GT_RECORD_VARIABLE);
    gt_env_unset(arena, env, GT_WANTED_VARIABLE);
    gt_env_unset(arena, env, GT_MOVED_VARIABLE);
    if (gt_system_getenv(GT_WITNESS_VARIABLE))
        GT_STRINGS_ADD(arena, env, GT_WITNESS_VARIABLE, GT_INJECTION_VARIABLE);
}

void gt_environment_add_variables(gt_arena *arena, gt_words variables, gt_strings *env)
{
    GT_EACH(const gt_word, variable, variables)
        gt_strings_add(arena, env, gt_env_expand(arena, *env, variable->text));
}

gt_strings gt_environment_expand_argv(gt_arena *arena, gt_command command, gt_words args,
                                      gt_strings more, gt_strings env)
{
    gt_strings argv = {0};
    for (uint32_t i = 0; !command.shell && i < command.words.count; i++)
        gt_strings_add(arena, &argv, gt_env_expand(arena, env, command.words.items[i].text));
    GT_EACH(const gt_word, arg, args)
        gt_strings_add(arena, &argv, gt_env_expand(arena, env, arg->text));
    gt_strings_add_all(arena, &argv, more);
    if (!command.shell)
        return argv;

    gt_buffer script = {0};
    gt_buffer_puts(&script, gt_text_trim(arena, command.words.items[0].text));
    GT_EACH(const char *, arg, argv) {
        gt_buffer_putc(&script, ' ');
        gt_system_quote(&script, *arg);
    }
    return gt_system_shell_command(arena, gt_buffer_finish(&script, arena));
}
