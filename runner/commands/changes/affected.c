#include "base/path.h"
#include "base/text.h"
#include "changes/compiled.h"
#include "changes/impact.h"
#include "changes/links.h"
#include "config/config.h"
#include "config/glob.h"

#include <string.h>

static const char *value_or_any(const void *context, const char *name)
{
    const gt_strings *variables = context;
    GT_EACH(const char *const, variable, *variables) {
        if (gt_text_starts_with(*variable, name) && (*variable)[strlen(name)] == '=')
            return *variable + strlen(name) + 1;
    }
    return "*";
}

/* `words` with the sweep's values, and with '*' for any other variable. */
static gt_words expand(const gt_impact *impact, const gt_unit *unit, gt_words words)
{
    gt_words expanded = {0};
    if (!words.count)
        return expanded;
    gt_strings variables = gt_unit_variables(impact->arena, unit);
    GT_EACH(const gt_word, word, words)
        GT_PUSH(impact->arena, &expanded,
                (gt_word){gt_text_expand(impact->arena, word->text, value_or_any, &variables),
                          word->at});
    return expanded;
}

static bool is_listed(const gt_impact *impact, gt_words patterns, const gt_change *change)
{
    /* A list that only excludes starts from everything. */
    bool listed = false, only_excludes = patterns.count > 0;
    GT_EACH(const gt_word, pattern, patterns) {
        if (*pattern->text != '!') {
            only_excludes = false;
            listed = listed || gt_impact_covers(impact, *pattern, change);
        } else if (gt_glob_covers(impact->arena, (gt_word){pattern->text + 1, pattern->at},
                                  change->path)) {
            return false;
        }
    }
    return listed || only_excludes;
}

static void trace_patterns(gt_impact *impact, const gt_unit *unit, gt_words written,
                           const char *how)
{
    gt_words patterns = expand(impact, unit, written);
    GT_EACH(gt_change *const, change, impact->changes->files) {
        if (is_listed(impact, patterns, *change))
            gt_impact_depends(impact, *change, how);
    }
    GT_EACH(const gt_word, pattern, patterns) {
        if (*pattern->text != '!' && !gt_glob_is_pattern(pattern->text))
            gt_impact_file(impact, gt_glob_from_root(impact->arena, *pattern), how);
    }
}

static void trace_suite_data(gt_impact *impact, const gt_unit *unit)
{
    gt_words files = {0};
    GT_EACH(gt_kernel_variable *const, variable, unit->target->suite->variables) {
        if ((*variable)->fill.file.text)
            GT_PUSH(impact->arena, &files, (*variable)->fill.file);
        if ((*variable)->expect.file.text)
            GT_PUSH(impact->arena, &files, (*variable)->expect.file);
    }
    trace_patterns(impact, unit, files, "the suite reads it");
}

static void trace_libraries(gt_impact *impact, const gt_unit *unit)
{
    GT_EACH(const gt_word, library, unit->settings->libs) {
        const char *name = library->text + (gt_text_starts_with(library->text, "-l") ? 2 : 0);
        const char *prefix = gt_format(impact->arena, "lib%s.", name);
        gt_impact_file(impact, gt_glob_from_root(impact->arena, *library),
                       "it is linked with that");
        GT_EACH(gt_change *const, change, impact->changes->files) {
            if (gt_text_starts_with(gt_path_name((*change)->path), prefix))
                gt_impact_depends(impact, *change, "it may be linked with that");
        }
    }
}

static void trace_build(gt_impact *impact, const gt_compiled *compiled, const gt_unit *unit)
{
    const gt_settings *settings = unit->settings;
    const gt_compiled_unit *record = gt_compiled_find(impact->arena, compiled, unit);
    for (uint32_t i = 0; record && i < record->files.count; i++)
        gt_impact_depends(impact, gt_changes_find(impact->changes, record->files.items[i].path),
                          "it is compiled from that");

    GT_EACH(gt_change *const, change, impact->changes->files) {
        if ((*change)->kind == GT_DELETED &&
            is_listed(impact, expand(impact, unit, settings->sources), *change))
            gt_impact_depends(impact, *change, "it was among its sources");
    }
    /* The compiler knows nothing of what the program opens, which may be a file of any kind. */
    gt_impact_sources(impact, unit, record && gt_compiled_is_current(record));
    if (unit->target->suite)
        trace_suite_data(impact, unit);
    trace_libraries(impact, unit);
    gt_impact_command(impact, expand(impact, unit, settings->defines), true,
                      "its 'defines' name it");
    const gt_words options[] = {settings->flags, settings->cuda_flags, settings->libs};
    for (size_t i = 0; i < GT_COUNT(options); i++)
        gt_impact_command(impact, options[i], false, "its build options name it");
}

static void trace_fixtures(gt_impact *impact, gt_words names, gt_strings *seen)
{
    GT_EACH(const gt_word, name, names) {
        if (gt_strings_contain(*seen, name->text))
            continue;
        gt_strings_add(impact->arena, seen, name->text);
        const gt_fixture *fixture = gt_config_fixture(impact->project.config, name->text);
        const char *how = gt_format(impact->arena, "its fixture '%s' uses it", name->text);
        gt_impact_command(impact, fixture->setup.words, true, how);
        gt_impact_command(impact, fixture->teardown.words, true, how);
        gt_impact_command(impact, fixture->env, true, how);
        trace_fixtures(impact, fixture->needs, seen);
    }
}

static bool describes_build(const gt_change *change)
{
    static const char *const names[] = {"CMakeLists.txt", "*.cmake", "*akefile*", "*.mk",
                                        "setup.py"};
    bool found = false;
    for (size_t i = 0; i < GT_COUNT(names); i++)
        found |= gt_text_matches(names[i], gt_path_name(change->path));
    return found;
}

/* These are easy to leave out of `inputs`. */
static void trace_own_build(gt_impact *impact, const gt_unit *unit)
{
    gt_impact_command(impact, unit->settings->build.words, false, "its 'build' names it");
    GT_EACH(gt_change *const, change, impact->changes->files) {
        if (describes_build(*change))
            gt_impact_may_depend(impact, *change, "its build may read it");
    }
}

static void trace_unit(gt_impact *impact, const gt_compiled *compiled, const gt_unit *unit)
{
    const gt_settings *settings = unit->settings;
    bool has_inputs = settings->input_paths.count > 0;
    if (unit->inputs)
        trace_build(impact, compiled, unit);
    trace_patterns(impact, unit, settings->input_paths, "it is among its 'inputs'");
    if (!has_inputs && (!unit->inputs || settings->command.words.count)) {
        gt_impact_may_depend(impact, impact->changes->files.items[0],
                             "without 'inputs' any change can affect it");
        return;
    }
    if (gt_unit_has_own_build(unit))
        trace_own_build(impact, unit);
    gt_impact_command(impact, settings->command.words, false, "its command names it");
    gt_impact_command(impact, expand(impact, unit, settings->args), !has_inputs,
                      "its 'args' name it");
    gt_impact_command(impact, expand(impact, unit, settings->env), !has_inputs,
                      "its 'env' names it");
    GT_EACH(const gt_axis, axis, settings->sweep) {
        gt_word variable = {.text = gt_format(impact->arena, "${%s}", axis->name.text)};
        gt_impact_command(impact, expand(impact, unit, (gt_words){&variable, 1, 1}), !has_inputs,
                          "its sweep names it");
    }
    gt_strings seen = {0};
    trace_fixtures(impact, settings->fixtures, &seen);
}

/* A fixture's commands may read anything. So a change that nothing accounts for may be theirs. */
static const gt_change *first_unclaimed(const gt_impact *impact)
{
    GT_EACH(gt_change *const, change, impact->changes->files) {
        if (!(*change)->original && !gt_impact_is_prose(*change) &&
            !gt_map_get(&impact->claimed, (*change)->path))
            return *change;
    }
    return NULL;
}

const char **gt_affected_find(gt_arena *arena, gt_affected_project project, gt_units units,
                              const gt_changes *changes)
{
    const char **reasons = gt_arena_alloc(arena, units.count * sizeof *reasons);
    if (!changes->files.count)
        return reasons;
    gt_impact impact = {.arena = gt_arena_open(), .project = project};
    gt_changes followed = gt_changes_follow_links(impact.arena, project.root, changes);
    impact.changes = &followed;
    const gt_change *yaml = gt_impact_yaml(&impact);
    gt_compiled compiled = gt_compiled_load(impact.arena, project.build_dir);
    for (uint32_t i = 0; i < units.count; i++) {
        impact.why = NULL;
        gt_impact_depends(&impact, yaml, "the configuration is read from it");
        if (!yaml)
            trace_unit(&impact, &compiled, units.items[i]);
        reasons[i] = gt_arena_strdup(arena, impact.why);
    }
    const gt_change *unclaimed = first_unclaimed(&impact);
    for (uint32_t i = 0; i < units.count; i++) {
        if (reasons[i] || !units.items[i]->settings->fixtures.count)
            continue;
        impact.why = NULL;
        gt_impact_may_depend(&impact, unclaimed,
                             "its fixtures may read any file that no target accounts for");
        reasons[i] = gt_arena_strdup(arena, impact.why);
    }
    gt_arena_close(impact.arena);
    return reasons;
}
