/* The compiler command lines of a unit. Private to build/. */
#pragma once

#include "plan/plan.h"

typedef struct {
    const gt_machine *machine;
    const gt_unit *unit;
    const char *sim_compiler, *support_dir;
    bool coverage;
    gt_strings cflags, libs;       /* of its packages and framework */
    const char *first_include_dir; /* searched before the target's own; may be NULL */
    const char *defines_header;    /* if gt_commands_defines_header gave a text: its file */
} gt_recipe;

typedef struct {
    gt_strings argv;
    gt_strings inputs;    /* files that it depends on, besides its sources or objects */
    const char *identity; /* of the compilers that it uses */
} gt_tool_call;

/* Without `-c SOURCE`, the output and the dependency file. */
gt_tool_call gt_commands_compile(gt_arena *arena, const gt_recipe *recipe, const char *source);
gt_tool_call gt_commands_link(gt_arena *arena, const gt_recipe *recipe, gt_strings objects,
                              const char *output);
/* `source` as the compiler for it must be given it. */
const char *gt_commands_source(gt_arena *arena, const gt_recipe *recipe, const char *source);

/* nvcc splits its arguments at commas and passes them through a shell. So defines that hold more
 * than letters and digits reach .cu files in a header, as do those whose name is one letter: this
 * is its text, or NULL if there are none. */
const char *gt_commands_defines_header(gt_arena *arena, gt_strings defines);

/* Whether a word reaches the host compiler as it is, through nvcc. */
bool gt_commands_is_plain(const char *text);

/* A host compiler's flag as the value of nvcc's -Xcompiler. */
const char *gt_commands_for_host(gt_arena *arena, const char *flag);

/* The unit's `arch`, or the default for this machine. */
gt_strings gt_commands_archs(gt_arena *arena, const gt_machine *machine, const gt_unit *unit);

/* Code for each architecture, and the PTX of the newest for GPUs that are newer still. */
gt_strings gt_commands_gencode(gt_arena *arena, gt_strings archs);
