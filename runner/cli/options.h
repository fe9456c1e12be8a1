/* The command line. */
#pragma once

#include "plan/selection.h"

typedef enum {
    GT_COMMAND_HELP,
    GT_COMMAND_VERSION,
    GT_COMMAND_RUN,
    GT_COMMAND_LIST,
    GT_COMMAND_SELFTEST,
    GT_COMMAND_EXPLAIN,
    GT_COMMAND_INSPECT,
    GT_COMMAND_DOCTOR,
    GT_COMMAND_HOOK,
    GT_COMMAND_INIT,
    GT_COMMAND_MERGE,
    GT_COMMAND_HISTORY,
    GT_COMMAND_ACCEPT,
    GT_COMMAND_DEBUG,
} gt_cli_command;

typedef struct {
    gt_cli_command command;
    gt_cli_command help_for; /* with GT_COMMAND_HELP */

    const char *config;
    gt_strings files;                               /* source files to run without a gputest.yaml */
    gt_strings include_dirs, defines, program_args; /* for those */
    gt_selection selection;
    bool spread, json;
    bool changed, staged, as_hook;
    const char *since;
    gt_shard shard; /* without its split */
    const char *timings;

    gt_strings required;
    gt_maybe jobs, retries, repeat, schedule;
    double timeout;
    int64_t seed;
    bool fail_fast, no_coverage, sanitize, verbose;
    bool build_only, no_build, slurm;
    gt_strings given; /* the arguments for Slurm tasks: no command, no --slurm */
    const char *reports, *compare;

    gt_strings paths; /* of `explain`, `inspect` and `merge`; the names of `history` and `accept` */
    gt_strings expected; /* the platforms of `merge` */
    gt_strings rules;
    int arch;                  /* 0 if not given */
    bool print;                /* of `debug` */
    gt_engine engine;          /* likewise */
    bool uninstall;            /* of `hook` */
    bool github, no_configure; /* of `init` */
} gt_options;

/* `args` is without the program's name. On failure, `err` has the first error, and `options` still
 * has all that was valid. */
bool gt_options_parse(gt_arena *arena, gt_strings args, gt_options *options, gt_error *err);

/* help.c */
const char *gt_options_help(gt_cli_command command);
