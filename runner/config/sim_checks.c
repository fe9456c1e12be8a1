/* Reads `checks` and `accept` of a `sim` block. */
#include "protocol/sim_checks.h"
#include "base/text.h"
#include "base/units.h"
#include "config/glob.h"
#include "config/sections.h"
#include "platform/fs.h"

#include <string.h>

static const char *const ids[] = {GT_CHECK_IDS, NULL};

static bool add_level(gt_reader *reader, const char *id, const gt_node *node, gt_words *levels)
{
    static const char *const names[] = {GT_CHECK_LEVELS, NULL};
    /* To a YAML 1.1 tool that rewrites the file, `off` is false. */
    int level = 0;
    if (!gt_text_equal_nocase(node->text ? node->text : "", "false") &&
        !gt_read_choice(reader, node, names, &level))
        return false;
    GT_PUSH(reader->arena, levels,
            (gt_word){gt_format(reader->arena, "%s=%s", id, names[level]), node->at});
    return true;
}

static bool read_level(gt_reader *reader, const gt_node *node, void *field)
{
    return add_level(reader, reader->key, node, field);
}

bool gt_read_sim_checks(gt_reader *reader, const gt_node *node, void *field)
{
    if (node->kind == GT_NODE_MAP) {
        gt_key keys[GT_COUNT(ids)] = {0};
        for (size_t i = 0; ids[i]; i++)
            keys[i] = (gt_key){ids[i], read_level, 0};
        return gt_read_keys(reader, node, keys, field);
    }
    gt_maybe on = {0};
    if (!gt_read_flag(reader, node, &on))
        return gt_read_refuse(reader, node, "true, false, or levels such as {leak: fail}");
    GT_PUSH(
        reader->arena, (gt_words *)field,
        (gt_word){on.value ? "all=fail,leak=warn,bad-shift=warn,float-overflow=warn" : "all=off",
                  node->at});
    return true;
}

bool gt_settings_sim_is_checked(const gt_settings *settings)
{
    gt_words levels = settings->sim_checks;
    for (uint32_t i = levels.count; i-- > 0;) {
        if (strcmp(levels.items[i].text, "all=off") == 0)
            return false;
        if (!gt_text_ends_with(levels.items[i].text, "=off"))
            break;
    }
    return true;
}

bool gt_settings_sim_has_check(const gt_settings *settings, const char *id)
{
    for (uint32_t i = settings->sim_checks.count; i-- > 0;) {
        const char *level = settings->sim_checks.items[i].text;
        if (gt_text_starts_with(level, "all=") ||
            (gt_text_starts_with(level, id) && level[strlen(id)] == '='))
            return !gt_text_ends_with(level, "=off");
    }
    return true;
}

typedef struct {
    const char *cause, *file;
    int64_t line;
    gt_word reason;
} acceptance;

static bool read_cause(gt_reader *reader, const gt_node *node, void *field)
{
    int index;
    if (!gt_read_choice(reader, node, ids, &index))
        return false;
    ((acceptance *)field)->cause = ids[index];
    return true;
}

static bool read_place(gt_reader *reader, const gt_node *node, void *field)
{
    acceptance *accepted = field;
    gt_word path;
    if (!gt_read_word(reader, node, &path))
        return false;
    const char *colon = strrchr(path.text, ':');
    bool has_line = colon && gt_parse_integer(colon + 1, &accepted->line);
    if (strchr(path.text, '\n') || (has_line && (accepted->line < 1 || accepted->line > INT32_MAX)))
        return gt_read_refuse(reader, node, "a place such as src/scan.cu:40");
    if (has_line)
        path.text = gt_arena_strndup(reader->arena, path.text, (size_t)(colon - path.text));
    const char *from_root = gt_glob_from_root(reader->arena, path);
    accepted->file = gt_fs_is_file(from_root) ? gt_fs_real_path(reader->arena, from_root) : NULL;
    return accepted->file || GT_FAIL(reader->err, node->at, "file '%s' does not exist", path.text);
}

static bool add_acceptance(gt_reader *reader, const gt_node *node, void *field)
{
    static const gt_key keys[] = {
        {"cause", read_cause, 0},
        {"at", read_place, 0},
        {"reason", gt_read_word, offsetof(acceptance, reason)},
        {0},
    };
    acceptance accepted = {0};
    if (!gt_read_keys(reader, node, keys, &accepted))
        return false;
    if (!accepted.cause || !accepted.file)
        return GT_FAIL(reader->err, node->at, "an entry of 'accept' needs 'cause' and 'at'");
    const char *text =
        gt_format(reader->arena, "%s %s:%d", accepted.cause, accepted.file, (int)accepted.line);
    GT_PUSH(reader->arena, (gt_words *)field, (gt_word){text, node->at});
    return true;
}

bool gt_read_sim_accept(gt_reader *reader, const gt_node *node, void *field)
{
    return gt_read_items(reader, node, add_acceptance, field);
}
