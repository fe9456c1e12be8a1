/* The same as elf.h, for macOS. */
#pragma once

#define GT_SIM_ASM_NAME(name) "_" #name
/* An alias of an undefined name would be an indirect symbol, which Apple's linkers treat
 * differently. A local function that jumps there leaves the caller's frame as it is. */
#define GT_SIM_ALIAS(from, to)                                                                     \
    __asm__(".text\n.p2align 2\n_" #from ":\n" GT_SIM_JUMP " _" #to "\n");
#define GT_SIM_PRINTF_STYLE printf
#define GT_SIM_HIDDEN __attribute__((visibility("hidden")))

#define GT_SIM_ASSEMBLE(name, body)                                                                \
    __asm__(".text\n"                                                                              \
            ".p2align 5\n"                                                                         \
            ".private_extern _" #name "\n_" #name ":\n" body)

/* On arm64, x18 is the system's. */
#define GT_SIM_PLATFORM_REGISTER
