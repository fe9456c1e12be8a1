/* A set of commands that Ninja brings up to date. Private to build/. */
#pragma once

#include "base/map.h"
#include "build/build.h"
#include "deps/deps.h"
#include "process/supervisor.h"
#include "results/events.h"

/* Starts the lines in which Ninja reports its progress. */
#define GT_NINJA_STATUS_LEAD "gputest-step "
/* The value of NINJA_STATUS that gives such lines. */
#define GT_NINJA_STATUS GT_NINJA_STATUS_LEAD "%f %t "

/* Whether `line` is one of those. If so, `event` describes it, and points into it. */
bool gt_ninja_read_status(const char *line, gt_event *event);

/* What a step prints is in a file beside its output, with this added to the name. */
#define GT_STEP_LOG_SUFFIX ".log"

/* How a step names the headers that it read. */
typedef enum {
    GT_NO_HEADERS,
    GT_HEADERS_IN_DEPFILE, /* OUTPUT.d, in make's format */
    GT_HEADERS_PRINTED,    /* by cl's /showIncludes */
} gt_headers;

typedef struct {
    const char *output;
    gt_strings inputs;
    const char *command; /* from gt_system_command_line */
    const char *description;
    gt_headers headers;
    const char *failure; /* set by the run, if it failed: what it printed */
    bool is_link;
    bool is_made; /* of a link: it is known to be up to date, though Ninja may still be running */
} gt_step;

/* A zeroed graph is empty. */
typedef struct {
    GT_LIST(gt_step *) steps;
    gt_map by_output;
    void (*on_made)(void *context); /* called when links have been marked as made; may be NULL */
    void *context;
} gt_graph;

/* Returns the step that makes this output already, or adds a copy of `step`. */
gt_step *gt_graph_add(gt_arena *arena, gt_graph *graph, gt_step step);

/* The text of a Ninja file whose logs go to `dir`. */
char *gt_ninja_text(gt_arena *arena, const gt_graph *graph, const char *dir);

/* Runs the Ninja file at `path` as far as it can go, for `goals` or else for all, and marks the
 * steps that failed. Returns a cause if Ninja itself failed: then no output can be trusted. The
 * caller ends the trace. */
gt_cause gt_ninja_run(gt_arena *arena, gt_supervisor *supervisor, const gt_graph *graph,
                      const char *path, gt_strings goals, const gt_build_options *build,
                      gt_deps *deps);

/* Asks Ninja which links it would run, and marks the others as made. */
void gt_ninja_preview(gt_arena *arena, gt_supervisor *supervisor, const gt_graph *graph,
                      const char *path);
