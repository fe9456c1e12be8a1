#include "handles.h"

#include "core/report.h"
#include "state.h"

#include <string.h>

enum { QUARANTINE_SIZE = 256, FIRST_CHUNK = 64 << 10, MAX_CHUNKS = 32 };

/* It lies just before its object. */
typedef struct gt_sim_handle {
    _Alignas(max_align_t) const gt_sim_handle_kind *kind; /* NULL while closed */
    struct gt_sim_handle *next_free;
    gt_sim_gpu_context *context;
    unsigned generation; /* of the context */
} gt_sim_handle;

/* All objects lie in these, so that a wild handle is refused without being read. Each chunk is
 * twice as large as the one before. */
static char *chunks[MAX_CHUNKS];
static _Atomic int chunk_count;
static size_t unused; /* bytes at the end of the last one */

static size_t chunk_size(int index)
{
    return (size_t)FIRST_CHUNK << index;
}

static gt_sim_handle *take_new(size_t object_size)
{
    size_t unit = sizeof(gt_sim_handle), size = unit + (object_size + unit - 1) / unit * unit;
    while (unused < size) {
        unused = chunk_size(chunk_count);
        chunks[chunk_count] = gt_sim_alloc(unused);
        chunk_count++;
    }
    char *start = chunks[chunk_count - 1] + chunk_size(chunk_count - 1) - unused;
    unused -= size;
    return (gt_sim_handle *)start;
}

static bool is_in_chunks(uintptr_t address)
{
    for (int i = chunk_count; i-- > 0;) {
        size_t offset = address - (uintptr_t)chunks[i];
        if (offset < chunk_size(i))
            return offset % sizeof(gt_sim_handle) == 0;
    }
    return false;
}

void *gt_sim_handle_open(gt_sim_handle_kind *kind)
{
    gt_sim_lock();
    gt_sim_handle *handle = kind->oldest_free;
    if (kind->free_count > QUARANTINE_SIZE) {
        kind->oldest_free = handle->next_free;
        kind->free_count--;
    } else {
        handle = take_new(kind->size);
    }
    gt_sim_unlock();
    gt_sim_gpu_context *context = gt_sim_context_on(gt_sim_current_device());
    *handle = (gt_sim_handle){.kind = kind, .context = context, .generation = context->generation};
    return memset(handle + 1, 0, kind->size);
}

bool gt_sim_handle_is_open(const gt_sim_handle_kind *kind, const void *object)
{
    if (!is_in_chunks((uintptr_t)object - sizeof(gt_sim_handle)))
        return false;
    const gt_sim_handle *handle = (const gt_sim_handle *)object - 1;
    return handle->kind == kind &&
           (!kind->in_context || handle->generation == handle->context->generation);
}

gt_sim_gpu_context *gt_sim_handle_context(const void *object)
{
    return ((const gt_sim_handle *)object - 1)->context;
}

int gt_sim_handle_device(const void *object)
{
    return gt_sim_handle_context(object)->device;
}

void gt_sim_handle_close(gt_sim_handle_kind *kind, void *object)
{
    gt_sim_handle *handle = (gt_sim_handle *)object - 1;
    handle->kind = NULL;
    gt_sim_lock();
    *(kind->free_count++ ? &kind->newest_free->next_free : &kind->oldest_free) = handle;
    kind->newest_free = handle;
    gt_sim_unlock();
}
