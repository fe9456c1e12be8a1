/* The gputest.yaml that is being written, and the parts that write to it. Private to init/. */
#pragma once

#include "base/buffer.h"
#include "build/tryout.h"
#include "init/scan.h"

typedef struct {
    gt_arena *arena;
    const gt_scan *scan;
    gt_supervisor *supervisor;
    gt_tryout *tryout; /* NULL if none of the project's build may run */
    gt_buffer checks, targets, kernels;
    gt_strings names;  /* of targets and suites */
    gt_strings found;  /* a line for the user about each target */
    gt_strings notes;  /* on what could not be settled, about no target in particular */
    gt_strings noted;  /* those that targets of the builds have had */
    gt_strings doubts; /* all the notes, for the user to see at once */
    gt_map spoken_for; /* the sources, by path, that a build compiles or a left-out port holds */
    gt_source_list tested; /* the sources that some target is known to run */
} gt_draft;

/* `text` quoted as needed for YAML, also inside [] and {}. */
const char *gt_draft_scalar(gt_arena *arena, const char *text);
/* One value by itself, or several in brackets. */
const char *gt_draft_list(gt_arena *arena, gt_strings values);
/* `words` as a command for the shell. */
const char *gt_draft_script(gt_arena *arena, gt_strings words);
/* The same, quoted for YAML. */
const char *gt_draft_shell(gt_arena *arena, gt_strings words);
/* A name like `wanted` that nothing else has, as a YAML key. */
const char *gt_draft_name(gt_draft *draft, const char *wanted);

/* Starts a target. `what` says in a few words where it comes from. */
void gt_draft_target(gt_draft *draft, const char *name, const char *what);
/* Adds a line to that target. */
void gt_draft_line(gt_draft *draft, const char *format, ...) GT_PRINTF(2, 3);
/* Adds "key: values", unless there are none. */
void gt_draft_key(gt_draft *draft, const char *key, gt_strings values);

/* Adds a comment to that target, on something that is left to the user. */
void gt_draft_note(gt_draft *draft, const char *text);
/* Marks that target's program as one that cannot run until it is given arguments. It is made of
 * `sources`, which may be empty. */
void gt_draft_ask_for_arguments(gt_draft *draft, gt_source_list sources);
/* Adds its `devices`, from a mask of GT_CPU and GT_SIM, which stands for cuda too. */
void gt_draft_devices(gt_draft *draft, unsigned devices);
/* Adds `text` as a comment, in lines that start with `lead`. */
void gt_draft_comment(gt_arena *arena, gt_buffer *out, const char *lead, const char *text);

/* Tells the user what init is doing. */
void gt_draft_say(const gt_draft *draft, const char *format, ...) GT_PRINTF(2, 3);
/* A tool's failure as a sentence, without the paths of the copy. */
const char *gt_draft_problem(const gt_draft *draft, gt_cause problem);
/* The device for which CUDA builds are tried; GT_CPU if this machine has none. */
gt_device_kind gt_draft_gpu_kind(const gt_draft *draft);
bool gt_draft_is_interrupted(const gt_draft *draft);

/* Each of these adds the targets that it can find, and returns whether there were any. With
 * `any_program`, programs that do not look like tests count too. */
bool gt_draft_loose(gt_draft *draft, bool any_program);
bool gt_draft_pytest(gt_draft *draft);

/* Adds suites, as comments, for the kernels that no test reaches. If there is no target yet, it
 * adds one that compiles them. */
void gt_draft_kernels(gt_draft *draft);
