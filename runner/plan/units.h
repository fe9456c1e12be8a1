/* Expands a configuration into units, independently of the machine and the selection: one for each
 * target, kind of device and sweep combination. A kernel suite has one for each of its programs,
 * which holds all the cases with the same defines and sources. */
#pragma once

#include "config/kernel/model.h"

/* What is compiled for a unit. Paths are from the project root, and exist. */
typedef struct {
    gt_words sources, include_dirs;
    gt_strings defines;
    const char *suite_source;     /* of a kernel suite */
    const char *reference_source; /* of its reference, if that is in another file */
} gt_inputs;

/* These add to `hash`, to detect a change in what is compiled. */
uint64_t gt_inputs_hash(uint64_t hash, const gt_inputs *inputs);
uint64_t gt_words_hash(uint64_t hash, gt_words words);

typedef struct {
    const gt_target *target;
    const gt_settings *settings; /* with the blocks that apply folded in */
    const gt_inputs *inputs;     /* NULL unless gputest compiles its sources itself */
    const char *variant;         /* such as "KERNEL=1"; NULL without a sweep */
    uint32_t combination;
    gt_device_kind kind;
    gt_words own_include_dirs;   /* for a build of its own; from the project root */
    bool is_part;                /* it is one test or program of a CMake project (plan/parts.h) */
    const struct gt_ctest *test; /* of such a part; NULL for a program */
} gt_unit;
typedef GT_LIST(const gt_unit *) gt_units;

/* In the order of the targets, then of the devices. The working directory must be the project
 * root. Fails on a missing source, or a target that has nothing to run. */
bool gt_units_expand(gt_arena *arena, const gt_config *config, const char *os, gt_units *units,
                     gt_error *err);

/* A superset of what gt_units_expand gives on any OS, with repeats. No file is read, so the units
 * have no inputs: they are only for selecting and naming. */
gt_units gt_units_outline(gt_arena *arena, const gt_config *config);

bool gt_unit_is_cmake(const gt_unit *unit);

/* Whether it has `cmake` or `build`. */
bool gt_unit_has_own_build(const gt_unit *unit);

/* Whether anything is built for it, by gputest or by a build of its own. */
bool gt_unit_is_built(const gt_unit *unit);

/* Whether its cases are CTest's tests, whose labels serve as tags. */
bool gt_unit_has_labels(const gt_unit *unit);

/* A value of `framework`, or "kernel" for a kernel suite. */
const char *gt_unit_framework(const gt_unit *unit);
/* The name of the case that stands for the whole unit. */
const char *gt_unit_name(const gt_unit *unit);
/* The full name of a case that the unit's program calls `name`. */
const char *gt_unit_case_name(gt_arena *arena, const gt_unit *unit, const char *name);
/* The cases that are known without running it: none for a framework that names its own. */
gt_strings gt_unit_known_cases(gt_arena *arena, const gt_unit *unit);
/* The unit's sweep variables, as "NAME=value". */
gt_strings gt_unit_variables(gt_arena *arena, const gt_unit *unit);
/* The last rule of `cases` that covers the case on the unit's device, or NULL. */
const gt_case_rule *gt_unit_rule(const gt_unit *unit, const char *name);
bool gt_rule_covers(const gt_case_rule *rule, const gt_unit *unit, const char *name);
/* Whether those rules skip every case that it has or may turn out to have. */
bool gt_unit_is_all_skipped(gt_arena *arena, const gt_unit *unit);
