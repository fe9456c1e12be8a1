/* A folder in which a project's own build runs: a CMake build tree, or a private copy of the
 * project. Jobs that would build alike share one. Private to build/. */
#pragma once

#include "build/build.h"
#include "deps/salvage.h"
#include "process/exec.h"

/* What gputest adds to the compilers' arguments. */
typedef struct {
    gt_strings defines, include_dirs;
    gt_strings host_flags, cuda_flags; /* the target's `flags` and `cuda_flags` */
    gt_strings link_flags;
    gt_strings program_flags; /* for the link of a program, but not of a library */
    gt_strings archs;         /* as in gt_settings */
    const char *header; /* holds the defines that no command line could; NULL if there are none */
    bool coverage;
} gt_additions;

struct gt_tree_builder;

typedef struct gt_tree {
    const gt_unit *unit; /* of its first job */
    GT_LIST(gt_job *) jobs;
    gt_strings command; /* CMake's arguments, or `build` */
    gt_strings env;     /* of the build */
    gt_additions adds;
    const char *tools;  /* gputest's own files for it, beside `program.tree` */
    gt_program program; /* what all that runs in it has in common */
    gt_deps *deps;
    gt_salvage salvage; /* what a new copy has from the one before */
    bool is_suspect;    /* its last tool should run again, in a clean tree */
    /* Called as soon as a tool that finishes its build has ended; may be NULL. */
    void (*on_built)(const struct gt_tree_builder *builder, struct gt_tree *tree,
                     const gt_exec *tool);
} gt_tree;

typedef GT_LIST(gt_tree *) gt_trees;

/* What the stages of such a build share. */
typedef struct gt_tree_builder {
    gt_arena *arena;
    gt_supervisor *supervisor;
    const gt_plan *plan;
    const gt_build_options *options;
    const char *root, *support_dir, *sim_compiler;
    const char *config_digest; /* of the YAML files */
    gt_error *err;
} gt_tree_builder;

/* Adds the job to the tree that suits it, or to a new one. */
void gt_trees_add(const gt_tree_builder *builder, gt_trees *trees, gt_job *job);

/* Makes the tree's folders, empty if what they hold came from other compilers. */
bool gt_tree_open(const gt_tree_builder *builder, gt_tree *tree);

/* Opens the tree's dependency log, once its environment is complete, and removes from the tree what
 * no build has put there. */
void gt_tree_open_deps(const gt_tree_builder *builder, gt_tree *tree);

bool gt_tree_has_ninja(gt_arena *arena, const gt_tree *tree);

/* Runs a batch of tools in parallel, each in the tree at its index, and logs their dependencies.
 * `ids` identifies each as a finished build; it is NULL for tools that only prepare one. Sets
 * `is_suspect`. */
void gt_tree_run_traced(const gt_tree_builder *builder, gt_tree *const *trees, gt_execs batch,
                        const uint64_t *ids);

/* Its jobs have their programs or their results, and may start. */
void gt_tree_hand_over(const gt_tree_builder *builder, const gt_tree *tree);

/* The compiler flags for coverage. Optimised code has inexact counts, but C keeps the project's own
 * level: a C `inline` function that is not inlined may have no definition to link. */
gt_strings gt_tree_coverage_flags(const gt_tree_builder *builder, bool is_cxx, bool is_clang);

/* Adds a tool with the tree's environment to `batch`. All that it prints goes to the file `log`
 * among the tree's own. */
gt_exec *gt_tree_add_tool(const gt_tree_builder *builder, const gt_tree *tree, gt_execs *batch,
                          gt_strings argv, const char *log);

/* Runs a tool in the tree, and returns what it prints; NULL if it fails. */
const char *gt_tree_ask(const gt_tree_builder *builder, const gt_tree *tree, gt_strings argv);

/* Says what is being done to the tree, such as "building". */
void gt_tree_announce(const gt_tree_builder *builder, const gt_tree *tree, const char *doing);

/* What a tool printed, with the project's files named from its root; NULL if it did not start. */
const char *gt_tree_read_log(const gt_tree_builder *builder, const gt_tree *tree,
                             const gt_exec *tool);

/* Settles all the tree's jobs with a tool's failure. */
void gt_tree_fail(const gt_tree_builder *builder, const gt_tree *tree, const gt_exec *failed);

/* Whether this system runs the scripts that stand in for compilers. */
bool gt_tree_can_wrap(void);
