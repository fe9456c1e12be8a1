#include "cli/verbose.h"

#include "base/utf8.h"
#include "cli/command_text.h"

#include <string.h>

static void show_command(void *context, const gt_child_options *child)
{
    const gt_verbose *verbose = context;
    gt_arena *arena = gt_arena_open();
    const char *label = gt_secrets_mask(arena, verbose->secrets, child->label);
    gt_console_print(verbose->console, GT_DIM, "%s%s$ %s\n", label ? label : "", label ? " " : "",
                     gt_command_text(arena, verbose->secrets, child));
    fflush(verbose->console->out);
    gt_arena_close(arena);
}

static void show_line(void *context, const char *label, const char *line, size_t length)
{
    const gt_verbose *verbose = context;
    gt_arena *arena = gt_arena_open();
    gt_buffer clean = {0};
    /* The end of a line that was cut may be the start of a secret. */
    bool was_cut = length >= GT_LONGEST_OBSERVED_LINE;
    gt_utf8_clean(&clean, line, length);
    const char *text = gt_secrets_mask(arena, verbose->secrets, gt_buffer_finish(&clean, arena));
    gt_console_print(verbose->console, GT_DIM, "%s | ",
                     gt_secrets_mask(arena, verbose->secrets, label));
    gt_console_print(verbose->console, GT_PLAIN, "%.*s%s\n",
                     (int)(strlen(text) / (was_cut ? 2 : 1)), text, was_cut ? " ..." : "");
    fflush(verbose->console->out);
    gt_arena_close(arena);
}

gt_observer gt_verbose_observer(gt_verbose *verbose)
{
    return (gt_observer){show_command, show_line, verbose};
}
