/* Reads the `slurm` key. */
#include "base/text.h"
#include "base/units.h"
#include "config/sections.h"

#include <math.h>
#include <string.h>

static bool read_gpus(gt_reader *reader, const gt_node *node, void *field)
{
    gt_word *word = field;
    if (!gt_read_word(reader, node, word))
        return false;
    const char *colon = strrchr(word->text, ':'), *count = colon ? colon + 1 : word->text;
    return (*count && !count[strspn(count, "0123456789")] && colon != word->text) ||
           gt_read_refuse(reader, node, "a number, or a type and a number such as a100:2");
}

/* Slurm's own time formats are kept, so a bare number means minutes. */
static bool read_time(gt_reader *reader, const gt_node *node, void *field)
{
    gt_word *word = field;
    double seconds;
    if (!gt_read_word(reader, node, word))
        return false;
    if (strspn(word->text, "0123456789") && !word->text[strspn(word->text, "0123456789:-")])
        return true;
    if (!word->text[strspn(word->text, "0123456789.")] || !gt_parse_duration(word->text, &seconds))
        return gt_read_refuse(reader, node, "a time such as 30m, 2h or 1:30:00");
    word->text = gt_format(reader->arena, "%.0f", ceil(seconds / 60));
    return true;
}

static bool read_shards(gt_reader *reader, const gt_node *node, void *field)
{
    return gt_read_count(reader, node, field) &&
           (((gt_maybe *)field)->value > 0 ||
            gt_read_refuse(reader, node, "a number from 1 to 1000"));
}

static bool read_args(gt_reader *reader, const gt_node *node, void *field)
{
    static const char *const taken[] = {"--array", "-a", "--output", "-o",
                                        "--wait",  "-W", "--wrap",   "--test-only"};
    if (!gt_read_words(reader, node, field))
        return false;
    GT_EACH(const gt_word, word, *(gt_words *)field) {
        const char *name =
            gt_arena_strndup(reader->arena, word->text,
                             gt_text_starts_with(word->text, "--") ? strcspn(word->text, "=")
                                                                   : strnlen(word->text, 2));
        for (size_t i = 0; i < GT_COUNT(taken); i++) {
            if (strcmp(name, taken[i]) == 0)
                return GT_FAIL(reader->err, word->at,
                               "gputest runs the job array itself, so 'args' cannot hold %s", name);
        }
    }
    return true;
}

bool gt_read_slurm(gt_reader *reader, const gt_node *node, void *field)
{
    static const gt_key keys[] = {
        {"gpus", read_gpus, offsetof(gt_slurm_rule, gpus)},
        {"partition", gt_read_word, offsetof(gt_slurm_rule, partition)},
        {"time", read_time, offsetof(gt_slurm_rule, time)},
        {"shards", read_shards, offsetof(gt_slurm_rule, shards)},
        {"args", read_args, offsetof(gt_slurm_rule, args)},
        {0},
    };
    gt_slurm_rule *rule = field;
    if (rule->at.file)
        return gt_read_defined_twice(reader, (gt_word){"slurm", node->at},
                                     (gt_word){"slurm", rule->at});
    rule->at = node->at;
    return gt_read_keys(reader, node, keys, rule);
}
