#include "shared.h"

#include "core/report.h"
#include "core/system.h"

#include <stdint.h>
#include <string.h>

enum {
    /* Small overruns stay in slack, as they tend to on a GPU; beyond that they fault. */
    SLACK = 64 << 10,
    DYNAMIC_ROOM = 256 << 10,
    STATIC_ROOM = 256 << 20,
    MAPPED = SLACK + DYNAMIC_ROOM + STATIC_ROOM,
    ALIGNMENT = 128,
    LARGE_ALIGNMENT = 1024,
};

void gt_sim_shared_open(gt_sim_shared_memory *memory)
{
    char *pages = gt_sim_pages_reserve(MAPPED);
    if (!pages || !gt_sim_pages_commit(pages, SLACK + DYNAMIC_ROOM))
        gt_sim_fatal("out of address space for shared memory");
    gt_sim_pages_forbid(pages, SLACK / 2);
    *memory = (gt_sim_shared_memory){.base = pages + SLACK};
}

void gt_sim_shared_close(gt_sim_shared_memory *memory)
{
    gt_sim_pages_unmap(memory->base - SLACK, MAPPED);
}

void *gt_sim_shared_add(gt_sim_shared_memory *memory, size_t size)
{
    size_t alignment = size >= LARGE_ALIGNMENT ? LARGE_ALIGNMENT : ALIGNMENT;
    size_t offset = (memory->static_size + alignment - 1) & ~(alignment - 1);
    if (offset + size > STATIC_ROOM)
        gt_sim_fatal("the program's __shared__ variables take more than %d MiB", STATIC_ROOM >> 20);
    if (!gt_sim_pages_commit(memory->base + DYNAMIC_ROOM + offset, size))
        gt_sim_fatal("out of memory");
    memory->static_size = offset + size;
    return memory->base + DYNAMIC_ROOM + offset;
}

bool gt_sim_shared_holds(const gt_sim_shared_memory *memory, const void *address)
{
    return (uintptr_t)address - (uintptr_t)memory->base < DYNAMIC_ROOM + memory->static_size;
}

void gt_sim_shared_save(const gt_sim_shared_memory *memory, size_t dynamic_size,
                        gt_sim_shared_copy *copy)
{
    copy->bytes = gt_sim_realloc(copy->bytes, dynamic_size + memory->static_size);
    copy->dynamic_size = dynamic_size;
    copy->static_size = memory->static_size;
    memcpy(copy->bytes, memory->base, dynamic_size);
    memcpy(copy->bytes + dynamic_size, memory->base + DYNAMIC_ROOM, copy->static_size);
}

void gt_sim_shared_restore(gt_sim_shared_memory *memory, const gt_sim_shared_copy *copy)
{
    memcpy(memory->base, copy->bytes, copy->dynamic_size);
    memcpy(memory->base + DYNAMIC_ROOM, copy->bytes + copy->dynamic_size, copy->static_size);
}
