#include "flow.h"

/* A block while it is laid out. Its own branches are taken off, and added again at the end. */
typedef struct node {
    gt_ptx_basic_block block;
    gt_ptx_instruction *branch; /* to successors[0], or NULL */
    struct node *successors[2]; /* the second is where it goes otherwise; either may be NULL */
    uint32_t written_at, rank;  /* in the text, and in reverse postorder from 1 */
    unsigned visited_successors;
    bool is_visited, is_header;
    struct node *loop, *outermost; /* headers of the loops around it, but for its own */
    struct node *next, *inner_first, *inner_last;
} node;

typedef struct {
    gt_ptx_builder *b;
    node **nodes, **ranked;
    size_t count, ranked_count;
} graph;

static node *node_of(const gt_ptx_instruction *label)
{
    return (node *)label->block;
}

static node *add_node(graph *g, gt_ptx_instruction *label)
{
    node *added = GT_PTX_NEW(g->b->pool, node, 1);
    added->block.label = added->block.last = label;
    added->written_at = (uint32_t)g->count;
    label->block = &added->block;
    return *GT_PTX_PUSH(g->b->pool, g->nodes, g->count) = added;
}

static bool ends_block(const gt_ptx_instruction *in)
{
    return in->operation >= GT_PTX_OP_BRANCH;
}

static void split(graph *g, gt_ptx_routine *routine)
{
    node *current = add_node(g, routine->first);
    for (gt_ptx_instruction *in = routine->first->next; in; in = in->next) {
        if (in->operation == GT_PTX_OP_LABEL) {
            current = add_node(g, in);
            continue;
        }
        current->block.last = in;
        if (ends_block(in) && in->next && in->next->operation != GT_PTX_OP_LABEL) {
            gt_ptx_build_after(g->b, in);
            gt_ptx_emit(g->b, GT_PTX_OP_LABEL, 0, 0);
        }
    }
}

static void connect(graph *g)
{
    for (size_t i = 0; i < g->count; i++) {
        node *n = g->nodes[i];
        gt_ptx_instruction *last = n->block.last;
        if (last->operation < GT_PTX_OP_JUMP)
            n->successors[1] = g->nodes[i + 1];
        if (last->operation != GT_PTX_OP_BRANCH && last->operation != GT_PTX_OP_JUMP)
            continue;
        n->branch = last->operation == GT_PTX_OP_BRANCH ? last : NULL;
        n->successors[!n->branch] = node_of(last->target);
        n->block.last = last->previous;
    }
}

static bool only_passes_on(const node *n)
{
    return n && n->block.last == n->block.label && !n->branch;
}

/* Skips the blocks that only jump. `outermost` marks the path, which may be a circle. */
static node *destination(node *start)
{
    node *end = start;
    for (; only_passes_on(end) && end->outermost != start; end = end->successors[1])
        end->outermost = start;
    for (node *n = start, *next; n && n->outermost == start; n = next) {
        next = n->successors[1];
        n->outermost = NULL;
        n->successors[1] = end;
    }
    return end;
}

static void shorten_edges(graph *g)
{
    for (size_t i = 0; i < g->count; i++) {
        node *n = g->nodes[i];
        for (int edge = 0; edge < 2; edge++)
            n->successors[edge] = destination(n->successors[edge]);
    }
}

/* The successor that is written later is visited first, and so stays later. */
static node *next_to_visit(node *n)
{
    bool swaps = n->successors[0] && n->successors[0]->written_at < n->successors[1]->written_at;
    while (n->visited_successors < 2) {
        node *next = n->successors[n->visited_successors++ ^ swaps];
        if (next && !next->is_visited)
            return next;
    }
    return NULL;
}

static void rank(graph *g)
{
    node **path = GT_PTX_NEW(g->b->pool, node *, g->count);
    node **end = GT_PTX_NEW(g->b->pool, node *, g->count) + g->count;
    size_t depth = 1;
    g->ranked = end;
    path[0] = g->nodes[0];
    path[0]->is_visited = true;
    while (depth) {
        node *next = next_to_visit(path[depth - 1]);
        if (next) {
            next->is_visited = true;
            path[depth++] = next;
        } else {
            *--g->ranked = path[--depth];
        }
    }
    g->ranked_count = (size_t)(end - g->ranked);
    for (size_t i = 0; i < g->ranked_count; i++)
        g->ranked[i]->rank = (uint32_t)i + 1;
}

static void add_predecessor(graph *g, node *to, node *from)
{
    *GT_PTX_PUSH(g->b->pool, to->block.predecessors, to->block.predecessor_count) = &from->block;
}

static void add_as_predecessor(graph *g, node *n)
{
    for (int edge = 0; edge < 2; edge++) {
        if (n->successors[edge])
            add_predecessor(g, n->successors[edge], n);
    }
}

static node *outermost_loop(node *n)
{
    node *top = n;
    while (top->outermost)
        top = top->outermost;
    for (node *next; n != top; n = next) {
        next = n->outermost;
        n->outermost = top;
    }
    return top;
}

/* Inner loops have been found already. `work` has room for all nodes. */
static void find_loop(node *header, node **work)
{
    size_t count = 1;
    work[0] = header;
    while (count) {
        node *n = work[--count];
        for (size_t i = 0; i < n->block.predecessor_count; i++) {
            node *member = outermost_loop((node *)n->block.predecessors[i]);
            header->is_header |= member->rank >= header->rank;
            if (member->rank > header->rank) {
                member->loop = member->outermost = header;
                work[count++] = member;
            }
        }
    }
}

/* With several ways back, lanes that took an early one would run ahead of the others. So all go
 * through one block at the loop's end, which this returns. */
static node *give_one_latch(graph *g, node *header, node *last)
{
    node *latch = NULL;
    for (size_t i = 0; i < header->block.predecessor_count; i++) {
        const node *from = (node *)header->block.predecessors[i];
        if (from->rank >= header->rank &&
            (from != last || (from != header && from->loop != header)))
            latch =
                latch ? latch : add_node(g, gt_ptx_new_instruction(g->b, GT_PTX_OP_LABEL, 0, 0));
    }
    for (size_t i = 0; latch && i < header->block.predecessor_count; i++) {
        node *from = (node *)header->block.predecessors[i];
        for (int edge = 0; edge < 2 && from->rank >= header->rank; edge++) {
            if (from->successors[edge] == header)
                from->successors[edge] = latch;
        }
    }
    if (!latch)
        return last;
    latch->successors[1] = header;
    return last->next = latch;
}

/* Returns the first node of the list that `next` links. */
static node *order(graph *g)
{
    node whole = {0}, **work = GT_PTX_NEW(g->b->pool, node *, g->count);
    for (size_t i = g->ranked_count; i--;)
        find_loop(g->ranked[i], work);
    for (size_t i = g->ranked_count; i--;) {
        node *n = g->ranked[i], *around = n->loop ? n->loop : &whole;
        node *last = n->inner_last ? n->inner_last : n;
        n->next = n->inner_first;
        if (n->is_header)
            last = give_one_latch(g, n, last);
        last->next = around->inner_first;
        around->inner_first = n;
        if (!around->inner_last)
            around->inner_last = last;
    }
    return whole.inner_first;
}

static void append_block(gt_ptx_builder *b, node *n)
{
    for (gt_ptx_instruction *in = n->block.label, *next; in; in = next) {
        next = in == n->block.last ? NULL : in->next;
        gt_ptx_insert(b, in);
    }
    b->statement = n->block.last->statement;
    b->location = n->block.last->site.location;
    node *taken = n->successors[0], *otherwise = n->successors[1];
    if (n->branch && taken != otherwise) {
        if (taken == n->next || (otherwise != n->next && otherwise->rank < taken->rank)) {
            n->branch->traits ^= GT_PTX_INVERTS;
            taken = n->successors[1];
            otherwise = n->successors[0];
        }
        n->branch->target = taken->block.label;
        gt_ptx_insert(b, n->branch);
    }
    if (otherwise && otherwise != n->next)
        gt_ptx_branch(b, NULL, false, otherwise->block.label);
}

void gt_ptx_lay_out(gt_ptx_builder *b, gt_ptx_routine *routine)
{
    graph g = {.b = b};
    split(&g, routine);
    connect(&g);
    shorten_edges(&g);
    rank(&g);
    for (size_t i = 0; i < g.ranked_count; i++)
        add_as_predecessor(&g, g.ranked[i]);
    node *first = order(&g);

    uint32_t place = 0;
    for (node *n = first; n; n = n->next) {
        n->block.predecessor_count = 0;
        n->rank = place++;
    }
    b->routine = routine;
    b->before = routine->first = routine->last = NULL;
    for (node *n = first; n; n = n->next) {
        add_as_predecessor(&g, n);
        append_block(b, n);
    }
}
