/* The .gcno file of an object, in the format of the host compiler's gcov, and the texts from which
 * the runtime writes the matching .gcda file (sim/coverage/layout.h). */
#pragma once

#include "counters.h"

typedef struct {
    uint32_t version;        /* gcov's, such as 'B22*' */
    const char *dir;         /* the working directory */
    const char *counts_path; /* absolute */
    const gt_counters *host, *device;
} gt_notes;

void gt_notes_write(const gt_notes *notes, gt_buffer *out);
/* `side` is the notes' `host` or `device`. */
char *gt_notes_describe_counts(gt_arena *arena, const gt_notes *notes, const gt_counters *side);
