#include "plan/units.h"

#include "base/map.h"
#include "base/text.h"
#include "config/blocks.h"
#include "config/config.h"
#include "config/glob.h"
#include "config/kernel/names.h"
#include "config/sweep.h"
#include "plan/ctest.h"
#include "platform/fs.h"

#include <string.h>

static const char *sweep_value(const void *context, const char *name)
{
    const gt_unit *unit = context;
    gt_sweep sweep = unit->target->suite ? unit->target->suite->sweep : unit->settings->sweep;
    for (size_t axis = 0; axis < sweep.count; axis++) {
        if (strcmp(sweep.items[axis].name.text, name) == 0)
            return gt_sweep_value(sweep, unit->combination, axis).text;
    }
    return NULL;
}

/* A value that came from a glob is a path from the root, so a word that starts with one is too. */
static bool starts_with_path(gt_arena *arena, const gt_unit *unit, const char *text)
{
    GT_EACH(const gt_axis, axis, unit->settings->sweep) {
        const char *name = axis->name.text;
        if (axis->is_glob && (gt_text_starts_with(text, gt_format(arena, "$%s", name)) ||
                              gt_text_starts_with(text, gt_format(arena, "${%s}", name))))
            return true;
    }
    return false;
}

static bool find_paths(gt_arena *arena, const gt_unit *unit, gt_words written, gt_glob_kind kind,
                       gt_words *paths, gt_error *err)
{
    gt_words words = {0};
    GT_EACH(const gt_word, word, written) {
        gt_word expanded = {gt_text_expand(arena, word->text, sweep_value, unit), word->at};
        if (starts_with_path(arena, unit, word->text))
            expanded.at.file = NULL;
        GT_PUSH(arena, &words, expanded);
    }
    return gt_glob_expand(arena, words, kind, kind == GT_GLOB_DIRS ? "folder" : "source file",
                          paths, err);
}

/* Headers may be listed, as in CMake, and are ignored. */
static bool find_sources(gt_arena *arena, const gt_unit *unit, gt_words *sources, gt_error *err)
{
    gt_words listed = {0};
    if (!find_paths(arena, unit, unit->settings->sources, GT_GLOB_FILES, &listed, err))
        return false;
    GT_EACH(const gt_word, file, listed) {
        if (strpbrk(file->text, "\r\n"))
            return GT_FAIL(err, file->at, "the name of a source holds a line break");
        /* A kernel suite's program includes these itself. */
        if (gt_text_equal(file->text, unit->inputs->suite_source) ||
            gt_text_equal(file->text, unit->inputs->reference_source))
            continue;
        if (gt_config_language(file->text) != GT_NOT_SOURCE)
            GT_PUSH(arena, sources, *file);
        else if (!gt_config_is_header(file->text))
            return GT_FAIL(err, file->at, "'%s' is not a C, C++ or CUDA source", file->text);
    }
    return sources->count || unit->target->suite ||
           GT_FAIL(err, unit->settings->sources.items[0].at, "'sources' leaves nothing to compile");
}

static bool find_included(gt_arena *arena, const gt_unit *unit, gt_word source, const char **path,
                          gt_error *err)
{
    gt_words found = {0};
    if (!find_paths(arena, unit, (gt_words){&source, 1, 1}, GT_GLOB_FILES, &found, err))
        return false;
    if (found.count != 1)
        return GT_FAIL(err, source.at, "'source' must name one file, not %u", found.count);
    *path = found.items[0].text;
    if (gt_config_language(*path) == GT_NOT_SOURCE && !gt_config_is_header(*path))
        return GT_FAIL(err, source.at, "'%s' is not a C, C++ or CUDA source", *path);
    return !strpbrk(*path, "\"\r\n") ||
           GT_FAIL(err, source.at, "C cannot include a file with a '\"' in its name");
}

/* One that a fixture may make, or whose name holds a variable, is looked for when a case runs. */
static bool check_data_file(gt_arena *arena, const gt_unit *unit, gt_word file, gt_error *err)
{
    return !file.text || unit->settings->fixtures.count || strchr(file.text, '$') ||
           gt_fs_is_file(gt_glob_from_root(arena, file)) ||
           GT_FAIL(err, file.at, "file '%s' does not exist", file.text);
}

static bool find_suite_inputs(gt_arena *arena, const gt_unit *unit, gt_inputs *inputs,
                              gt_error *err)
{
    const gt_kernel_suite *suite = unit->target->suite;
    gt_word reference = suite->reference.source;
    if (!find_included(arena, unit, suite->source, &inputs->suite_source, err) ||
        (reference.text && !find_included(arena, unit, reference, &inputs->reference_source, err)))
        return false;
    if (gt_text_equal(inputs->reference_source, inputs->suite_source))
        inputs->reference_source = NULL;
    GT_EACH(gt_kernel_variable *const, v, suite->variables) {
        if (!check_data_file(arena, unit, (*v)->fill.file, err) ||
            !check_data_file(arena, unit, (*v)->expect.file, err))
            return false;
    }
    return true;
}

static bool find_inputs(gt_arena *arena, gt_unit *unit, gt_error *err)
{
    const gt_kernel_suite *suite = unit->target->suite;
    if (!suite && !unit->settings->sources.count)
        return true;
    gt_inputs *inputs = gt_arena_alloc(arena, sizeof *inputs);
    unit->inputs = inputs;
    GT_EACH(const gt_word, define, unit->settings->defines) {
        const char *text = gt_text_expand(arena, define->text, sweep_value, unit);
        if (strpbrk(text, "\r\n"))
            return GT_FAIL(err, define->at, "the sweep puts a line break into this define");
        gt_strings_add(arena, &inputs->defines, text);
    }
    return (!suite || find_suite_inputs(arena, unit, inputs, err)) &&
           find_sources(arena, unit, &inputs->sources, err) &&
           find_paths(arena, unit, unit->settings->include_dirs, GT_GLOB_DIRS,
                      &inputs->include_dirs, err);
}

static bool holds_cuda_source(const gt_unit *unit)
{
    if (!unit->inputs)
        return false;
    GT_EACH(const gt_word, source, unit->inputs->sources) {
        if (gt_config_language(source->text) == GT_CUDA_CXX)
            return true;
    }
    return false;
}

typedef struct {
    gt_arena *arena;
    const gt_config *config;
    const char *os;
    gt_units *units;
    gt_error *err;
} expansion;

/* Whether the sources that all devices share hold a .cu file. Their errors are reported when
 * they are found for a device. */
static bool needs_cuda_compiler(const gt_target *target, const gt_settings *common)
{
    if (target->suite || !common->sources.count)
        return target->suite != NULL;
    gt_arena *scratch = gt_arena_open();
    gt_error ignored = {0};
    bool found = false;
    for (uint32_t i = 0; i < gt_sweep_size(common->sweep) && !found; i++) {
        gt_unit unit = {.target = target, .settings = common, .combination = i};
        find_inputs(scratch, &unit, &ignored);
        found = holds_cuda_source(&unit);
    }
    gt_error_clear(&ignored);
    gt_arena_close(scratch);
    return found;
}

/* The values that set one of a suite's programs apart; NULL if it has only the one. */
static const char *program_variant(gt_arena *arena, const gt_kernel_suite *suite,
                                   uint32_t combination)
{
    gt_strings values = {0};
    for (uint32_t axis = 0; axis < suite->sweep.count; axis++) {
        if (suite->uses[axis].binding == GT_PER_PROGRAM)
            gt_strings_add(arena, &values,
                           gt_format(arena, "%s=%s", suite->sweep.items[axis].name.text,
                                     gt_sweep_value(suite->sweep, combination, axis).text));
    }
    return values.count ? gt_strings_join(arena, values, ",") : NULL;
}

/* Refuses the keys that a build of the project's own would have to ignore. */
static bool check_own_build(const expansion *e, gt_unit *unit)
{
    const gt_settings *all = unit->settings;
    /* Those of `configs` are meant for the other targets. */
    const gt_settings *own =
        gt_merge_settings(e->arena, &(gt_config){0}, unit->target, unit->kind, e->os);
    const char *key = gt_unit_is_cmake(unit) ? "cmake" : "build";
    const struct {
        const char *name;
        gt_words words;
    } others[] = {{"sources", all->sources},
                  {"libs", own->libs},
                  {"packages", own->packages},
                  {"build", gt_unit_is_cmake(unit) ? all->build.words : (gt_words){0}}};
    for (size_t i = 0; i < GT_COUNT(others); i++) {
        if (others[i].words.count)
            return GT_FAIL(e->err, others[i].words.items[0].at,
                           "a target with '%s' cannot have '%s' too", key, others[i].name);
    }
    const char *source = gt_unit_is_cmake(unit) ? gt_cmake_source(e->arena, &all->cmake) : NULL;
    if (source && !gt_fs_is_file(gt_format(e->arena, "%s/CMakeLists.txt", source)))
        return GT_FAIL(e->err, all->cmake.source.text ? all->cmake.source.at : all->cmake.at,
                       "there is no CMakeLists.txt in '%s'", source);
    if (all->cmake.dir.text && (!all->cmake.programs.count || all->command.words.count))
        return GT_FAIL(e->err, all->cmake.dir.at,
                       "'dir' is only for 'programs' that run without a 'command'");
    return find_paths(e->arena, unit, all->include_dirs, GT_GLOB_DIRS, &unit->own_include_dirs,
                      e->err);
}

static size_t count_units(const gt_target *target, const gt_settings *settings)
{
    return target->suite ? target->suite->programs.count : gt_sweep_size(settings->sweep);
}

static gt_unit *make_unit(gt_arena *arena, const gt_target *target, const gt_settings *settings,
                          gt_device_kind kind, uint32_t index)
{
    const gt_kernel_suite *suite = target->suite;
    gt_unit *unit = gt_arena_alloc(arena, sizeof *unit);
    *unit = (gt_unit){.target = target, .settings = settings, .kind = kind};
    unit->combination = suite ? suite->programs.items[index] : index;
    if (suite)
        unit->variant = program_variant(arena, suite, unit->combination);
    else if (settings->sweep.count)
        unit->variant = gt_sweep_name(arena, settings->sweep, index);
    return unit;
}

static bool add_units(const expansion *e, const gt_target *target, const gt_settings *settings,
                      gt_device_kind kind)
{
    for (uint32_t i = 0; i < count_units(target, settings); i++) {
        gt_unit *unit = make_unit(e->arena, target, settings, kind, i);
        if (gt_unit_has_own_build(unit) ? !check_own_build(e, unit)
                                        : !find_inputs(e->arena, unit, e->err))
            return false;
        GT_PUSH(e->arena, e->units, unit);
    }
    return true;
}

static bool nothing_to_run(const expansion *e, const gt_target *target, const char *device)
{
    gt_error_set(e->err, target->name.at, "target '%s' has nothing to run%s%s", target->name.text,
                 device ? " on " : "", device ? device : "");
    return GT_HINT(e->err, "give it 'sources' to build, a 'cmake' project, or a 'command'");
}

static bool has_program(const gt_settings *settings)
{
    bool found =
        settings->sources.count || settings->command.words.count || settings->cmake.at.file;
    GT_EACH(const gt_settings_block, block, settings->blocks)
        found |= has_program(block->settings);
    return found;
}

static bool expand_target(const expansion *e, const gt_target *target)
{
    const gt_settings *common =
        gt_merge_settings(e->arena, e->config, target, GT_DEVICE_KINDS, e->os);
    unsigned devices = common->devices;
    if (target->suite && (devices & GT_DEVICE_BIT(GT_CPU))) {
        gt_error_set(e->err, target->name.at, "kernel suite '%s' cannot run on cpu",
                     target->name.text);
        return GT_HINT(e->err, "'sim' is the device that runs kernels on the CPU");
    }
    if (!devices)
        devices = GT_DEVICE_BIT(GT_SIM) | GT_DEVICE_BIT(GT_CUDA) |
                  (needs_cuda_compiler(target, common) ? 0 : GT_DEVICE_BIT(GT_CPU));

    uint32_t before = e->units->count;
    for (gt_device_kind kind = GT_CPU; kind < GT_DEVICE_KINDS; kind++) {
        if (!(devices & GT_DEVICE_BIT(kind)))
            continue;
        const gt_settings *settings = gt_merge_settings(e->arena, e->config, target, kind, e->os);
        bool runs = target->suite || settings->sources.count || settings->cmake.at.file;
        bool builds = runs || settings->build.words.count;
        runs |= settings->command.words.count > 0;
        if (builds && !runs) {
            gt_error_set(e->err, settings->build.words.items[0].at,
                         "'build' needs a 'command' that runs the tests");
            return GT_HINT(e->err, "such as: command: ./selftest");
        }
        if (!runs && common->devices && !has_program(&target->settings))
            break;
        if (!runs && common->devices)
            return nothing_to_run(e, target, gt_device_kind_names[kind]);
        if (runs && (builds || kind != GT_SIM || common->devices) &&
            !add_units(e, target, settings, kind))
            return false;
    }
    /* A target whose program is all in another OS's block is not for this machine. */
    return e->units->count > before || has_program(&target->settings) ||
           nothing_to_run(e, target, NULL);
}

bool gt_units_expand(gt_arena *arena, const gt_config *config, const char *os, gt_units *units,
                     gt_error *err)
{
    expansion e = {arena, config, os, units, err};
    GT_EACH(gt_target *const, target, config->targets) {
        if (!expand_target(&e, *target))
            return false;
    }
    return true;
}

static void outline_target(const expansion *e, const gt_target *target)
{
    unsigned devices =
        gt_merge_settings(e->arena, e->config, target, GT_DEVICE_KINDS, e->os)->devices;
    for (gt_device_kind kind = GT_CPU; kind < GT_DEVICE_KINDS; kind++) {
        bool is_default = kind != GT_HIDDEN && (kind != GT_CPU || !target->suite);
        if (devices ? !(devices & GT_DEVICE_BIT(kind)) : !is_default)
            continue;
        const gt_settings *settings = gt_merge_settings(e->arena, e->config, target, kind, e->os);
        bool runs = target->suite || settings->sources.count || settings->cmake.at.file ||
                    settings->command.words.count;
        for (uint32_t i = 0; runs && i < count_units(target, settings); i++)
            GT_PUSH(e->arena, e->units, make_unit(e->arena, target, settings, kind, i));
    }
}

gt_units gt_units_outline(gt_arena *arena, const gt_config *config)
{
    static const char *const systems[] = {"linux", "macos", "windows"};
    gt_units units = {0};
    for (size_t i = 0; i < GT_COUNT(systems); i++) {
        GT_EACH(gt_target *const, target, config->targets)
            outline_target(&(expansion){arena, config, systems[i], .units = &units}, *target);
    }
    return units;
}

bool gt_unit_is_cmake(const gt_unit *unit)
{
    return unit->settings->cmake.at.file != NULL;
}

bool gt_unit_has_own_build(const gt_unit *unit)
{
    return !unit->target->suite && (gt_unit_is_cmake(unit) || unit->settings->build.words.count);
}

uint64_t gt_words_hash(uint64_t hash, gt_words words)
{
    hash = gt_hash(hash, "\n");
    GT_EACH(const gt_word, word, words)
        hash = gt_hash(hash, word->text);
    return hash;
}

uint64_t gt_inputs_hash(uint64_t hash, const gt_inputs *inputs)
{
    hash = gt_words_hash(gt_words_hash(hash, inputs->sources), inputs->include_dirs);
    GT_EACH(const char *const, define, inputs->defines)
        hash = gt_hash(hash, *define);
    hash = gt_hash(hash, inputs->suite_source ? inputs->suite_source : "");
    return gt_hash(hash, inputs->reference_source ? inputs->reference_source : "");
}

bool gt_unit_is_built(const gt_unit *unit)
{
    return unit->inputs || gt_unit_has_own_build(unit);
}

static bool is_split(const gt_unit *unit)
{
    return gt_unit_is_cmake(unit) && !unit->is_part && !unit->settings->command.words.count;
}

bool gt_unit_has_labels(const gt_unit *unit)
{
    return is_split(unit) && !unit->settings->cmake.programs.count;
}

const char *gt_unit_framework(const gt_unit *unit)
{
    if (unit->test && gt_ctest_is_one_case(unit->test))
        return "exit";
    if (unit->target->suite)
        return "kernel";
    return unit->settings->framework ? unit->settings->framework : "exit";
}

const char *gt_unit_name(const gt_unit *unit)
{
    return unit->variant ? unit->variant : unit->target->name.text;
}

const char *gt_unit_case_name(gt_arena *arena, const gt_unit *unit, const char *name)
{
    /* The name of a kernel case holds all its values already. */
    return unit->variant && !unit->target->suite ? gt_format(arena, "%s/%s", unit->variant, name)
                                                 : gt_arena_strdup(arena, name);
}

gt_strings gt_unit_known_cases(gt_arena *arena, const gt_unit *unit)
{
    gt_strings names = {0};
    const gt_kernel_suite *suite = unit->target->suite;
    if (suite && suite->sweep.count) {
        GT_EACH(const uint32_t, combination, suite->cases) {
            if (gt_kernel_project(suite, *combination, GT_PER_PROGRAM) == unit->combination)
                gt_strings_add(arena, &names, gt_sweep_name(arena, suite->sweep, *combination));
        }
    } else if (suite || (strcmp(gt_unit_framework(unit), "exit") == 0 && !is_split(unit))) {
        gt_strings_add(arena, &names, gt_unit_name(unit));
    }
    return names;
}

gt_strings gt_unit_variables(gt_arena *arena, const gt_unit *unit)
{
    gt_strings variables = {0};
    GT_EACH(const gt_axis, axis, unit->settings->sweep) {
        const char *name = axis->name.text;
        gt_strings_add(arena, &variables, gt_format(arena, "%s=%s", name, sweep_value(unit, name)));
    }
    return variables;
}

static bool is_for_device(const gt_case_rule *rule, const gt_unit *unit)
{
    return !rule->devices || (rule->devices & GT_DEVICE_BIT(unit->kind));
}

bool gt_rule_covers(const gt_case_rule *rule, const gt_unit *unit, const char *name)
{
    return is_for_device(rule, unit) && gt_text_matches(rule->match.text, name);
}

const gt_case_rule *gt_unit_rule(const gt_unit *unit, const char *name)
{
    for (uint32_t i = unit->settings->cases.count; i-- > 0;) {
        if (gt_rule_covers(unit->settings->cases.items[i], unit, name))
            return unit->settings->cases.items[i];
    }
    return NULL;
}

bool gt_unit_is_all_skipped(gt_arena *arena, const gt_unit *unit)
{
    gt_strings names =
        unit->settings->cases.count ? gt_unit_known_cases(arena, unit) : (gt_strings){0};
    GT_EACH(const char *, name, names) {
        const gt_case_rule *rule = gt_unit_rule(unit, *name);
        if (!rule || !rule->skip.text)
            return false;
    }
    for (uint32_t i = unit->settings->cases.count; !names.count && i-- > 0;) {
        const gt_case_rule *rule = unit->settings->cases.items[i];
        if (is_for_device(rule, unit) && (!rule->skip.text || strcmp(rule->match.text, "*") == 0))
            return rule->skip.text != NULL;
    }
    return names.count > 0;
}
