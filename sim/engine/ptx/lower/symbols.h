/* What the names in a function stand for: registers, labels, addresses and other functions. */
#pragma once

#include "lowering.h"

typedef struct {
    gt_ptx_register **items;
    unsigned count;
} gt_ptx_registers;

/* NULL if it is not declared, as a special register is not. */
gt_ptx_symbol *gt_ptx_symbol_of(gt_ptx_lowering *l, const gt_ptx_term *name);

/* A vector has a register for each element, and a .b128 has two. A parameter of a device function
 * or of a call is kept in registers too: a dword if it is one, or else words. */
gt_ptx_registers gt_ptx_registers_of(gt_ptx_lowering *l, const gt_ptx_symbol *symbol,
                                     const char *name);
bool gt_ptx_is_in_registers(const gt_ptx_lowering *l, const gt_ptx_symbol *symbol);
/* The generic address of a parameter of the kernel. */
gt_ptx_register *gt_ptx_parameter_address(gt_ptx_lowering *l, const gt_ptx_symbol *symbol);
/* Where a parameter lies in a launch's bytes. With NULL, the size of them all. */
size_t gt_ptx_parameter_offset(const gt_ptx_function *kernel, const gt_ptx_symbol *parameter);

/* A dword with the symbol's address in its own state space, which `space` is set to. */
gt_ptx_register *gt_ptx_address_of(gt_ptx_lowering *l, gt_ptx_symbol *symbol, gt_ptx_space *space);
gt_ptx_instruction *gt_ptx_label_of(gt_ptx_lowering *l, const gt_ptx_symbol *label);

/* The instructions by which the function takes its parameters and gives its results. */
void gt_ptx_emit_enter(gt_ptx_lowering *l);
void gt_ptx_emit_return(gt_ptx_lowering *l);

/* Adds the function to the program, to be lowered in its turn. */
gt_ptx_routine *gt_ptx_routine_of(gt_ptx_linkage_state *whole, gt_ptx_function *function);
const gt_sim_location *gt_ptx_location_of(gt_ptx_linkage_state *whole,
                                          const gt_ptx_function *function, gt_ptx_place place);
/* Once all functions are lowered. */
void gt_ptx_place_dynamic_shared(gt_ptx_linkage_state *whole);
