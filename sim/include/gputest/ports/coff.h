/* The same as elf.h, for Windows with mingw-w64. */
#pragma once

#define GT_SIM_ASM_NAME(name) #name
#define GT_SIM_ALIAS(from, to) __asm__(".set " #from ", " #to);
#define GT_SIM_HIDDEN

/* To gcc, `printf` here means that of Windows, but the runtime has mingw-w64's. */
#ifdef __clang__
#define GT_SIM_PRINTF_STYLE printf
#else
#define GT_SIM_PRINTF_STYLE gnu_printf
#endif

/* Thread-local variables lie on the heap, where the checkers would take them for the host's. */
#ifdef GT_SIM_CHECKED
GT_SIM_ALIAS(__emutls_get_address, gt_sim_checked_thread_variable)
#endif

/* libcu++ names these, which the C library may lack. As templates they yield to real ones. */
#ifdef __cplusplus
extern "C++" template <class = void>
void *aligned_alloc(__SIZE_TYPE__ alignment, __SIZE_TYPE__ size) noexcept;
extern "C++" template <class = void>
int timespec_get(struct timespec *now, int base) noexcept;
#endif
