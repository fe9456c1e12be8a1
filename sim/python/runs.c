#include "runs.h"

#include "runtime/work_observer.h"

#include <stdlib.h>
#include <string.h>

/* Each dimension that counts at least doubles the number of elements. */
enum { MAX_RANK = 64 };

typedef struct {
    size_t size, stride; /* the stride is in bytes */
} dimension;

typedef struct {
    size_t run;
    void (*visit)(void *context, char *start, size_t size);
    void *context;
} visitor;

static dimension dimension_of(gt_python_view view, size_t index)
{
    return (dimension){(size_t)view.dimensions[2 * index],
                       (size_t)view.dimensions[2 * index + 1] * view.element_size};
}

size_t gt_python_view_span(gt_python_view view)
{
    size_t span = view.element_size;
    for (size_t i = 0; i < view.rank; i++)
        span += (dimension_of(view, i).size - 1) * dimension_of(view, i).stride;
    return span;
}

static int compare_strides(const void *left, const void *right)
{
    const dimension *a = left, *b = right;
    return (a->stride > b->stride) - (a->stride < b->stride);
}

static void visit_all(const visitor *v, char *start, const dimension *dimensions, size_t rank)
{
    if (!rank) {
        v->visit(v->context, start, v->run);
        return;
    }
    for (size_t i = 0; i < dimensions[rank - 1].size; i++)
        visit_all(v, start + i * dimensions[rank - 1].stride, dimensions, rank - 1);
}

void gt_python_view_each_run(gt_python_view view,
                             void (*visit)(void *context, char *start, size_t size), void *context)
{
    dimension dimensions[MAX_RANK];
    size_t rank = 0, merged = 0;
    for (size_t i = 0; i < view.rank && rank < MAX_RANK; i++) {
        dimensions[rank] = dimension_of(view, i);
        rank += dimensions[rank].size > 1 && dimensions[rank].stride;
    }
    qsort(dimensions, rank, sizeof *dimensions, compare_strides);
    visitor v = {view.element_size, visit, context};
    for (; merged < rank && dimensions[merged].stride <= v.run; merged++)
        v.run += (dimensions[merged].size - 1) * dimensions[merged].stride;
    visit_all(&v, view.start, dimensions + merged, rank - merged);
}

typedef struct {
    void (*visit)(void *context, uintptr_t page, uint64_t *bits);
    void *context;
    uintptr_t page;
    uint64_t bits[GT_SIM_PAGE_WORDS];
} gatherer;

static void gather(void *context, char *start, size_t size)
{
    gatherer *g = context;
    for (uintptr_t at = (uintptr_t)start, end = at + size; at < end; at = (at | 63) + 1) {
        if (at - g->page >= GT_SIM_PAGE) {
            g->visit(g->context, g->page, g->bits);
            memset(g->bits, 0, sizeof g->bits);
            g->page = at - at % GT_SIM_PAGE;
        }
        uint64_t bits = end - at < 64 ? (UINT64_C(1) << (end - at)) - 1 : UINT64_MAX;
        g->bits[(at - g->page) / 64] |= bits << at % 64;
    }
}

void gt_python_view_each_page(gt_python_view view,
                              void (*visit)(void *context, uintptr_t page, uint64_t *bits),
                              void *context)
{
    uintptr_t start = (uintptr_t)view.start;
    gatherer g = {visit, context, start - start % GT_SIM_PAGE, {0}};
    gt_python_view_each_run(view, gather, &g);
    visit(context, g.page, g.bits);
}
