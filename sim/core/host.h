/* What the checkers need from the operating system, beyond system.h. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    GT_SIM_UNMAPPED,
    GT_SIM_THREAD_DATA, /* thread-local variables of the caller */
    GT_SIM_CONSTANT_DATA,
    GT_SIM_STATIC_DATA,
    GT_SIM_OTHER_DATA /* heaps, stacks and mappings */
} gt_sim_host_kind;

typedef struct {
    gt_sim_host_kind kind;
    uintptr_t start; /* these two are 0 for the first kind and the last */
    size_t size;
} gt_sim_host_memory;

gt_sim_host_memory gt_sim_host_memory_at(uintptr_t address);

/* The most address space that is worth asking for at once. */
extern const size_t gt_sim_largest_arena;

/* Whether nothing has read or written these pages since they were mapped. False if that is not
 * known. */
bool gt_sim_pages_are_untouched(void *pages, size_t size);
/* Gives the memory behind whole pages back. They then read as zeros. */
void gt_sim_pages_discard(void *pages, size_t size);

/* If not, gt_sim_child_start never has an answer. */
extern const bool gt_sim_can_fork;
/* Forks a child that has only the calling thread, no output, and a second of CPU time. Returns true
 * in the child, which must end in gt_sim_child_answer. The parent waits, and gets false with the
 * answer: zeros if there was none. */
bool gt_sim_child_start(void *answer, size_t size);
_Noreturn void gt_sim_child_answer(const void *answer, size_t size);

/* Calls `handler` once if the process aborts, before whoever handled that until now. */
void gt_sim_on_abort(void (*handler)(void));
/* Calls `handler` when the process exits, after the program's destructors. Call it only once, from
 * a constructor. */
void gt_sim_on_exit(void (*handler)(void));
/* Ends the process without its exit handlers, but saves its coverage counts. */
_Noreturn void gt_sim_exit_now(int status);
