/* Hooks in the C library's functions, for all code in the process. They are called only on Linux,
 * and only if the runtime comes before the C library in the order of lookup. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { GT_SIM_PLAIN_TRANSFER = -1 };

/* Around calls such as read and fwrite, in which the kernel touches the program's memory. */
typedef struct {
    /* Returns a token for `end`, or GT_SIM_PLAIN_TRANSFER to hear no more. */
    int (*begin)(uintptr_t start, size_t size);
    /* `is_write` is whether the memory was written. */
    void (*end)(int token, uintptr_t start, size_t moved, bool is_write);
} gt_sim_transfer_hooks;

void gt_sim_interpose_transfers(const gt_sim_transfer_hooks *hooks);
/* Before `free`, and so `delete`, releases a block. */
void gt_sim_interpose_free(void (*hook)(const void *start, size_t size));
