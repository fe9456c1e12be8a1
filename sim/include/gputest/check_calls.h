/* What code that is compiled with --sim-checks tells the checkers by name. checked.h has the rest.
 */
#pragma once

#include "../host_defines.h"

#include <stdbool.h>
#include <stddef.h>

GT_SIM_BEGIN_C

/* Does the work of a gt_sim_thread_loop. Each thread calls `body` with its own copy. */
void gt_sim_check_threads(const void *arguments, size_t size, void (*body)(void *)) GT_SIM_NOTHROW;
/* The thread leaves its kernel by a `return` statement. */
void gt_sim_check_return(void) GT_SIM_NOTHROW;

/* Up to gt_sim_check_atomic_end, the thread's accesses to these bytes are one atomic operation. */
void gt_sim_check_atomic(const volatile void *pointer, size_t size, bool reads) GT_SIM_NOTHROW;
void gt_sim_check_atomic_end(void) GT_SIM_NOTHROW;
void gt_sim_check_fence(bool whole_device) GT_SIM_NOTHROW;

/* What the compiler's hooks do not tell of a file. Each is announced before main() starts. */
void gt_sim_check_volatile_line(const char *file, int line, bool waits) GT_SIM_NOTHROW;
void gt_sim_check_casts_to_vectors(unsigned sizes) GT_SIM_NOTHROW; /* their sum, each once */
void gt_sim_check_uses_new(void) GT_SIM_NOTHROW;
void gt_sim_check_uses_atomic_types(void) GT_SIM_NOTHROW;

/* A local variable of the host's goes out of scope. */
void gt_sim_check_scope_end(const void *start, size_t size) GT_SIM_NOTHROW;

/* For a test harness that keeps a buffer between guard zones, in an allocation of its own: kernels
 * may use only these bytes, and unless `is_set` must write them before they read them. */
void gt_sim_check_buffer(void *start, size_t size, bool is_set) GT_SIM_NOTHROW;

GT_SIM_END_C

#ifdef GT_SIM_CHECKED
#define GT_SIM_TELL(call) gt_sim_check_##call
#else
#define GT_SIM_TELL(call) (void)0
#endif
