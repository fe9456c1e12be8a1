/* The shared memory of one worker. Its addresses never change, so that compiled code can keep
 * them; a block that is set aside takes a copy of the contents with it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    char *base;         /* the dynamic part, and then the __shared__ variables */
    size_t static_size; /* of all the variables that this worker has met */
} gt_sim_shared_memory;

typedef struct {
    char *bytes;
    size_t dynamic_size, static_size;
} gt_sim_shared_copy;

void gt_sim_shared_open(gt_sim_shared_memory *memory);
void gt_sim_shared_close(gt_sim_shared_memory *memory);

void *gt_sim_shared_add(gt_sim_shared_memory *memory, size_t size);
bool gt_sim_shared_holds(const gt_sim_shared_memory *memory, const void *address);

/* `copy` is zeroed or holds an earlier copy. Its owner frees copy->bytes. */
void gt_sim_shared_save(const gt_sim_shared_memory *memory, size_t dynamic_size,
                        gt_sim_shared_copy *copy);
void gt_sim_shared_restore(gt_sim_shared_memory *memory, const gt_sim_shared_copy *copy);
