/* The bytes of a strided tensor. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* It has at least one element, and no negative stride. */
typedef struct {
    char *start;
    size_t element_size, rank;
    const int64_t *dimensions; /* a size and a stride in elements for each */
} gt_python_view;

/* From its first byte to its last. */
size_t gt_python_view_span(gt_python_view view);

/* Visits each of its bytes, in runs that are as long as its strides allow. Only a view whose
 * elements overlap, other than by a stride of 0, has a byte visited twice. */
void gt_python_view_each_run(gt_python_view view,
                             void (*visit)(void *context, char *start, size_t size), void *context);

/* Visits the pages that it has bytes in, with a bit set for each of those. A page comes twice only
 * if the view's rows interleave. */
void gt_python_view_each_page(gt_python_view view,
                              void (*visit)(void *context, uintptr_t page, uint64_t *bits),
                              void *context);
