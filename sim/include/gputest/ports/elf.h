/* How Linux and its C library spell what the other headers need. config.h chooses one such file. */
#pragma once

/* A C name as the assembler has it. */
#define GT_SIM_ASM_NAME(name) #name
/* Sends this object file's calls of the function `from` to `to`. */
#define GT_SIM_ALIAS(from, to) __asm__(".set " #from ", " #to);
#define GT_SIM_PRINTF_STYLE printf
#define GT_SIM_HIDDEN __attribute__((visibility("hidden")))

/* A function in assembly, for the runtime's own use. */
#define GT_SIM_ASSEMBLE(name, body)                                                                \
    __asm__(".pushsection .text\n"                                                                 \
            ".p2align 5\n"                                                                         \
            ".globl " #name "\n"                                                                   \
            ".hidden " #name "\n"                                                                  \
            ".type " #name ", %function\n" #name ":\n" body ".size " #name ", . - " #name "\n"     \
            ".popsection\n")

/* On arm64, x18 is the compiler's to use. */
#define GT_SIM_PLATFORM_REGISTER "x18",
