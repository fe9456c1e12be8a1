/* The switch of fibers for arm64, inline. engine/fiber_arm64.c has the rest. */
#pragma once

#define GT_SIM_JUMP "b"

/* The list of registers below must be complete, so it is not used where there are more. */
#ifndef __ARM_FEATURE_SVE
/* Both point to contexts. `hint #36` marks the target of a jump, where the processor checks. */
#define GT_SIM_SWITCH(from, to)                                                                    \
    do {                                                                                           \
        register void *gt_sim_from __asm__("x0") = (from);                                         \
        register void *gt_sim_to __asm__("x1") = (to);                                             \
        __asm__ volatile("mov x2, sp\n"                                                            \
                         "adr x3, 1f\n"                                                            \
                         "stp x2, x29, [x0]\n"                                                     \
                         "str x3, [x0, #16]\n"                                                     \
                         "ldp x2, x29, [x1]\n"                                                     \
                         "ldr x3, [x1, #16]\n"                                                     \
                         "mov sp, x2\n"                                                            \
                         "br x3\n"                                                                 \
                         "1: hint #36"                                                             \
                         : "+r"(gt_sim_from), "+r"(gt_sim_to)                                      \
                         :                                                                         \
                         : "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11", "x12",    \
                           "x13", "x14", "x15", "x16", "x17", "x19", "x20", "x21", "x22", "x23",   \
                           "x24", "x25", "x26", "x27", "x28", "x30",                               \
                           GT_SIM_PLATFORM_REGISTER "v0", "v1", "v2", "v3", "v4", "v5", "v6",      \
                           "v7", "v8", "v9", "v10", "v11", "v12", "v13", "v14", "v15", "v16",      \
                           "v17", "v18", "v19", "v20", "v21", "v22", "v23", "v24", "v25", "v26",   \
                           "v27", "v28", "v29", "v30", "v31", "cc", "memory");                     \
    } while (0)
#endif
