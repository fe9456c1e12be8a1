/* What gputest.yaml says, checked and typed. Paths and patterns are as written: they are relative
 * to the folder of their `at.file`, which is itself relative to the project root. */
#pragma once

#include "base/error.h"
#include "base/list.h"

/* The most target runs and kernel cases that one project may describe. */
enum { GT_MAX_CASES = 250000 };

typedef struct {
    const char *text; /* NULL if not given */
    gt_location at;
} gt_word;
/* `items` is NULL if the key was not given, but not for a list that was given empty. */
typedef GT_LIST(gt_word) gt_words;

typedef struct {
    int value;
    bool given;
} gt_maybe;

typedef enum { GT_CPU, GT_SIM, GT_CUDA, GT_HIDDEN, GT_DEVICE_KINDS } gt_device_kind;
/* "cpu", "sim", "cuda", "hidden", NULL. */
extern const char *const gt_device_kind_names[];
/* A set of kinds is a mask of these. */
#define GT_DEVICE_BIT(kind) (1U << (kind))

typedef struct {
    gt_words words; /* a shell command is one word */
    bool shell;
} gt_command;

typedef struct {
    gt_word name;
    gt_words values;
    bool is_glob; /* the values are paths, from the project root */
} gt_axis;
typedef GT_LIST(gt_axis) gt_sweep;

typedef struct {
    gt_word match, xfail, skip;
    gt_words causes;  /* the only ones that `xfail` excuses; empty for any */
    unsigned devices; /* 0 for all */
} gt_case_rule;
typedef GT_LIST(const gt_case_rule *) gt_case_rules;

typedef struct {
    gt_words pass, fail;
} gt_output_rule;

/* The `cmake` key. */
typedef struct {
    gt_location at; /* no file if it was not given */
    gt_word source, dir;
    gt_words args, cpu, cuda, sim; /* CMake's arguments */
    gt_words programs, targets;
    gt_maybe serial;
} gt_cmake;

/* Its source folder, from the project root. */
const char *gt_cmake_source(gt_arena *arena, const gt_cmake *cmake);
/* Where its `programs` run, given the absolute project root and build tree; NULL without `dir`. */
const char *gt_cmake_dir(gt_arena *arena, const gt_cmake *cmake, const char *root,
                         const char *tree);

/* The words of `gpu_use`. A list of them is a mask. */
enum { GT_USE_ANY = 1, GT_USE_REQUIRED = 2, GT_USE_OWN = 4, GT_USE_NONE = 8 };

/* The keys of a target, or of one of its blocks. Zero means not given. */
typedef struct gt_settings {
    gt_words sources, include_dirs, defines, flags, cuda_flags, libs, packages, arch;
    gt_words tags, needs, fixtures, hide, args;
    gt_words input_paths; /* the key `inputs` */
    gt_words env;         /* "NAME=value"; a later one wins */
    gt_command command, build;
    gt_cmake cmake;
    gt_sweep sweep;
    gt_case_rules cases;
    const gt_output_rule *output;
    const char *framework, *sim_engine;
    unsigned devices, gpu_use;
    double timeout;
    gt_maybe retries, gpus, min_arch, share_gpu, build_needs_gpu, sim_arch;
    gt_word sim_memory, sim_budget;       /* as whole numbers */
    gt_words sim_checks, sim_accept;      /* the entries that protocol/sim_checks.h describes */
    const struct gt_tolerance *tolerance; /* of a kernel suite */
    GT_LIST(struct gt_settings_block) blocks;
} gt_settings;

/* Whether any of the simulator's checks is on. */
bool gt_settings_sim_is_checked(const gt_settings *settings);
/* Whether the check with this id is. */
bool gt_settings_sim_has_check(const gt_settings *settings, const char *id);

/* Settings that apply only on one device or OS. */
typedef struct gt_settings_block {
    const char *name;
    const gt_settings *settings;
} gt_settings_block;

typedef struct {
    gt_word name;
    gt_settings settings;
    const struct gt_kernel_suite *suite; /* NULL unless it is an entry of `kernels` */
} gt_target;

/* The Python frameworks that can be checked; ends with NULL. */
extern const char *const gt_framework_names[];

typedef struct {
    gt_word name, version;
    gt_words os;
    gt_maybe optional;
    bool is_framework; /* of Python; otherwise a compiler */
    gt_maybe cuda;     /* a framework must have been built with CUDA */
} gt_check;

typedef enum { GT_SCOPE_RUN, GT_SCOPE_DEVICE, GT_SCOPE_TARGET } gt_scope;

typedef struct {
    gt_word name;
    const char *variable; /* GPUTEST_FIXTURE_<NAME> */
    gt_command setup, teardown;
    gt_scope scope;
    gt_maybe device, cache;
    double timeout;
    gt_words needs, env;
} gt_fixture;

/* The kind of device that it is set up on, for a user on `users_kind`. */
static inline gt_device_kind gt_fixture_kind(const gt_fixture *fixture, gt_device_kind users_kind)
{
    return fixture->device.given            ? (gt_device_kind)fixture->device.value
           : fixture->scope != GT_SCOPE_RUN ? users_kind
                                            : GT_CPU;
}

typedef struct {
    gt_location at; /* of the `coverage` key */
    bool has_min, has_changed_min;
    double min, changed_min;
    gt_words exclude;
} gt_coverage_rule;

/* What the pre-commit hook runs. */
typedef struct {
    gt_location at;
    unsigned devices; /* 0 if not given */
    gt_words tags;
} gt_hook_rule;

/* What --slurm asks for. */
typedef struct {
    gt_location at;
    gt_word gpus, partition, time; /* as sbatch takes them */
    gt_maybe shards;
    gt_words args;
} gt_slurm_rule;

typedef struct {
    GT_LIST(gt_target *) targets;
    GT_LIST(gt_check *) checks;
    GT_LIST(gt_fixture *) fixtures;
    gt_settings configs; /* holds only blocks */
    gt_coverage_rule coverage;
    unsigned required; /* the devices of the key `require` */
    gt_hook_rule hook;
    gt_slurm_rule slurm;
    gt_strings files; /* that it was read from */
} gt_config;
