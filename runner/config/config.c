/* Reads the top level of gputest.yaml, and follows `include`. */
#include "config/config.h"

#include "base/map.h"
#include "base/path.h"
#include "base/text.h"
#include "base/units.h"
#include "config/glob.h"
#include "config/sections.h"
#include "platform/fs.h"

#include <string.h>

typedef struct {
    gt_reader reader;
    gt_config *config;
    gt_arena *scratch;
    gt_map targets;       /* by name */
    gt_map loaded;        /* the real paths of all files read */
    gt_strings including; /* the real paths of the files being read, outermost first */
    gt_strings chain;     /* the same as the user knows them */
    bool has_checks;
} loader;

static bool read_version(gt_reader *reader, const gt_node *node, void *field)
{
    (void)field;
    double version;
    if (!node->text || !gt_parse_number(node->text, &version))
        return gt_read_refuse(reader, node, "the format's number, 1");
    return version == 1 || GT_FAIL(reader->err, node->at,
                                   "this gputest reads version 1, not version %s", node->text);
}

static gt_target *add_target(loader *load, gt_word name, const char *kind)
{
    gt_reader *reader = &load->reader;
    const gt_target *first = gt_map_get(&load->targets, name.text);
    if (first)
        gt_read_defined_twice(reader, name, first->name);
    else if (strcmp(name.text, "checks") == 0)
        gt_error_set(reader->err, name.at, "the name 'checks' is taken by the compiler checks");
    else if (!*name.text || strlen(name.text) > 200 || strpbrk(name.text, "\r\n"))
        gt_error_set(reader->err, name.at, "a %s's name is one line of 1 to 200 bytes", kind);
    else if (++reader->cases > GT_MAX_CASES)
        gt_error_set(reader->err, name.at, "the project exceeds the limit of %d cases",
                     GT_MAX_CASES);
    if (reader->err->message)
        return NULL;

    gt_target *target = gt_arena_alloc(reader->arena, sizeof *target);
    target->name = name;
    gt_map_put(load->scratch, &load->targets, name.text, target);
    GT_PUSH(reader->arena, &load->config->targets, target);
    gt_read_enter(reader, kind, name.text);
    return target;
}

static bool read_target(gt_reader *reader, gt_word name, const gt_node *node, void *load)
{
    gt_target *target = add_target(load, name, "target");
    return target && gt_read_settings(reader, node, &target->settings, NULL);
}

static bool read_suite(gt_reader *reader, gt_word name, const gt_node *node, void *load)
{
    gt_target *target = add_target(load, name, "kernel suite");
    return target && gt_read_kernel_suite(reader, node, target);
}

static bool read_section(gt_reader *reader, const gt_node *node, gt_entry_reader *read,
                         void *context)
{
    bool ok = gt_read_entries(reader, node, read, context);
    gt_read_enter(reader, NULL, NULL);
    return ok;
}

static bool read_targets(gt_reader *reader, const gt_node *node, void *load)
{
    return read_section(reader, node, read_target, load);
}

static bool read_suites(gt_reader *reader, const gt_node *node, void *load)
{
    return read_section(reader, node, read_suite, load);
}

static bool read_fixtures(gt_reader *reader, const gt_node *node, void *config)
{
    return read_section(reader, node, gt_read_fixture, config);
}

static bool read_checks(gt_reader *reader, const gt_node *node, void *field)
{
    loader *load = field;
    load->has_checks = true;
    return read_section(reader, node, gt_read_check, load->config);
}

static bool read_percentage(gt_reader *reader, const gt_node *node, double *value)
{
    const char *text = node->text ? node->text : "";
    text = gt_arena_strndup(reader->arena, text, strlen(text) - gt_text_ends_with(text, "%"));
    return (gt_parse_number(text, value) && *value >= 0 && *value <= 100) ||
           gt_read_refuse(reader, node, "a percentage from 0 to 100");
}

static bool read_minimum(gt_reader *reader, const gt_node *node, void *field)
{
    gt_coverage_rule *rule = field;
    return rule->has_min = read_percentage(reader, node, &rule->min);
}

static bool read_changed_minimum(gt_reader *reader, const gt_node *node, void *field)
{
    gt_coverage_rule *rule = field;
    return rule->has_changed_min = read_percentage(reader, node, &rule->changed_min);
}

static bool read_hook(gt_reader *reader, const gt_node *node, void *field)
{
    static const gt_key keys[] = {
        {"devices", gt_read_devices, offsetof(gt_hook_rule, devices)},
        {"tags", gt_read_words, offsetof(gt_hook_rule, tags)},
        {0},
    };
    gt_hook_rule *rule = field;
    if (rule->at.file)
        return gt_read_defined_twice(reader, (gt_word){"hook", node->at},
                                     (gt_word){"hook", rule->at});
    rule->at = node->at;
    return gt_read_keys(reader, node, keys, rule);
}

static bool read_coverage(gt_reader *reader, const gt_node *node, void *field)
{
    static const gt_key keys[] = {
        {"min", read_minimum, 0},
        {"changed_min", read_changed_minimum, 0},
        {"exclude", gt_read_words, offsetof(gt_coverage_rule, exclude)},
        {0},
    };
    gt_coverage_rule *rule = field;
    if (rule->at.file)
        return gt_read_defined_twice(reader, (gt_word){"coverage", node->at},
                                     (gt_word){"coverage", rule->at});
    rule->at = node->at;
    return gt_read_keys(reader, node, keys, rule);
}

static bool read_document(loader *load, const gt_node *document, gt_words *includes)
{
    static const gt_key loader_keys[] = {
        {"version", read_version, 0},
        {"checks", read_checks, 0},
        {"targets", read_targets, 0},
        {"kernels", read_suites, 0},
        {0},
    };
    static const gt_key config_keys[] = {
        {"configs", gt_read_configs, offsetof(gt_config, configs)},
        {"fixtures", read_fixtures, 0},
        {"require", gt_read_devices, offsetof(gt_config, required)},
        {"hook", read_hook, offsetof(gt_config, hook)},
        {"slurm", gt_read_slurm, offsetof(gt_config, slurm)},
        {"coverage", read_coverage, offsetof(gt_config, coverage)},
        {0},
    };
    static const gt_key include_keys[] = {{"include", gt_read_words, 0}, {0}};

    if (document->kind == GT_NODE_TEXT || document->kind == GT_NODE_LIST)
        return GT_FAIL(load->reader.err, document->at,
                       "the file must be a mapping with keys such as 'targets'");
    /* Reports a newer version first, before its new keys can be reported as unknown. */
    load->reader.key = "version";
    GT_EACH_ENTRY(entry, document) {
        if (strcmp(entry[0]->text, "version") == 0 && entry[1]->kind != GT_NODE_EMPTY &&
            !read_version(&load->reader, entry[1], NULL))
            return false;
    }
    const gt_key_table tables[] = {{loader_keys, .object = load},
                                   {config_keys, .object = load->config},
                                   {include_keys, .object = includes},
                                   {0}};
    return gt_read_tables(&load->reader, document, tables);
}

static bool read_file(loader *load, gt_word file, gt_words *includes)
{
    gt_error *err = load->reader.err;
    gt_arena *nodes = gt_arena_open();
    gt_buffer bytes = {0};
    const gt_node *document = NULL;
    if (gt_fs_read(file.text, GT_YAML_MAX_BYTES, &bytes, err))
        document = gt_yaml_parse(nodes, file.text, gt_buffer_text(&bytes), bytes.length, err);
    else
        gt_error_set(err, file.at, "%s", err->message);
    gt_buffer_close(&bytes);
    bool ok = document && read_document(load, document, includes);
    gt_arena_close(nodes);
    return ok;
}

static bool load_file(loader *load, gt_word file, const char *real_path);

/* A glob may match the file that contains it; only a file named explicitly makes a cycle. */
static bool is_named_outright(gt_arena *arena, gt_words includes, const char *path)
{
    GT_EACH(const gt_word, word, includes) {
        if (strcmp(gt_glob_from_root(arena, *word), path) == 0)
            return true;
    }
    return false;
}

static bool load_includes(loader *load, gt_words includes)
{
    gt_reader *reader = &load->reader;
    gt_words files = {0};
    if (!gt_glob_expand(reader->arena, includes, GT_GLOB_FILES, "file", &files, reader->err))
        return false;
    GT_EACH(const gt_word, file, files) {
        const char *real_path = gt_fs_real_path(load->scratch, file->text);
        if (!real_path)
            return gt_fs_fail(reader->err, "read", file->text);
        if (gt_strings_contain(load->including, real_path) &&
            is_named_outright(load->scratch, includes, file->text))
            return GT_FAIL(reader->err, file->at, "files include each other in a cycle: %s -> %s",
                           gt_strings_join(load->scratch, load->chain, " -> "), file->text);
        if (!gt_map_get(&load->loaded, real_path) && !load_file(load, *file, real_path))
            return false;
    }
    return true;
}

static bool load_file(loader *load, gt_word file, const char *real_path)
{
    if (load->chain.count == GT_YAML_MAX_DEPTH)
        return GT_FAIL(load->reader.err, file.at, "includes nest past the limit of %d levels",
                       GT_YAML_MAX_DEPTH);
    gt_map_put(load->scratch, &load->loaded, real_path, real_path);
    gt_strings_add(load->scratch, &load->including, real_path);
    gt_strings_add(load->scratch, &load->chain, file.text);
    gt_strings_add(load->reader.arena, &load->config->files, file.text);
    gt_words includes = {0};
    bool ok = read_file(load, file, &includes) && load_includes(load, includes);
    load->including.count--;
    load->chain.count--;
    return ok;
}

void gt_config_default_checks(gt_arena *arena, gt_config *config)
{
    gt_config_default_check(arena, config, "nvcc");
    gt_config_default_check(arena, config, "cl");
    gt_config_default_check(arena, config, "gcc");
}

static bool load_project(loader *load, const char *file)
{
    gt_reader *reader = &load->reader;
    const gt_word top = {file, {file, 1, 1}};
    const char *real_path = gt_fs_real_path(load->scratch, file);
    if (!load_file(load, top, real_path ? real_path : file))
        return false;
    if (!load->config->targets.count) {
        gt_error_set(reader->err, top.at, "there is no target or kernel suite to run");
        return GT_HINT(reader->err, "the smallest file is: targets: {demo: {sources: demo.cu}}");
    }
    if (!load->has_checks)
        gt_config_default_checks(reader->arena, load->config);
    return gt_config_link(reader, load->config);
}

const gt_config *gt_config_load(gt_arena *arena, const char *file, gt_error *err)
{
    loader load = {
        .reader = {.arena = arena, .err = err},
        .config = gt_arena_alloc(arena, sizeof *load.config),
        .scratch = gt_arena_open(),
    };
    gt_error_clear(err);
    bool ok = load_project(&load, gt_arena_strdup(arena, file));
    gt_arena_close(load.scratch);
    return ok ? load.config : NULL;
}

const char *gt_config_find(gt_arena *arena, const char *dir, gt_error *err)
{
    for (const char *at = dir, *below = ""; strcmp(at, below) != 0;
         below = at, at = gt_path_dir(arena, at)) {
        const char *path = gt_path_join(arena, at, "gputest.yaml");
        if (gt_fs_stat(path).kind != GT_FS_MISSING)
            return path;
    }
    gt_error_set(err, GT_NOWHERE, "there is no gputest.yaml in '%s' or above it", dir);
    if (gt_fs_is_file(gt_path_join(arena, dir, "gputest.yml")))
        gt_error_set_hint(err, "rename gputest.yml to gputest.yaml");
    else
        gt_error_set_hint(err, "name one with --config, or run a source: gputest run FILE.cu");
    return NULL;
}
