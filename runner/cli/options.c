#include "cli/options.h"

#include "base/text.h"
#include "base/units.h"
#include "config/config.h"
#include "platform/fs.h"

#include <ctype.h>
#include <stddef.h>
#include <string.h>

typedef struct {
    gt_arena *arena;
    const char *flag, *value;
    gt_error *err;
} given;

static bool refuse(const given *g, const char *expected)
{
    return GT_FAIL(g->err, GT_NOWHERE, "%s takes %s, not '%s'", g->flag, expected, g->value);
}

static bool set_switch(const given *g, void *field)
{
    (void)g;
    return *(bool *)field = true;
}

static bool set_text(const given *g, void *field)
{
    *(const char **)field = g->value;
    return *g->value || refuse(g, "a path");
}

static bool set_revision(const given *g, void *field)
{
    if (*(const char **)field)
        return GT_FAIL(g->err, GT_NOWHERE, "%s takes one commit at a time", g->flag);
    *(const char **)field = g->value;
    return (*g->value && *g->value != '-') || refuse(g, "a branch, tag or commit");
}

static bool add_text(const given *g, void *field)
{
    gt_strings_add(g->arena, field, g->value);
    return true;
}

static bool add_line(const given *g, void *field)
{
    return *g->value && !strpbrk(g->value, "\r\n") ? add_text(g, field)
                                                   : refuse(g, "one line of text");
}

static bool add_tags(const given *g, void *field)
{
    gt_strings tags = gt_strings_split(g->arena, g->value, ",");
    gt_strings_add_all(g->arena, field, tags);
    return tags.count || refuse(g, "a tag");
}

static bool add_devices(const given *g, void *field)
{
    char *lower = gt_arena_strdup(g->arena, g->value);
    for (char *c = lower; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    gt_strings names = gt_strings_split(g->arena, lower, ", ");
    bool ok = names.count > 0;
    GT_EACH(const char *, name, names) {
        gt_device_kind kind;
        int gpu = -1;
        ok = ok && gt_selection_parse_device(*name, &kind, &gpu);
        gt_strings_add_new(g->arena, field, gpu < 0 ? *name : gt_format(g->arena, "cuda:%d", gpu));
    }
    return ok || refuse(g, "a list of cpu, sim, cuda, cuda:N and hidden");
}

static bool set_count(const given *g, gt_maybe *count, int least, const char *expected)
{
    int64_t value;
    if (!gt_parse_integer(g->value, &value) || value < least || value > 1000)
        return refuse(g, expected);
    *count = (gt_maybe){(int)value, true};
    return true;
}

static bool set_positive(const given *g, void *field)
{
    return set_count(g, field, 1, "a number from 1 to 1000");
}

static bool set_retries(const given *g, void *field)
{
    return set_count(g, field, 0, "a number from 0 to 1000");
}

static bool set_schedule(const given *g, void *field)
{
    int64_t value;
    if (!gt_parse_integer(g->value, &value) || value < 1 || value > INT32_MAX / 2)
        return refuse(g, "a whole number, 1 or more");
    *(gt_maybe *)field = (gt_maybe){(int)value, true};
    return true;
}

static bool set_shard(const given *g, void *field)
{
    const char *slash = strchr(g->value, '/');
    int64_t index, count;
    if (!slash ||
        !gt_parse_integer(gt_arena_strndup(g->arena, g->value, (size_t)(slash - g->value)),
                          &index) ||
        !gt_parse_integer(slash + 1, &count) || index < 1 || index > count || count > GT_MAX_SHARDS)
        return refuse(g, "I/N, with I from 1 to N and N at most 1000");
    *(gt_shard *)field = (gt_shard){.index = (int)index, .count = (int)count};
    return true;
}

static bool add_platforms(const given *g, void *field)
{
    gt_strings names = gt_strings_split(g->arena, g->value, ",");
    GT_EACH(const char *, name, names)
        gt_strings_add_new(g->arena, field, gt_text_trim(g->arena, *name));
    return names.count || refuse(g, "a list of platforms");
}

static bool set_seed(const given *g, void *field)
{
    return (gt_parse_integer(g->value, field) && *(int64_t *)field >= 0) ||
           refuse(g, "a whole number, 0 or more");
}

static bool set_duration(const given *g, void *field)
{
    return gt_parse_duration(g->value, field) || refuse(g, "a time such as 30s, 500ms or 2m");
}

static bool set_engine(const given *g, void *field)
{
    return (*(gt_engine *)field = gt_engine_parse(g->value)) || refuse(g, "ptx or source");
}

static bool set_arch(const given *g, void *field)
{
    char variant;
    if (*(int *)field)
        return GT_FAIL(g->err, GT_NOWHERE, "%s takes one GPU at a time", g->flag);
    return gt_parse_arch(g->value, field, &variant) || refuse(g, "an architecture such as sm_90");
}

enum {
    PROJECT_RUN = 1 << GT_COMMAND_RUN,
    RUN = PROJECT_RUN | 1 << GT_COMMAND_SELFTEST,
    LIST = 1 << GT_COMMAND_LIST,
    EXPLAIN = 1 << GT_COMMAND_EXPLAIN,
    INSPECT = 1 << GT_COMMAND_INSPECT,
    DOCTOR = 1 << GT_COMMAND_DOCTOR,
    HOOK = 1 << GT_COMMAND_HOOK,
    INIT = 1 << GT_COMMAND_INIT,
    MERGE = 1 << GT_COMMAND_MERGE,
    DEBUG = 1 << GT_COMMAND_DEBUG,
    ACCEPT = 1 << GT_COMMAND_ACCEPT,
    HISTORY = 1 << GT_COMMAND_HISTORY,
};
#define AT(member) offsetof(gt_options, member)

static const struct option {
    const char *name;
    unsigned commands;
    bool (*set)(const given *, void *field);
    size_t offset;
} known_options[] = {
    {"--config", PROJECT_RUN | LIST | HOOK | HISTORY | ACCEPT | DEBUG, set_text, AT(config)},
    {"--device", RUN | LIST | DEBUG, add_devices, AT(selection.devices)},
    {"--tag", RUN | LIST, add_tags, AT(selection.tags)},
    {"--failed", RUN | LIST, set_switch, AT(selection.failed)},
    {"--spread", RUN | LIST, set_switch, AT(spread)},
    {"--json", LIST | EXPLAIN | INSPECT | DOCTOR | HISTORY, set_switch, AT(json)},
    {"--rules", EXPLAIN, add_line, AT(rules)},
    {"--arch", INSPECT, set_arch, AT(arch)},
    {"--require", RUN | MERGE, add_devices, AT(required)},
    {"--jobs", RUN, set_positive, AT(jobs)},
    {"-j", RUN, set_positive, AT(jobs)},
    {"--timeout", RUN, set_duration, AT(timeout)},
    {"--retries", RUN, set_retries, AT(retries)},
    {"--repeat", RUN, set_positive, AT(repeat)},
    {"--schedule", RUN | DEBUG, set_schedule, AT(schedule)},
    {"--verbose", RUN, set_switch, AT(verbose)},
    {"-v", RUN, set_switch, AT(verbose)},
    {"--fail-fast", RUN, set_switch, AT(fail_fast)},
    {"--seed", RUN | DEBUG, set_seed, AT(seed)},
    {"--no-coverage", RUN, set_switch, AT(no_coverage)},
    {"--sanitize", RUN, set_switch, AT(sanitize)},
    {"--reports", RUN | MERGE | ACCEPT, set_text, AT(reports)},
    {"--compare", RUN | MERGE, set_text, AT(compare)},
    {"-I", PROJECT_RUN | DEBUG, add_line, AT(include_dirs)},
    {"-D", PROJECT_RUN | DEBUG, add_line, AT(defines)},
    {"--arg", PROJECT_RUN | DEBUG, add_text, AT(program_args)},
    {"--changed", PROJECT_RUN | LIST, set_switch, AT(changed)},
    {"--staged", PROJECT_RUN | LIST, set_switch, AT(staged)},
    {"--since", PROJECT_RUN | LIST, set_revision, AT(since)},
    {"--hook", PROJECT_RUN | LIST, set_switch, AT(as_hook)},
    {"--shard", RUN | LIST, set_shard, AT(shard)},
    {"--timings", RUN | LIST, set_text, AT(timings)},
    {"--expect", MERGE, add_platforms, AT(expected)},
    {"--github", INIT, set_switch, AT(github)},
    {"--no-configure", INIT, set_switch, AT(no_configure)},
    {"--print", DEBUG, set_switch, AT(print)},
    {"--engine", DEBUG, set_engine, AT(engine)},
    {"--slurm", RUN, set_switch, AT(slurm)},
    {"--build-only", RUN, set_switch, AT(build_only)},
    {"--no-build", RUN, set_switch, AT(no_build)},
};

static bool unknown(const char *what, const char *word, gt_strings known, gt_error *err)
{
    const char *nearest = gt_text_nearest(word, known);
    gt_error_set(err, GT_NOWHERE, "unknown %s '%s'", what, word);
    return nearest ? GT_HINT(err, "did you mean '%s'?", nearest)
                   : GT_HINT(err, "see 'gputest --help'");
}

static const struct option *find_option(gt_arena *arena, const char *flag, gt_cli_command command,
                                        gt_error *err)
{
    gt_strings names = {0};
    for (size_t i = 0; i < GT_COUNT(known_options); i++) {
        const struct option *option = &known_options[i];
        bool applies = option->commands & 1U << command;
        if (strcmp(option->name, flag) != 0) {
            if (applies)
                gt_strings_add(arena, &names, option->name);
        } else if (applies) {
            return option;
        } else {
            gt_error_set(err, GT_NOWHERE, "this command does not take %s", flag);
            return NULL;
        }
    }
    unknown("option", flag, names, err);
    return NULL;
}

/* Reads "--name", "--name VALUE", "--name=VALUE", "-j N" or "-jN" at `*index`. */
static bool read_option(gt_arena *arena, gt_strings args, uint32_t *index, gt_options *options,
                        gt_error *err)
{
    const char *arg = args.items[*index];
    bool is_long = arg[1] == '-';
    size_t length = is_long ? strcspn(arg, "=") : 2;
    given g = {arena, gt_arena_strndup(arena, arg, length),
               arg[length] ? arg + length + is_long : NULL, err};
    const struct option *option = find_option(arena, g.flag, options->command, err);
    if (!option)
        return false;
    if (option->set == set_switch && g.value)
        return GT_FAIL(err, GT_NOWHERE, "%s takes no value", g.flag);
    if (option->set != set_switch && !g.value) {
        if (++*index == args.count)
            return GT_FAIL(err, GT_NOWHERE, "%s needs a value", g.flag);
        g.value = args.items[*index];
    }
    return option->set(&g, (char *)options + option->offset);
}

static void add_operand(gt_arena *arena, gt_options *options, const char *arg)
{
    /* With --config, "scan.cu" can only be the name of a target. */
    bool is_file = !options->config && options->command != GT_COMMAND_SELFTEST &&
                   gt_config_language(arg) != GT_NOT_SOURCE && gt_fs_is_file(arg);
    gt_strings_add_new(arena, is_file ? &options->files : &options->selection.names, arg);
}

static bool read_command(gt_arena *arena, const char *word, gt_cli_command *command, gt_error *err)
{
    gt_strings known = {0};
    GT_STRINGS_ADD(arena, &known, "help", "version", "run", "list", "selftest", "explain",
                   "inspect", "doctor", "hook", "init", "merge", "history", "accept", "debug");
    for (uint32_t i = 0; i < known.count; i++) {
        *command = (gt_cli_command)i;
        if (strcmp(known.items[i], word) == 0)
            return true;
    }
    *command = GT_COMMAND_HELP;
    unknown(*word == '-' ? "option" : "command", word, known, err);
    if (gt_config_language(word) != GT_NOT_SOURCE)
        gt_error_set_hint(err, "did you mean 'gputest run %s'?", word);
    return false;
}

static bool is_help(const char *arg)
{
    return strcmp(arg, "--help") == 0 || strcmp(arg, "-h") == 0;
}

/* "gputest --config FILE run" means the same as "gputest run --config FILE". */
static uint32_t command_index(gt_strings args)
{
    uint32_t index = gt_text_starts_with(args.items[0], "--config=") ? 1
                     : strcmp(args.items[0], "--config") == 0        ? 2
                                                                     : 0;
    return index < args.count ? index : 0;
}

static bool take_hook_action(gt_options *options, gt_strings words, gt_error *err)
{
    const char *action = words.count == 1 ? words.items[0] : "";
    options->uninstall = strcmp(action, "uninstall") == 0;
    return options->uninstall || strcmp(action, "install") == 0 ||
           GT_FAIL(err, GT_NOWHERE, "'hook' takes one word: install or uninstall");
}

static bool check_paths(const gt_options *options, gt_strings paths, gt_error *err)
{
    if (options->command == GT_COMMAND_DOCTOR && paths.count)
        return GT_FAIL(err, GT_NOWHERE, "'doctor' looks at the whole machine, and takes no '%s'",
                       paths.items[0]);
    if (options->command == GT_COMMAND_INIT && paths.count)
        return GT_FAIL(err, GT_NOWHERE, "'init' looks at the working directory, and takes no '%s'",
                       paths.items[0]);
    if (options->command == GT_COMMAND_MERGE && !paths.count)
        return GT_FAIL(err, GT_NOWHERE, "'merge' needs the folders of the reports to join");
    if (options->command == GT_COMMAND_EXPLAIN && paths.count > 1)
        return GT_FAIL(err, GT_NOWHERE, "'explain' reads one log at a time");
    if (options->command == GT_COMMAND_INSPECT && !paths.count)
        return GT_FAIL(err, GT_NOWHERE, "'inspect' needs a file or a folder");
    return true;
}

static bool check_combination(const gt_options *o, gt_error *err)
{
    if (o->command == GT_COMMAND_DEBUG && o->selection.names.count + o->files.count != 1)
        return GT_FAIL(err, GT_NOWHERE,
                       "'debug' takes the name of one case, target or source file");
    if (o->changed && o->staged)
        return GT_FAIL(err, GT_NOWHERE,
                       "--changed tests the working tree and --staged the index: choose one");
    if (o->repeat.value > 1 && o->retries.value)
        return GT_FAIL(err, GT_NOWHERE,
                       "--repeat looks for flaky cases, and --retries lets them pass: choose one");
    if (o->timings && !o->shard.count && !o->slurm)
        return GT_FAIL(err, GT_NOWHERE, "--timings balances shards, and needs --shard or --slurm");
    if (o->build_only && (o->no_build || o->slurm))
        return GT_FAIL(err, GT_NOWHERE, "--build-only runs nothing, and %s does: choose one",
                       o->slurm ? "--slurm" : "--no-build");
    if (o->build_only && o->compare)
        return GT_FAIL(err, GT_NOWHERE, "--build-only runs nothing, so it takes no --compare");
    if (o->slurm && o->shard.count) {
        gt_error_set(err, GT_NOWHERE, "--slurm makes its own shards, so it takes no --shard");
        return GT_HINT(err, "their number is 'slurm.shards' in the YAML");
    }
    if (o->staged && (o->build_only || o->no_build || o->slurm))
        return GT_FAIL(err, GT_NOWHERE,
                       "--staged builds and runs in a private copy, so it takes no %s",
                       o->slurm        ? "--slurm"
                       : o->build_only ? "--build-only"
                                       : "--no-build");
    return true;
}

static bool read_arguments(gt_arena *arena, gt_strings args, uint32_t command_at,
                           gt_options *options, gt_error *err)
{
    gt_strings operands = {0};
    bool only_operands = false, ok = true;
    gt_error later = {0};
    for (uint32_t i = 0; i < args.count; i++) {
        const char *arg = args.items[i];
        if (i == command_at)
            continue;
        uint32_t first = i;
        if (only_operands || arg[0] != '-' || !arg[1]) {
            gt_strings_add(arena, &operands, arg);
        } else if (strcmp(arg, "--") == 0) {
            only_operands = true;
        } else if (ok && is_help(arg)) {
            options->help_for = options->command;
            options->command = GT_COMMAND_HELP;
            return true;
        } else if (!read_option(arena, args, &i, options, ok ? err : &later)) {
            ok = false;
            gt_error_clear(&later);
        }
        for (uint32_t j = first; ok && j <= i && (only_operands || strcmp(arg, "--slurm") != 0);
             j++)
            gt_strings_add(arena, &options->given, args.items[j]);
    }
    if (options->command == GT_COMMAND_HOOK)
        return ok && take_hook_action(options, operands, err);
    if (!((RUN | LIST | DEBUG) & 1U << options->command)) {
        options->paths = operands;
        return ok && check_paths(options, operands, err);
    }
    GT_EACH(const char *, operand, operands)
        add_operand(arena, options, *operand);
    if (!ok || !check_combination(options, err))
        return false;
    if (options->files.count ||
        !(options->include_dirs.count + options->defines.count + options->program_args.count))
        return true;
    gt_error_set(err, GT_NOWHERE, "-I, -D and --arg go with a source FILE, and none was found");
    return GT_HINT(err, "in gputest.yaml they are 'include_dirs', 'defines' and 'args'");
}

bool gt_options_parse(gt_arena *arena, gt_strings args, gt_options *options, gt_error *err)
{
    *options = (gt_options){.seed = 1};
    if (!args.count) {
        gt_error_set(err, GT_NOWHERE, "no command was given");
        return GT_HINT(err, "try 'gputest run', or 'gputest --help'");
    }
    uint32_t at = command_index(args);
    const char *word = is_help(args.items[at])                    ? "help"
                       : strcmp(args.items[at], "--version") == 0 ? "version"
                                                                  : args.items[at];
    if (!read_command(arena, word, &options->command, err))
        return false;
    if (options->command == GT_COMMAND_HELP)
        return at + 1 == args.count ||
               read_command(arena, args.items[at + 1], &options->help_for, err);
    return options->command == GT_COMMAND_VERSION || read_arguments(arena, args, at, options, err);
}
