/* The compiler command lines of a unit. Private to build/. */
#pragma once

#include "build/linker.h"
#include "build/ninja.h"
#include "build/nvcc_flags.h"
#include "plan/plan.h"

typedef struct {
    const gt_machine *machine;
    const gt_unit *unit;
    const gt_linker *linker;
    const char *sim_compiler, *support_dir;
    bool coverage;
    gt_strings cflags, libs;       /* of its packages and framework */
    const char *first_include_dir; /* searched before the target's own; may be NULL */
    const char *defines_header;    /* if gt_nvcc_defines_header gave a text: its file */
    const char *thrust_dir;        /* on sim, where Thrust is installed; else NULL */
} gt_recipe;

typedef struct {
    gt_strings argv;
    gt_strings inputs;    /* files that it depends on, besides its sources or objects */
    const char *identity; /* of the compilers that it uses */
    gt_headers headers;
    gt_cause problem; /* why it cannot be made */
} gt_tool_call;

/* The reason in gt_program's `uncounted`. */
#define GT_CL_COUNTS_NOTHING "cl counts no lines; sim does, and so does cpu with CC=gcc"

bool gt_commands_use_cl(const gt_machine *machine, const gt_unit *unit);

/* Without `-c SOURCE`, the output and the dependency file. */
gt_tool_call gt_commands_compile(gt_arena *arena, const gt_recipe *recipe, const char *source);
gt_tool_call gt_commands_link(gt_arena *arena, const gt_recipe *recipe, gt_strings objects,
                              const char *output);
/* Adds the source, the output and the dependency file to a call from gt_commands_compile. */
void gt_commands_name_files(gt_arena *arena, const gt_recipe *recipe, gt_tool_call *call,
                            const char *source, const char *object);

/* The flag that leaves system headers without coverage counters, or NULL if a compiler is too old.
 * No report shows them, and their counters would take half the time of code that uses the STL. */
const char *gt_commands_uncounted_headers(const gt_machine *machine);
