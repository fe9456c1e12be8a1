/* What the commands that `make -n -w` prints would do. Any text is accepted. Private to init/. */
#pragma once

#include "base/list.h"

/* Paths are absolute. */
typedef struct {
    const char *path;
    const char *link;   /* the words of its last command, joined */
    gt_strings sources; /* also those of its objects and archives */
} gt_made_program;

/* A command that neither builds nor merely arranges files. */
typedef struct {
    const char *text; /* its words, joined */
    gt_strings words;
    const char *dir;
    bool is_plain; /* it has a line to itself, but for `cd`, and needs nothing of the shell's */
} gt_other_command;

typedef struct {
    GT_LIST(gt_made_program) programs;
    GT_LIST(gt_other_command) others;
    gt_strings library_dirs; /* that get a shared library */
    gt_strings output_dirs;  /* that get anything from a compiler */
    gt_strings made_dirs;    /* by mkdir */
    gt_strings compilers;    /* as they are called */
    const char *foreign;     /* a flag that asks for another accelerator's toolchain, or NULL */
    uint32_t cuda_steps;     /* the commands that compile or link CUDA */
    uint32_t cuda_words;     /* the compilers' arguments that speak of CUDA or a GPU */
} gt_dry_run;

/* `dir` is where Make started. */
gt_dry_run gt_dry_run_read(gt_arena *arena, const char *dir, const char *output);

/* NULL if it does not make that one. */
const gt_made_program *gt_dry_run_program(const gt_dry_run *run, const char *path);
