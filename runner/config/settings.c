/* Reads the keys of a target and its blocks. */
#include "base/map.h"
#include "base/text.h"
#include "base/units.h"
#include "config/glob.h"
#include "config/pattern.h"
#include "config/sections.h"
#include "config/setting.h"
#include "config/sweep.h"

#include <inttypes.h>
#include <string.h>

static bool read_framework(gt_reader *reader, const gt_node *node, void *field)
{
    static const char *const names[] = {"exit",   "check",  "tap",   "gtest",
                                        "catch2", "pytest", "junit", NULL};
    int index;
    if (!gt_read_choice(reader, node, names, &index))
        return false;
    *(const char **)field = names[index];
    return true;
}

static bool read_engine(gt_reader *reader, const gt_node *node, void *field)
{
    static const char *const names[] = {"auto", "ptx", "source", NULL};
    int index;
    if (!gt_read_choice(reader, node, names, &index))
        return false;
    *(const char **)field = names[index];
    return true;
}

static bool add_gpu_use(gt_reader *reader, const gt_node *node, void *field)
{
    static const char *const names[] = {"any", "required", "own", "none", NULL};
    int index;
    if (!gt_read_choice(reader, node, names, &index))
        return false;
    unsigned use = *(unsigned *)field |= 1U << index;
    if (use != 1U << index && use != (GT_USE_REQUIRED | GT_USE_OWN))
        return GT_FAIL(reader->err, node->at,
                       "in 'gpu_use', only 'required' and 'own' go together");
    return true;
}

static bool read_gpu_use(gt_reader *reader, const gt_node *node, void *field)
{
    if (!gt_read_items(reader, node, add_gpu_use, field))
        return false;
    if (!*(unsigned *)field) /* an empty list */
        *(unsigned *)field = GT_USE_ANY;
    return true;
}

static bool add_define(gt_reader *reader, gt_word name, const gt_node *node, void *field)
{
    if (!node->text)
        return gt_read_refuse(reader, node, "text");
    if (node->kind == GT_NODE_TEXT)
        name.text = gt_format(reader->arena, "%s=%s", name.text, node->text);
    GT_PUSH(reader->arena, (gt_words *)field, name);
    return true;
}

/* A build command is one line of a Ninja file. */
static bool read_build_words(gt_reader *reader, const gt_node *node, void *field)
{
    const char *key = reader->key;
    bool by_name = node->kind == GT_NODE_MAP && strcmp(key, "defines") == 0;
    if (!(by_name ? gt_read_entries(reader, node, add_define, field)
                  : gt_read_words(reader, node, field)))
        return false;
    GT_EACH(const gt_word, word, *(gt_words *)field) {
        if (!*word->text || strpbrk(word->text, "\r\n"))
            return GT_FAIL(reader->err, word->at, "a value in '%s' must be one line of text", key);
    }
    return true;
}

static bool read_one_arch(gt_reader *reader, const gt_node *node, void *field)
{
    gt_maybe *arch = field;
    char variant;
    arch->given = node->text && gt_parse_arch(node->text, &arch->value, &variant);
    return arch->given || gt_read_refuse(reader, node, "an architecture such as sm_80");
}

/* Keeps "90a" for sm_90a, and "compute_90" for PTX alone. */
static bool add_arch(gt_reader *reader, const gt_node *node, void *field)
{
    int number;
    char variant[2] = "";
    if (!node->text || !gt_parse_arch(node->text, &number, variant))
        return gt_read_refuse(reader, node, "architectures such as sm_80");
    bool only_ptx = *node->text == 'c' || *node->text == 'C';
    const char *name =
        gt_format(reader->arena, "%s%d%s", only_ptx ? "compute_" : "", number, variant);
    GT_PUSH(reader->arena, (gt_words *)field, (gt_word){name, node->at});
    return true;
}

static bool read_archs(gt_reader *reader, const gt_node *node, void *field)
{
    return gt_read_items(reader, node, add_arch, field);
}

static bool keep_integer(gt_reader *reader, const gt_node *node, int64_t value, gt_word *word)
{
    *word = (gt_word){gt_format(reader->arena, "%" PRId64, value), node->at};
    return true;
}

static bool read_memory(gt_reader *reader, const gt_node *node, void *field)
{
    int64_t bytes;
    if (!node->text || !gt_parse_size(node->text, &bytes))
        return gt_read_refuse(reader, node, "a size such as 64MB");
    return keep_integer(reader, node, bytes, field);
}

static bool read_budget(gt_reader *reader, const gt_node *node, void *field)
{
    double work;
    if (!node->text || !gt_parse_number(node->text, &work) || work < 0 || work > 1e18 ||
        (work > 0 && work < 1))
        return gt_read_refuse(reader, node, "a count of work such as 1e9, or 0 for no limit");
    return keep_integer(reader, node, (int64_t)work, field);
}

static bool read_patterns(gt_reader *reader, const gt_node *node, void *field)
{
    if (!gt_read_words(reader, node, field))
        return false;
    GT_EACH(const gt_word, word, *(gt_words *)field) {
        gt_pattern *pattern = gt_pattern_open(*word, reader->err);
        if (!pattern)
            return false;
        gt_pattern_close(pattern);
    }
    return true;
}

static bool read_output(gt_reader *reader, const gt_node *node, void *field)
{
    static const gt_key keys[] = {
        {"pass", read_patterns, offsetof(gt_output_rule, pass)},
        {"fail", read_patterns, offsetof(gt_output_rule, fail)},
        {0},
    };
    gt_output_rule *rule = gt_arena_alloc(reader->arena, sizeof *rule);
    *(const gt_output_rule **)field = rule;
    return gt_read_keys(reader, node, keys, rule);
}

/* A reason, or `true` for none. `false` turns the rule off, which is likely a mistake. */
static bool read_reason(gt_reader *reader, const gt_node *node, void *field)
{
    if (node->text && gt_text_equal_nocase(node->text, "false"))
        return gt_read_refuse(reader, node, "a reason");
    return gt_read_word(reader, node, field);
}

/* Which causes exist depends on the project's rules, so gt_rules_check_causes judges the names. */
static bool read_causes(gt_reader *reader, const gt_node *node, void *field)
{
    const gt_words *causes = field;
    return gt_read_words(reader, node, field) &&
           (causes->count || gt_read_refuse(reader, node, "a cause, or a list of causes"));
}

static bool add_case_rule(gt_reader *reader, const gt_node *node, void *field)
{
    static const gt_key keys[] = {
        {"match", gt_read_word, offsetof(gt_case_rule, match)},
        {"devices", gt_read_devices, offsetof(gt_case_rule, devices)},
        {"xfail", read_reason, offsetof(gt_case_rule, xfail)},
        {"cause", read_causes, offsetof(gt_case_rule, causes)},
        {"skip", read_reason, offsetof(gt_case_rule, skip)},
        {0},
    };
    gt_case_rule *rule = gt_arena_alloc(reader->arena, sizeof *rule);
    if (!gt_read_keys(reader, node, keys, rule))
        return false;
    if (!rule->match.text || !rule->xfail.text == !rule->skip.text)
        return GT_FAIL(reader->err, node->at,
                       "a rule in 'cases' needs 'match', and either 'xfail' or 'skip'");
    if (rule->causes.count && !rule->xfail.text)
        return GT_FAIL(reader->err, rule->causes.items[0].at, "'cause' goes only with 'xfail'");
    GT_PUSH(reader->arena, (gt_case_rules *)field, rule);
    return true;
}

static bool read_case_rules(gt_reader *reader, const gt_node *node, void *field)
{
    return gt_read_items(reader, node, add_case_rule, field);
}

/* Only a '*' makes a value a glob: other wildcards are too common in plain values. */
static bool expand_values(gt_reader *reader, gt_words written, gt_axis *axis)
{
    gt_words *values = &axis->values;
    gt_words patterns = {0};
    GT_EACH(const gt_word, word, written) {
        if (*word->text == '!' || strchr(word->text, '*'))
            GT_PUSH(reader->arena, &patterns, *word);
        else
            GT_PUSH(reader->arena, values, *word);
    }
    axis->is_glob = patterns.count == written.count;
    return gt_glob_expand(reader->arena, patterns, GT_GLOB_ANY, "file", values, reader->err);
}

static bool check_distinct(gt_reader *reader, const gt_axis *axis)
{
    gt_arena *scratch = gt_arena_open();
    gt_map seen = {0};
    const gt_word *repeated = NULL;
    GT_EACH(const gt_word, value, axis->values) {
        if (!repeated && gt_map_get(&seen, value->text))
            repeated = value;
        gt_map_put(scratch, &seen, value->text, value);
    }
    gt_arena_close(scratch);
    return !repeated || GT_FAIL(reader->err, repeated->at, "'%s' has the value '%s' twice",
                                axis->name.text, repeated->text);
}

static bool add_axis(gt_reader *reader, gt_word name, const gt_node *node, void *field)
{
    enum { MAX_AXES = 32 };
    gt_sweep *sweep = field;
    gt_axis axis = {.name = name};
    gt_words written = {0};
    if (!gt_text_is_identifier(name.text))
        return GT_FAIL(reader->err, name.at, "'%s' cannot name a sweep variable", name.text);
    if (sweep->count == MAX_AXES)
        return GT_FAIL(reader->err, name.at, "the limit is %d variables in a sweep", MAX_AXES);
    if (!gt_read_words(reader, node, &written) || !expand_values(reader, written, &axis))
        return false;
    if (!axis.values.count)
        return GT_FAIL(reader->err, name.at, "'%s' has no values to sweep over", name.text);
    GT_PUSH(reader->arena, sweep, axis);
    return check_distinct(reader, &axis);
}

bool gt_read_sweep(gt_reader *reader, const gt_node *node, void *field)
{
    if (!gt_read_entries(reader, node, add_axis, field))
        return false;
    reader->cases += gt_sweep_size(*(gt_sweep *)field) - 1;
    return reader->cases <= GT_MAX_CASES ||
           GT_FAIL(reader->err, node->at, "this sweep takes the project past the limit of %d cases",
                   GT_MAX_CASES);
}

#define SETTING(name, read, merge) GT_SETTING(gt_settings, #name, name, read, merge)

static const gt_setting common_keys[] = {
    SETTING(sources, read_build_words, GT_APPENDS),
    SETTING(include_dirs, read_build_words, GT_APPENDS),
    SETTING(defines, read_build_words, GT_APPENDS),
    SETTING(flags, read_build_words, GT_APPENDS),
    SETTING(cuda_flags, read_build_words, GT_APPENDS),
    SETTING(libs, read_build_words, GT_APPENDS),
    SETTING(packages, read_build_words, GT_APPENDS),
    SETTING(arch, read_archs, GT_APPENDS),
    SETTING(tags, gt_read_words, GT_APPENDS),
    SETTING(needs, gt_read_words, GT_APPENDS),
    SETTING(fixtures, gt_read_words, GT_APPENDS),
    SETTING(hide, gt_read_words, GT_APPENDS),
    SETTING(env, gt_read_env, GT_APPENDS),
    SETTING(timeout, gt_read_duration, GT_REPLACES),
    SETTING(retries, gt_read_count, GT_REPLACES),
    SETTING(gpus, gt_read_count, GT_REPLACES),
    SETTING(min_arch, read_one_arch, GT_REPLACES),
    SETTING(share_gpu, gt_read_flag, GT_REPLACES),
    SETTING(build_needs_gpu, gt_read_flag, GT_REPLACES),
    SETTING(cases, read_case_rules, GT_APPENDS_RULES),
    SETTING(gpu_use, read_gpu_use, GT_REPLACES),
    GT_SETTING(gt_settings, "inputs", input_paths, gt_read_words, GT_APPENDS),
    {.size = 0},
};

static const gt_setting program_keys[] = {
    SETTING(framework, read_framework, GT_REPLACES), SETTING(command, gt_read_command, GT_REPLACES),
    SETTING(args, gt_read_words, GT_REPLACES),       SETTING(output, read_output, GT_REPLACES),
    SETTING(sweep, gt_read_sweep, GT_REPLACES),      SETTING(cmake, gt_read_cmake, GT_MERGES_CMAKE),
    SETTING(build, gt_read_command, GT_REPLACES),    {.size = 0},
};

static const gt_setting sim_keys[] = {
    GT_SETTING(gt_settings, "arch", sim_arch, read_one_arch, GT_REPLACES),
    GT_SETTING(gt_settings, "engine", sim_engine, read_engine, GT_REPLACES),
    GT_SETTING(gt_settings, "memory", sim_memory, read_memory, GT_REPLACES),
    GT_SETTING(gt_settings, "budget", sim_budget, read_budget, GT_REPLACES),
    GT_SETTING(gt_settings, "checks", sim_checks, gt_read_sim_checks, GT_APPENDS),
    GT_SETTING(gt_settings, "accept", sim_accept, gt_read_sim_accept, GT_APPENDS),
    {.size = 0},
};

static const gt_setting suite_level_keys[] = {
    SETTING(tolerance, gt_read_tolerance, GT_REPLACES),
    {.size = 0},
};

static const gt_setting device_list_keys[] = {
    SETTING(devices, gt_read_devices, GT_REPLACES),
    {.size = 0},
};

const gt_setting *const gt_setting_tables[] = {common_keys,      program_keys,     sim_keys,
                                               suite_level_keys, device_list_keys, NULL};

/* Where in a target the reader is, which decides the keys that it takes. */
typedef struct {
    gt_settings *settings;
    bool in_suite, in_device, in_sim, in_os;
} level;

static bool read_level(gt_reader *reader, const gt_node *node, level *at, const gt_key_table *own);

static bool read_block(gt_reader *reader, const gt_node *node, level *parent, bool is_os)
{
    level inner = *parent;
    inner.settings = gt_arena_alloc(reader->arena, sizeof *inner.settings);
    inner.in_os |= is_os;
    inner.in_device |= !is_os;
    inner.in_sim |= strcmp(reader->key, "sim") == 0;
    GT_PUSH(reader->arena, &parent->settings->blocks,
            (gt_settings_block){reader->key, inner.settings});
    return read_level(reader, node, &inner, NULL);
}

static bool read_device_block(gt_reader *reader, const gt_node *node, void *parent)
{
    return read_block(reader, node, parent, false);
}

static bool read_os_block(gt_reader *reader, const gt_node *node, void *parent)
{
    return read_block(reader, node, parent, true);
}

static const gt_key device_block_keys[] = {
    {"cpu", read_device_block, 0},
    {"cuda", read_device_block, 0},
    {"sim", read_device_block, 0},
    {"hidden", read_device_block, 0},
    {0},
};

static const gt_key os_block_keys[] = {
    {"linux", read_os_block, 0}, {"macos", read_os_block, 0}, {"windows", read_os_block, 0}, {0}};

static bool read_level(gt_reader *reader, const gt_node *node, level *at, const gt_key_table *own)
{
    gt_key_table tables[8] = {0}, *next = tables;
    if (own)
        *next++ = *own;
    if (at->in_sim)
        *next++ = gt_settings_table(sim_keys, at->settings);
    *next++ = gt_settings_table(common_keys, at->settings);
    *next++ = gt_settings_table(at->in_suite ? suite_level_keys : program_keys, at->settings);
    if (!at->in_device) {
        *next++ = gt_settings_table(device_list_keys, at->settings);
        *next++ = (gt_key_table){device_block_keys, .object = at};
    }
    if (!at->in_os)
        *next = (gt_key_table){os_block_keys, .object = at};
    return gt_read_tables(reader, node, tables);
}

bool gt_read_settings(gt_reader *reader, const gt_node *node, gt_settings *settings,
                      const gt_key_table *suite_keys)
{
    level top = {.settings = settings, .in_suite = suite_keys != NULL};
    return read_level(reader, node, &top, suite_keys);
}

bool gt_read_configs(gt_reader *reader, const gt_node *node, void *field)
{
    level top = {.settings = field};
    return gt_read_tables(reader, node,
                          (gt_key_table[]){{device_block_keys, .object = &top},
                                           {os_block_keys, .object = &top},
                                           {0}});
}
