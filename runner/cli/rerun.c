#include "cli/rerun.h"

#include "base/text.h"

#include <inttypes.h>

static void add_words(gt_buffer *command, const char *flag, gt_strings words)
{
    GT_EACH(const char *, word, words) {
        gt_buffer_printf(command, " %s", flag);
        gt_text_quote_shell(command, *word);
    }
}

const char *gt_options_rerun_command(gt_arena *arena, const gt_options *options)
{
    gt_buffer command = {0};
    bool is_selftest = options->command == GT_COMMAND_SELFTEST;
    gt_buffer_puts(&command, is_selftest ? "gputest selftest" : "gputest run");
    if (options->config && !is_selftest) {
        gt_buffer_puts(&command, " --config ");
        gt_text_quote_shell(&command, options->config);
    }
    add_words(&command, "", options->files);
    add_words(&command, "-I ", options->include_dirs);
    add_words(&command, "-D ", options->defines);
    add_words(&command, "--arg=", options->program_args);
    if (options->seed != 1)
        gt_buffer_printf(&command, " --seed %" PRId64, options->seed);
    if (options->repeat.value > 1)
        gt_buffer_printf(&command, " --repeat %d", options->repeat.value);
    if (options->schedule.given)
        gt_buffer_printf(&command, " --schedule %d", options->schedule.value);
    if (options->timeout > 0)
        gt_buffer_printf(&command, " --timeout %gs", options->timeout);
    if (options->no_coverage)
        gt_buffer_puts(&command, " --no-coverage");
    /* Without these it would test the working tree. */
    if (options->staged)
        gt_buffer_puts(&command, " --staged");
    if (options->staged && options->since) {
        gt_buffer_puts(&command, " --since ");
        gt_text_quote_shell(&command, options->since);
    }
    if (options->no_build)
        gt_buffer_puts(&command, " --no-build");
    if (options->slurm)
        gt_buffer_puts(&command, " --slurm");
    if (options->sanitize)
        gt_buffer_puts(&command, " --sanitize");
    return gt_buffer_finish(&command, arena);
}
