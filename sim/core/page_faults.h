/* Page protection as a way to see accesses by code that has no hooks. Only Linux has it here. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { GT_SIM_NO_ACCESS, GT_SIM_READ_ONLY_ACCESS, GT_SIM_FULL_ACCESS } gt_sim_protection;

bool gt_sim_pages_protect(void *pages, size_t size, gt_sim_protection protection);

typedef enum {
    GT_SIM_FAULT_IS_REAL, /* it goes to whoever handles crashes */
    GT_SIM_FAULT_RETRY,
    /* The same, and `after_step` is called once the instruction has run. Only x86-64 can. */
    GT_SIM_FAULT_STEP,
} gt_sim_fault_verdict;

/* If not, `is_write` is always false. */
extern const bool gt_sim_faults_tell_writes;

/* Shows each access to a protected page to `on_fault` first, on the thread that made it. Call it
 * each time that pages are protected: a test framework may have taken the signal meanwhile.
 * Returns false if nothing should be protected, as under a debugger, which would stop each time. */
bool gt_sim_page_faults_catch(gt_sim_fault_verdict (*on_fault)(uintptr_t address, bool is_write),
                              void (*after_step)(void));
