/* From code addresses to lines of the user's source. Taking a trace is cheap. The first look at one
 * reads the program's debugging information, which a program without findings is mostly spared. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* For a variable that every access reads: it is reached without a table. */
#define GT_SIM_HOT __attribute__((visibility("hidden")))

enum { GT_SIM_TRACE_DEPTH = 24 };

/* Return addresses, from the innermost. */
typedef struct {
    unsigned depth;
    uintptr_t pcs[GT_SIM_TRACE_DEPTH];
} gt_sim_trace;

/* What a frame pointer points at, on x86-64 and arm64 alike. Checked code always keeps one. */
typedef struct gt_sim_frame {
    const struct gt_sim_frame *caller;
    uintptr_t pc;
} gt_sim_frame;

#define GT_SIM_THIS_FRAME ((const gt_sim_frame *)__builtin_frame_address(0))

/* Of a GPU thread, whose outermost frame lies below `top`. */
static inline void gt_sim_trace_frames(gt_sim_trace *trace, const gt_sim_frame *frame,
                                       uintptr_t top)
{
    trace->depth = 0;
    for (; trace->depth < GT_SIM_TRACE_DEPTH; frame = frame->caller) {
        trace->pcs[trace->depth++] = frame->pc;
        if (frame->caller <= frame || (uintptr_t)(frame->caller + 1) > top)
            break;
    }
}

/* Of the calling host thread. */
void gt_sim_trace_host(gt_sim_trace *trace);

typedef struct {
    const char *file; /* absolute, and the same pointer for the same file; NULL if unknown */
    int line;
} gt_sim_place;

/* The innermost frame in the user's own code, as against our headers and the system's. `*pc` gets
 * its address, unless `pc` is NULL. */
gt_sim_place gt_sim_trace_place(const gt_sim_trace *trace, uintptr_t *pc);
/* Whether the file of one of the first `depth` frames has `part` in its path, and is not the
 * user's. */
bool gt_sim_trace_passes(const gt_sim_trace *trace, unsigned depth, const char *part);

/* `file` may be relative to the working directory. */
gt_sim_place gt_sim_place_at(const char *file, int line);
bool gt_sim_is_users_file(const char *file);
/* The file from the working directory, if it lies inside that. */
const char *gt_sim_place_name(gt_sim_place place);
/* The line's text without its indentation; empty if it cannot be read. */
void gt_sim_place_source(gt_sim_place place, char *text, size_t size);

typedef struct {
    const char *name; /* as the linker has it; NULL if there is none */
    uintptr_t start;
    size_t size;
} gt_sim_symbol;

gt_sim_symbol gt_sim_symbol_at(uintptr_t address);
