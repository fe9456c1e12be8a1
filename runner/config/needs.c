/* Reads what targets depend on, `checks` and `fixtures`, and links the targets to them. */
#include "base/text.h"
#include "base/version.h"
#include "config/config.h"
#include "config/sections.h"

#include <ctype.h>
#include <string.h>

#define FRAMEWORKS "torch", "jax", "cupy", "numba", "tensorflow", "triton"
const char *const gt_framework_names[] = {FRAMEWORKS, NULL};
static const char *const tools[] = {"nvcc", "gcc", "clang", "cl", FRAMEWORKS, NULL};

static bool is_framework(const char *name)
{
    const char *const *known = gt_framework_names;
    while (*known && strcmp(*known, name) != 0)
        known++;
    return *known != NULL;
}

static bool read_tool(gt_reader *reader, gt_word *name)
{
    int index;
    if (!gt_read_choice(reader, &(gt_node){.at = name->at, .text = name->text}, tools, &index))
        return false;
    name->text = tools[index];
    return true;
}

static bool read_range(gt_reader *reader, const gt_node *node, void *field)
{
    if (!node->text || !gt_version_range_valid(node->text))
        return gt_read_refuse(reader, node, "a range such as \">=12\" or \">=11.8, <13\"");
    return gt_read_word(reader, node, field);
}

static bool add_os(gt_reader *reader, const gt_node *node, void *field)
{
    static const char *const names[] = {"linux", "macos", "windows", NULL};
    int index;
    if (!gt_read_choice(reader, node, names, &index))
        return false;
    GT_PUSH(reader->arena, (gt_words *)field, (gt_word){names[index], node->at});
    return true;
}

static bool read_os(gt_reader *reader, const gt_node *node, void *field)
{
    return gt_read_items(reader, node, add_os, field);
}

static const gt_check *find_check(const gt_config *config, const char *name)
{
    GT_EACH(gt_check *const, check, config->checks) {
        if (strcmp((*check)->name.text, name) == 0)
            return *check;
    }
    return NULL;
}

bool gt_read_check(gt_reader *reader, gt_word name, const gt_node *node, void *context)
{
    static const gt_key keys[] = {
        {"version", read_range, offsetof(gt_check, version)},
        {"os", read_os, offsetof(gt_check, os)},
        {"optional", gt_read_flag, offsetof(gt_check, optional)},
        {0},
    };
    static const gt_key framework_keys[] = {{"cuda", gt_read_flag, offsetof(gt_check, cuda)}, {0}};
    gt_config *config = context;
    gt_check *check = gt_arena_alloc(reader->arena, sizeof *check);
    check->name = name;
    reader->key = "checks";
    if (!read_tool(reader, &check->name))
        return false;
    const gt_check *first = find_check(config, check->name.text);
    if (first)
        return gt_read_defined_twice(reader, name, first->name);
    GT_PUSH(reader->arena, &config->checks, check);
    gt_read_enter(reader, "check", name.text);
    check->is_framework = is_framework(check->name.text);
    return gt_read_tables(
        reader, node,
        (gt_key_table[]){{keys, .object = check},
                         {check->is_framework ? framework_keys : NULL, .object = check},
                         {0}});
}

void gt_config_default_check(gt_arena *arena, gt_config *config, const char *name)
{
    if (find_check(config, name))
        return;
    gt_check *check = gt_arena_alloc(arena, sizeof *check);
    *check =
        (gt_check){.name.text = name, .optional = {true, true}, .is_framework = is_framework(name)};
    GT_PUSH(arena, &config->checks, check);
}

static bool read_scope(gt_reader *reader, const gt_node *node, void *field)
{
    static const char *const names[] = {"run", "device", "target", NULL};
    int index;
    if (!gt_read_choice(reader, node, names, &index))
        return false;
    *(gt_scope *)field = (gt_scope)index;
    return true;
}

static bool read_one_device(gt_reader *reader, const gt_node *node, void *field)
{
    gt_maybe *device = field;
    device->given = true;
    return gt_read_choice(reader, node, gt_device_kind_names, &device->value);
}

static const char *fixture_variable(gt_arena *arena, const char *name)
{
    char *variable = gt_format(arena, "GPUTEST_FIXTURE_%s", name);
    for (char *c = variable; *c; c++)
        *c = isalnum((unsigned char)*c) ? (char)toupper((unsigned char)*c) : '_';
    return variable;
}

bool gt_read_fixture(gt_reader *reader, gt_word name, const gt_node *node, void *context)
{
    enum { MAX_FIXTURES = 1000 };
    static const gt_key keys[] = {
        {"setup", gt_read_command, offsetof(gt_fixture, setup)},
        {"teardown", gt_read_command, offsetof(gt_fixture, teardown)},
        {"scope", read_scope, offsetof(gt_fixture, scope)},
        {"device", read_one_device, offsetof(gt_fixture, device)},
        {"cache", gt_read_flag, offsetof(gt_fixture, cache)},
        {"timeout", gt_read_duration, offsetof(gt_fixture, timeout)},
        {"needs", gt_read_words, offsetof(gt_fixture, needs)},
        {"env", gt_read_env, offsetof(gt_fixture, env)},
        {0},
    };
    gt_config *config = context;
    gt_fixture *fixture = gt_arena_alloc(reader->arena, sizeof *fixture);
    *fixture = (gt_fixture){.name = name, .variable = fixture_variable(reader->arena, name.text)};
    if (config->fixtures.count == MAX_FIXTURES)
        return GT_FAIL(reader->err, name.at, "the limit is %d fixtures", MAX_FIXTURES);
    GT_EACH(gt_fixture *const, other, config->fixtures) {
        if (strcmp((*other)->name.text, name.text) == 0)
            return gt_read_defined_twice(reader, name, (*other)->name);
        if (strcmp((*other)->variable, fixture->variable) == 0)
            return GT_FAIL(reader->err, name.at, "fixtures '%s' and '%s' would both be $%s",
                           (*other)->name.text, name.text, fixture->variable);
    }
    GT_PUSH(reader->arena, &config->fixtures, fixture);
    gt_read_enter(reader, "fixture", name.text);
    return gt_read_keys(reader, node, keys, fixture);
}

const gt_fixture *gt_config_fixture(const gt_config *config, const char *name)
{
    GT_EACH(gt_fixture *const, fixture, config->fixtures) {
        if (strcmp((*fixture)->name.text, name) == 0)
            return *fixture;
    }
    return NULL;
}

static const gt_fixture *need_fixture(gt_reader *reader, const gt_config *config, gt_word name)
{
    const gt_fixture *found = gt_config_fixture(config, name.text);
    if (found)
        return found;
    gt_strings known = {0};
    GT_EACH(gt_fixture *const, fixture, config->fixtures)
        gt_strings_add(reader->arena, &known, (*fixture)->name.text);
    gt_error_set(reader->err, name.at, "unknown fixture '%s'", name.text);
    gt_read_suggest(reader, name.text, known);
    return NULL;
}

/* A depth-first walk: `path` holds the fixtures being visited, and `sound` the finished ones. */
static bool link_fixture(gt_reader *reader, const gt_config *config, const gt_fixture *fixture,
                         gt_strings *path, gt_strings *sound)
{
    if (gt_strings_contain(*sound, fixture->name.text))
        return true;
    gt_strings_add(reader->arena, path, fixture->name.text);
    GT_EACH(const gt_word, name, fixture->needs) {
        const gt_fixture *needed = need_fixture(reader, config, *name);
        if (!needed)
            return false;
        if (gt_strings_contain(*path, name->text))
            return GT_FAIL(reader->err, name->at, "fixtures need each other in a cycle: %s -> %s",
                           gt_strings_join(reader->arena, *path, " -> "), name->text);
        if (needed->scope > fixture->scope)
            return GT_FAIL(reader->err, name->at,
                           "fixture '%s' cannot need '%s', which has a narrower scope",
                           fixture->name.text, name->text);
        if (!link_fixture(reader, config, needed, path, sound))
            return false;
    }
    path->count--;
    gt_strings_add(reader->arena, sound, fixture->name.text);
    return true;
}

static bool link_settings(gt_reader *reader, gt_config *config, const gt_settings *settings)
{
    reader->key = "needs";
    GT_EACH(gt_word, name, settings->needs) {
        if (!read_tool(reader, name))
            return false;
        gt_config_default_check(reader->arena, config, name->text);
    }
    GT_EACH(const gt_word, name, settings->fixtures) {
        if (!need_fixture(reader, config, *name))
            return false;
    }
    GT_EACH(const gt_settings_block, block, settings->blocks) {
        if (!link_settings(reader, config, block->settings))
            return false;
    }
    return true;
}

bool gt_config_link(gt_reader *reader, gt_config *config)
{
    gt_strings path = {0}, sound = {0};
    GT_EACH(gt_fixture *const, fixture, config->fixtures) {
        if (!link_fixture(reader, config, *fixture, &path, &sound))
            return false;
    }
    GT_EACH(gt_target *const, target, config->targets) {
        if (!link_settings(reader, config, &(*target)->settings))
            return false;
    }
    return link_settings(reader, config, &config->configs);
}
