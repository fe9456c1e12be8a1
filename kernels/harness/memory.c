#include "harness/memory.h"

#include "record/cuda_status.h"

#include <stdlib.h>
#include <string.h>

enum { SLAB_BYTES = 4 << 20, DEVICE_ALIGNMENT = 256 };

static char *guard_of(char *copy)
{
    return copy ? copy - GT_HARNESS_GUARD : NULL;
}

static char *allocate_guarded(const gt_harness_buffer *buffer)
{
    char *block =
        gt_harness_allocate(buffer->owner, buffer->spec.name, gt_harness_guarded_bytes(buffer));
    return block + GT_HARNESS_GUARD;
}

gt_harness_buffer *gt_harness_add(gt_harness_case *current, const gt_harness_buffer_spec *spec,
                                  long long count)
{
    const long long most_bytes = 1LL << 44;
    long long size = (long long)spec->layout->size;
    if (count < 0 || count > most_bytes / size)
        GT_HARNESS_REFUSE(current, "the count of '%s' comes to %lld", spec->name, count);
    if (spec->symbol && (size_t)(count * size) > spec->symbol->size)
        GT_HARNESS_REFUSE(current, "the count of '%s' comes to %lld, but the variable holds %zu",
                          spec->name, count, spec->symbol->size / spec->layout->size);
    gt_harness_buffer *buffer = gt_harness_allocate(current, spec->name, sizeof *buffer);
    *buffer = (gt_harness_buffer){*spec, (size_t)count, current->buffer_count++, .owner = current};
    *current->last = buffer;
    current->last = &buffer->next;
    buffer->before = allocate_guarded(buffer);
    gt_harness_poison(buffer);
    return buffer;
}

/* An allocation of its own, with a guard zone on each side. Every buffer on the simulator is
 * placed here, and comes again if its poison is changed. The kernel may use
 * gt_harness_bytes(buffer) bytes at `device`, which hold poison unless the buffer is filled. */
static void place_alone(gt_harness_buffer *buffer)
{
    gt_harness_case *current = buffer->owner;
    size_t bytes = gt_harness_guarded_bytes(buffer);
    void *start = guard_of(buffer->device);
    if (!start)
        gt_harness_require(current, current->runtime->allocate(&start, bytes), "cudaMalloc");
    buffer->device = (char *)start + GT_HARNESS_GUARD;
    gt_harness_require(current, current->runtime->upload(start, guard_of(buffer->before), bytes),
                       "copying to the device");
    gt_device_describe_buffer(buffer->device, gt_harness_bytes(buffer), buffer->is_filled);
}

/* memcheck would take a guard zone for part of the buffer, and initcheck would take poison for
 * data. The run without compute-sanitizer has already compared the outputs. */
static void place_for_sanitizer(gt_harness_buffer *buffer)
{
    gt_harness_case *current = buffer->owner;
    size_t bytes = gt_harness_bytes(buffer);
    void *start = buffer->device;
    buffer->is_unguarded = true;
    buffer->is_uninitialized = !buffer->is_filled;
    /* As in the other runs, an empty buffer still gets a non-null pointer. */
    if (!start)
        gt_harness_require(current, current->runtime->allocate(&start, bytes ? bytes : 1),
                           "cudaMalloc");
    buffer->device = start;
    if (buffer->is_filled)
        gt_harness_require(current, current->runtime->upload(start, buffer->before, bytes),
                           "copying to the device");
}

static void take_room_in_slab(gt_harness_buffer *buffer)
{
    gt_harness_case *current = buffer->owner;
    gt_harness_slab *slab = &current->slab;
    if (!slab->device) {
        void *start;
        gt_harness_require(current, current->runtime->allocate(&start, SLAB_BYTES), "cudaMalloc");
        slab->device = start;
    }
    if (!slab->host)
        slab->host = gt_harness_allocate(current, buffer->spec.name, SLAB_BYTES);
    size_t bytes = gt_harness_guarded_bytes(buffer);
    buffer->device = slab->device + slab->used + GT_HARNESS_GUARD;
    buffer->after = slab->host + slab->used + GT_HARNESS_GUARD;
    buffer->is_in_slab = true;
    slab->used += (bytes + DEVICE_ALIGNMENT - 1) / DEVICE_ALIGNMENT * DEVICE_ALIGNMENT;
}

long long gt_harness_symbol_count(const gt_harness_symbol *symbol, const gt_harness_layout *layout)
{
    return (long long)(symbol->size / layout->size);
}

void gt_harness_set_symbol(gt_harness_case *current, const gt_harness_symbol *symbol,
                           const void *value, size_t bytes)
{
    gt_harness_require(current, symbol->upload(value, bytes), "cudaMemcpyToSymbol");
}

void gt_harness_place(gt_harness_buffer *buffer)
{
    gt_harness_case *current = buffer->owner;
    size_t bytes = gt_harness_guarded_bytes(buffer);
    /* A checker can tell buffers apart only if each has an allocation. */
    bool is_sanitized = getenv(GT_SANITIZER_VARIABLE) != NULL;
    bool is_watched = current->is_on_sim || is_sanitized;
    bool fits_slab =
        !is_watched && !buffer->spec.symbol && bytes <= SLAB_BYTES - current->slab.used;
    if (!buffer->after && fits_slab)
        take_room_in_slab(buffer);
    else if (!buffer->after)
        buffer->after = allocate_guarded(buffer);

    if (!buffer->is_in_slab && !buffer->spec.symbol && !is_sanitized) {
        place_alone(buffer);
        return;
    }
    memcpy(guard_of(buffer->after), guard_of(buffer->before), bytes);
    if (buffer->spec.symbol)
        gt_harness_set_symbol(current, buffer->spec.symbol, buffer->before,
                              gt_harness_bytes(buffer));
    else if (is_sanitized)
        place_for_sanitizer(buffer);
}

void gt_harness_set_view(gt_harness_case *current, gt_harness_view view)
{
    current->view = view;
    for (gt_harness_buffer *buffer = current->buffers; buffer; buffer = buffer->next) {
        if (view != GT_HARNESS_REFERENCE || buffer->reference)
            continue;
        buffer->reference = allocate_guarded(buffer);
        memcpy(guard_of(buffer->reference), guard_of(buffer->before),
               gt_harness_guarded_bytes(buffer));
    }
}

void *gt_harness_pointer(gt_harness_buffer *buffer)
{
    gt_harness_view view = buffer->owner->view;
    return view == GT_HARNESS_REFERENCE                        ? buffer->reference
           : view == GT_HARNESS_DEVICE && !buffer->spec.symbol ? buffer->device
                                                               : buffer->before;
}

void gt_harness_memory_upload(gt_harness_case *current)
{
    const gt_harness_slab *slab = &current->slab;
    if (slab->used)
        gt_harness_require(current, current->runtime->upload(slab->device, slab->host, slab->used),
                           "copying to the device");
}

static int download_alone(const gt_harness_buffer *buffer)
{
    /* initcheck reports a copy of memory that nothing wrote. */
    if (buffer->is_uninitialized)
        return 0;
    if (buffer->is_unguarded)
        return buffer->owner->runtime->download(buffer->after, buffer->device,
                                                gt_harness_bytes(buffer));
    if (!buffer->spec.symbol)
        return buffer->owner->runtime->download(guard_of(buffer->after), guard_of(buffer->device),
                                                gt_harness_guarded_bytes(buffer));
    /* One that the suite only sets is not worth a copy: a kernel cannot write a constant. */
    return buffer->expected ? buffer->spec.symbol->download(buffer->after, gt_harness_bytes(buffer))
                            : 0;
}

void gt_harness_memory_download(gt_harness_case *current)
{
    const gt_harness_slab *slab = &current->slab;
    int status = slab->used ? current->runtime->download(slab->host, slab->device, slab->used) : 0;
    for (gt_harness_buffer *buffer = current->buffers; buffer && !status; buffer = buffer->next)
        status = buffer->is_in_slab ? 0 : download_alone(buffer);
    gt_harness_require(current, status, "copying from the device");
}

void gt_harness_memory_release(gt_harness_case *current)
{
    while (current->buffers) {
        gt_harness_buffer *buffer = current->buffers;
        current->buffers = buffer->next;
        if (!buffer->is_in_slab && buffer->device)
            current->runtime->release(buffer->is_unguarded ? buffer->device
                                                           : guard_of(buffer->device));
        if (!buffer->is_in_slab)
            gt_os_free_aligned(guard_of(buffer->after));
        gt_os_free_aligned(guard_of(buffer->before));
        gt_os_free_aligned(guard_of(buffer->reference));
        gt_os_free_aligned(buffer->expected);
        gt_os_free_aligned(buffer);
    }
    current->last = &current->buffers;
    current->buffer_count = 0;
    current->slab.used = 0;
}

void gt_harness_memory_close(gt_harness_case *current)
{
    if (current->slab.device)
        current->runtime->release(current->slab.device);
    gt_os_free_aligned(current->slab.host);
    current->slab = (gt_harness_slab){0};
}
