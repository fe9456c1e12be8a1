#include "debug.h"

#include "core/lock.h"

#include <backtrace.h>

/* A file without debugging information only makes places unknown. */
static void ignore_error(void *data, const char *message, int number)
{
    (void)data, (void)message, (void)number;
}

static struct backtrace_state *debug_info(void)
{
    static struct backtrace_state *state;
    gt_sim_lock();
    if (!state)
        state = backtrace_create_state(NULL, 1, ignore_error, NULL);
    gt_sim_unlock();
    return state;
}

typedef struct {
    uintptr_t *next, *end;
} room;

static int add_pc(void *data, uintptr_t pc)
{
    room *left = data;
    *left->next++ = pc + 1; /* the library has stepped back into the call */
    return left->next == left->end;
}

unsigned gt_sim_debug_calls(uintptr_t *pcs, unsigned most)
{
    room left = {pcs, pcs + most};
    backtrace_simple(debug_info(), 1, add_pc, ignore_error, &left);
    return (unsigned)(left.next - pcs);
}

typedef struct {
    gt_sim_line_visitor *visit;
    void *data;
} visitor;

static int add_frame(void *data, uintptr_t pc, const char *file, int line, const char *function)
{
    const visitor *v = data;
    (void)pc, (void)function;
    return file && v->visit(v->data, file, line);
}

void gt_sim_debug_lines(uintptr_t pc, gt_sim_line_visitor *visit, void *data)
{
    backtrace_pcinfo(debug_info(), pc, add_frame, ignore_error, &(visitor){visit, data});
}

static void keep_symbol(void *data, uintptr_t pc, const char *name, uintptr_t start, uintptr_t size)
{
    (void)pc;
    *(gt_sim_symbol *)data = (gt_sim_symbol){name, start, size};
}

gt_sim_symbol gt_sim_symbol_at(uintptr_t address)
{
    gt_sim_symbol symbol = {0};
    backtrace_syminfo(debug_info(), address, keep_symbol, ignore_error, &symbol);
    return symbol;
}
