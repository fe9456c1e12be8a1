/* Fibers for arm64. gputest/ports/arm64.h holds the same switch, inline. */
#include "fiber.h"

#include <gputest/config.h>

/* `move` is "stp" or "ldp": of the registers that a call preserves. */
#define PRESERVED(move)                                                                            \
    move " x19, x20, [sp, #0]\n" move " x21, x22, [sp, #16]\n" move " x23, x24, [sp, #32]\n" move  \
         " x25, x26, [sp, #48]\n" move " x27, x28, [sp, #64]\n" move " d8, d9, [sp, #80]\n" move   \
         " d10, d11, [sp, #96]\n" move " d12, d13, [sp, #112]\n" move " d14, d15, [sp, #128]\n"

/* Leaves the context at x0, to go on at the next label 1. */
#define SUSPEND                                                                                    \
    "sub sp, sp, #160\n" PRESERVED("stp") "str x30, [sp, #144]\n"                                  \
                                          "mov x9, sp\n"                                           \
                                          "adr x10, 1f\n"                                          \
                                          "stp x9, x29, [x0]\n"                                    \
                                          "str x10, [x0, #16]\n"

#define RESUME_HERE                                                                                \
    "1: hint #36\n" PRESERVED("ldp") "ldr x30, [sp, #144]\n"                                       \
                                     "add sp, sp, #160\n"                                          \
                                     "ret\n"

#define JUMP_TO(context)                                                                           \
    "ldp x9, x29, [" context "]\n"                                                                 \
    "ldr x10, [" context ", #16]\n"                                                                \
    "mov sp, x9\n"                                                                                 \
    "br x10\n"

GT_SIM_ASSEMBLE(gt_sim_fiber_switch, SUSPEND JUMP_TO("x1") RESUME_HERE);

GT_SIM_ASSEMBLE(gt_sim_fiber_jump, JUMP_TO("x0"));

/* The undefined return address ends a debugger's backtrace. */
GT_SIM_ASSEMBLE(gt_sim_fiber_start, ".cfi_startproc\n"
                                    ".cfi_undefined x30\n" SUSPEND "mov sp, x1\n"
                                    "mov x29, xzr\n"
                                    "blr x2\n"
                                    "brk #1\n" RESUME_HERE ".cfi_endproc\n");
