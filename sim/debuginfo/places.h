/* From code addresses to lines of the user's source. Taking a trace is cheap. The first look at one
 * reads the program's debugging information, which a program without findings is mostly spared. */
#pragma once

#include "core/script.h"
#include "debug.h"

#include <gputest/config.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { GT_SIM_TRACE_DEPTH = 24 };

/* Return addresses, from the innermost. */
typedef struct gt_sim_trace {
    unsigned depth;
    uintptr_t pcs[GT_SIM_TRACE_DEPTH];
    const gt_sim_script_line *script; /* what lies beyond them, or NULL */
} gt_sim_trace;

/* Of the calling host thread. */
void gt_sim_trace_host(gt_sim_trace *trace);

typedef struct {
    const char *file; /* absolute, and the same pointer for the same file; NULL if unknown */
    int line;
} gt_sim_place;

/* The innermost frame in the user's own code, as against our headers and the system's. `*pc` gets
 * its address, unless `pc` is NULL. Without such a frame, it is the script's line. */
gt_sim_place gt_sim_trace_place(const gt_sim_trace *trace, uintptr_t *pc);
/* Whether the file of one of the first `depth` frames has `part` in its path, and is not the
 * user's. */
bool gt_sim_trace_passes(const gt_sim_trace *trace, unsigned depth, const char *part);
/* Whether the linker's name of the function that a return address lies in starts so. */
bool gt_sim_symbol_starts_with(uintptr_t pc, const char *prefix);

/* `file` may be relative to the working directory. */
gt_sim_place gt_sim_place_at(const char *file, int line);
/* It has no file if `line` is NULL. */
gt_sim_place gt_sim_script_place(const gt_sim_script_line *line);
bool gt_sim_is_users_file(const char *file);
/* The file from the working directory, if it lies inside that. */
const char *gt_sim_place_name(gt_sim_place place);
/* The line's text without its indentation; empty if it cannot be read. */
void gt_sim_place_source(gt_sim_place place, char *text, size_t size);
