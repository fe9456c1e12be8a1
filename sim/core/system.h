/* What the simulator needs from the operating system, apart from POSIX threads and fibers. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Zeroed pages that take no memory until they are touched. Returns NULL on failure. */
void *gt_sim_pages_map(size_t size);
/* The same for far more than will be used. Windows counts all that gt_sim_pages_map gives against
 * its limit on memory, but these only once they are touched or committed. */
void *gt_sim_pages_reserve(size_t size);
/* Makes reserved bytes fit for the system's own calls. Returns false if memory has run out. */
bool gt_sim_pages_commit(void *start, size_t size);
/* Takes all that one call gave. */
void gt_sim_pages_unmap(void *pages, size_t size);
/* Makes any access to them a fault. */
void gt_sim_pages_forbid(void *pages, size_t size);
/* Says that they will be used densely, so large pages pay. */
void gt_sim_pages_expect_dense(void *pages, size_t size);
size_t gt_sim_page_size(void);

int gt_sim_cpu_count(void);
/* Starts a detached thread that takes no signals but its own faults. */
bool gt_sim_helper_start(void *(*body)(void *));
/* Whether any other thread of the process is running or ready to. False where that is not known. */
bool gt_sim_other_threads_are_running(void);
/* As pthread_atfork. */
void gt_sim_on_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void));
/* On a clock that never goes back. */
double gt_sim_seconds(void);
/* The start of the function that holds the instruction at `address`, or NULL. */
const void *gt_sim_function_at(void *address);

typedef enum {
    GT_SIM_BAD_ADDRESS,
    GT_SIM_BAD_ALIGNMENT,
    GT_SIM_BAD_DIVISION,
    GT_SIM_BAD_INSTRUCTION,
    GT_SIM_BAD_DEPTH /* a stack overflow, where the system tells that from a bad address */
} gt_sim_signal;

/* Runs on the thread that faulted. It may call gt_sim_fibers_escape; if it returns, the fault goes
 * to whoever handled it before. */
typedef void gt_sim_signal_handler(gt_sim_signal signal, void *address);

/* Takes over the fault signals, unless it holds them already. Each engine has one handler. */
void gt_sim_signals_catch(gt_sim_signal_handler *handler);
/* Gives this thread a stack for the handler, so that it can run after a stack overflow. Returns
 * what gt_sim_signal_stack_close needs. */
void *gt_sim_signal_stack_open(void);
void gt_sim_signal_stack_close(void *stack);
