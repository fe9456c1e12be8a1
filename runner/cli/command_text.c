#include "cli/command_text.h"

#include "base/text.h"
#include "platform/system.h"

#include <string.h>

/* Quoting would break up a secret that holds a quote, so each is first replaced by its mask between
 * these marks. They then leave and enter the quotes again. */
#define BEFORE_MASK "\1\2"
#define AFTER_MASK "\2\1"

static void add_word(gt_arena *arena, gt_buffer *out, gt_secrets secrets, const char *word)
{
    gt_buffer quoted = {0};
    gt_text_quote_shell(&quoted, gt_secrets_mask(arena, secrets, word));
    const char *text = gt_buffer_finish(&quoted, arena);
    text =
        gt_text_replace(arena, gt_text_replace(arena, text, BEFORE_MASK, "'\""), AFTER_MASK, "\"'");
    gt_buffer_printf(out, "%s%s", out->length ? " " : "", text);
}

/* For env(1), which wants the variables to remove before the others. */
static gt_strings environment_words(gt_arena *arena, gt_strings changes)
{
    gt_strings words = {0}, settings = {0};
    gt_map last = {0};
    GT_EACH(const char *, change, changes)
        gt_map_put(arena, &last, gt_arena_strndup(arena, *change, strcspn(*change, "=")), change);
    GT_EACH(const char *, change, changes) {
        if (gt_map_get(&last, gt_arena_strndup(arena, *change, strcspn(*change, "="))) != change)
            continue;
        if (strchr(*change, '='))
            gt_strings_add(arena, &settings, *change);
        else if (gt_system_getenv(*change))
            GT_STRINGS_ADD(arena, &words, "-u", *change);
    }
    gt_strings_add_all(arena, &words, settings);
    return words;
}

const char *gt_command_text(gt_arena *arena, gt_secrets secrets, const gt_child_options *process)
{
    gt_secrets marked = {0};
    GT_EACH(const gt_secret, secret, secrets)
        GT_PUSH(arena, &marked,
                (gt_secret){secret->value,
                            .mask = gt_format(arena, BEFORE_MASK "%s" AFTER_MASK, secret->mask)});
    gt_strings words = {0}, variables = environment_words(arena, process->env);
    if (variables.count)
        gt_strings_add(arena, &words, "env");
    gt_strings_add_all(arena, &words, variables);
    gt_strings_add_all(arena, &words, process->argv);
    gt_buffer line = {0};
    if (process->dir) {
        gt_buffer_puts(&line, "cd");
        add_word(arena, &line, marked, process->dir);
        gt_buffer_puts(&line, " &&");
    }
    GT_EACH(const char *, word, words)
        add_word(arena, &line, marked, *word);
    return gt_buffer_finish(&line, arena);
}
