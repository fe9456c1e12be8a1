/* The program and its shared libraries, each with the lines of its code, for the systems that have
 * no libbacktrace. */
#pragma once

#include "debug.h"
#include "line_table.h"

typedef struct gt_sim_image {
    const void *base;     /* where it is loaded */
    uint64_t linked_base; /* that address as its line table has it */
    gt_sim_line_table lines;
    struct gt_sim_image *next;
} gt_sim_image;

/* Returns a new image, which is never freed. It has no lines if they cannot be read. */
typedef gt_sim_image *gt_sim_image_reader(const void *base, const void *data);

/* The image that is loaded at `base`. `read` is called the first time, and is given `data`. */
const gt_sim_image *gt_sim_image_at(const void *base, gt_sim_image_reader *read, const void *data);

/* gt_sim_debug_lines for an instruction of `image`, which may be NULL. */
void gt_sim_image_lines(const gt_sim_image *image, uintptr_t pc, gt_sim_line_visitor *visit,
                        void *data);
