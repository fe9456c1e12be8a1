/* ELF notes by which libcuda.so.1 finds the runtime in a process. Unlike symbols, they can be seen
 * in a program that linked the runtime statically and exports nothing. */
#pragma once

#define GT_SIM_NOTE_OWNER "gputest"
#define GT_SIM_RUNTIME_NOTE 1
#define GT_SIM_DRIVER_NOTE 2

/* A note whose four bytes hold the distance from themselves to `symbol`, which must be static. */
#define GT_SIM_NOTE(type, symbol) GT_SIM_NOTE_OF(type, symbol)
#define GT_SIM_NOTE_OF(type, symbol)                                                               \
    __asm__(".pushsection .note.gputest, \"a\", %note\n"                                           \
            ".balign 4\n"                                                                          \
            ".long 8, 4, " #type "\n"                                                              \
            ".asciz \"" GT_SIM_NOTE_OWNER "\"\n"                                                   \
            ".long " #symbol " - .\n"                                                              \
            ".popsection");
