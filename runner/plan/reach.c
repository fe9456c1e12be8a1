#include "plan/reach.h"

#include "config/config.h"

#include <string.h>

static bool is_new(gt_arena *arena, gt_reach *reach, const char *key)
{
    bool is_known = gt_map_get(&reach->known, key);
    gt_map_put(arena, &reach->known, key, key);
    return !is_known;
}

static void add_words(gt_arena *arena, gt_reach *reach, gt_device_kind kind, gt_words words)
{
    GT_EACH(const gt_word, word, words) {
        if (!strstr(word->text, "GPUTEST_BUILD"))
            continue;
        reach->kinds |= GT_DEVICE_BIT(kind);
        if (is_new(arena, reach, gt_format(arena, "word %d %s", kind, word->text)))
            gt_strings_add(arena, &reach->mentions[kind], word->text);
    }
}

static void add_fixtures(gt_arena *arena, gt_reach *reach, const gt_config *config,
                         gt_device_kind users_kind, gt_words names)
{
    GT_EACH(const gt_word, name, names) {
        if (!is_new(arena, reach, gt_format(arena, "fixture %d %s", users_kind, name->text)))
            continue;
        const gt_fixture *fixture = gt_config_fixture(config, name->text);
        gt_device_kind kind = gt_fixture_kind(fixture, users_kind);
        reach->kinds |= GT_DEVICE_BIT(kind);
        add_words(arena, reach, kind, fixture->setup.words);
        add_words(arena, reach, kind, fixture->teardown.words);
        add_words(arena, reach, kind, fixture->env);
        add_fixtures(arena, reach, config, users_kind, fixture->needs);
    }
}

void gt_reach_add(gt_arena *arena, gt_reach *reach, const gt_config *config, const gt_unit *unit)
{
    add_fixtures(arena, reach, config, unit->kind, unit->settings->fixtures);
    /* There the variable names its own tree. */
    if (gt_unit_has_own_build(unit))
        return;
    if (unit->settings->command.words.count)
        reach->kinds |= GT_DEVICE_BIT(unit->kind);
    add_words(arena, reach, unit->kind, unit->settings->command.words);
    add_words(arena, reach, unit->kind, unit->settings->args);
    add_words(arena, reach, unit->kind, unit->settings->env);
}

bool gt_reach_names(const gt_reach *reach, gt_device_kind kind, const char *program)
{
    size_t length = strlen(program);
    GT_EACH(const char *const, word, reach->mentions[kind]) {
        for (const char *at = *word; (at = strpbrk(at, "/\\")); at++) {
            if (strncmp(at + 1, program, length) == 0 && strchr(" \t\n\"';&|)<>`.", at[1 + length]))
                return true;
        }
    }
    return false;
}
