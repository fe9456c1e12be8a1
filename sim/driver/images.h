/* Device code as programs pass it. Every image that sim takes is text: PTX, whether gputest-nvcc
 * called it that, a cubin or a fatbin, or several modules of PTX that have been linked. */
#pragma once

#include "call.h"
#include "syntax/tree.h"

typedef struct {
    const char *text, *name; /* the name is for messages, and may be NULL */
    gt_ptx_module *module;   /* NULL once a loader has taken it */
} gt_cu_part;

/* A zeroed one is empty. */
typedef struct {
    gt_ptx_pool pool;
    gt_cu_part *parts;
    size_t count;
    char error[512]; /* why the last call failed */
} gt_cu_image;

/* These return a CUresult and fill `error`. What NVIDIA's tools made is sim-unsupported. */

/* `size` is SIZE_MAX if the data ends with a NUL. */
gt_cu_status gt_cu_image_add(gt_cu_image *image, const void *data, size_t size, const char *name);
gt_cu_status gt_cu_image_add_file(gt_cu_image *image, const char *path);
/* Checks that each name has one definition, that the bodies parse and that the GPU can run it. */
gt_cu_status gt_cu_image_link(gt_cu_image *image);
gt_cu_status gt_cu_image_fail_at(gt_cu_image *image, const gt_cu_part *part,
                                 const gt_ptx_error *error);

/* All its parts as one text, which lasts as long as the image. */
const char *gt_cu_image_text(gt_cu_image *image);
void gt_cu_image_close(gt_cu_image *image);

/* For the pairs of calls that ask for a text's size, and then for the text. Either may be NULL. */
gt_cu_status gt_cu_give_text(const char *text, void *to, size_t *size);
