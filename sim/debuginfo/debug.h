/* What the running program says of itself: its calls, lines and symbols. Any thread may ask. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Stores the calling thread's return addresses, from the innermost. Returns how many. */
unsigned gt_sim_debug_calls(uintptr_t *pcs, unsigned most);

/* Is given the line of an instruction and then, where those are known, the lines at which it was
 * inlined. Returns true to hear no more. */
typedef bool gt_sim_line_visitor(void *data, const char *file, int line);
void gt_sim_debug_lines(uintptr_t pc, gt_sim_line_visitor *visit, void *data);

typedef struct {
    const char *name; /* as the linker has it; NULL if there is none. Good until the next call */
    uintptr_t start;
    size_t size; /* 0 if it is not known */
} gt_sim_symbol;

gt_sim_symbol gt_sim_symbol_at(uintptr_t address);
