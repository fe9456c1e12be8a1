/* Walks a suite's cases: their values, their buffers, the launch and the report. */
#include "kernels/harness/compare.h"
#include "kernels/harness/random.h"
#include "kernels/record/cuda_status.h"
#include "kernels/record/record.h"
#include "kernels/record/wanted.h"

#include <limits.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { INVALID_VALUE = 1 }; /* cudaErrorInvalidValue */

struct gt_harness_case {
    const gt_harness_runtime *runtime;
    uint64_t seed;
    const char *name; /* "n=33,threads=256", which is also where the values are read from */
    gt_harness_buffer *buffers, **last;
    int cuda_status;
    jmp_buf escape;
};

static _Noreturn void abandon(gt_harness_case *current, const char *status, const char *cause,
                              const char *format, ...) __attribute__((format(printf, 4, 5)));

static void abandon(gt_harness_case *current, const char *status, const char *cause,
                    const char *format, ...)
{
    char message[512];
    va_list args;
    va_start(args, format);
    vsnprintf(message, sizeof message, format, args);
    va_end(args);
    gt_record_end(status, (gt_record_detail){.cause = cause, .message = message});
    longjmp(current->escape, 1);
}

static void require(gt_harness_case *current, int status, const char *action, const char *cause)
{
    if (!status)
        return;
    current->cuda_status = status;
    abandon(current, "failed", cause ? cause : gt_cuda_status_cause(status),
            "%s failed: %s (CUDA error %d)", action, current->runtime->describe(status), status);
}

static const char *value_text(const gt_harness_case *current, int axis)
{
    const char *text = current->name;
    for (int i = 0; i <= axis && strchr(text, '='); i++)
        text = strchr(text, '=') + 1;
    return text;
}

double gt_harness_real(const gt_harness_case *current, int axis)
{
    return strtod(value_text(current, axis), NULL);
}

long long gt_harness_whole(const gt_harness_case *current, int axis)
{
    const char *text = value_text(current, axis), *digits = text + strspn(text, "+-");
    bool hexadecimal = digits[0] == '0' && (digits[1] == 'x' || digits[1] == 'X');
    char *end;
    long long value = strtoll(text, &end, hexadecimal ? 16 : 10);
    return !*end || *end == ',' ? value : (long long)gt_harness_real(current, axis); /* 1e6 */
}

static void *allocate(gt_harness_case *current, const char *name, size_t bytes)
{
    void *block = calloc(1, bytes ? bytes : 1);
    if (!block)
        abandon(current, "error", "out-of-memory", "the host has no %zu bytes for '%s'", bytes,
                name);
    return block;
}

static size_t guarded_size(const gt_harness_buffer *buffer)
{
    return buffer->count * buffer->size + 2 * GT_HARNESS_GUARD;
}

static char *guarded_start(void *data)
{
    return data ? (char *)data - GT_HARNESS_GUARD : NULL;
}

gt_harness_buffer *gt_harness_add_buffer(gt_harness_case *current, const char *name,
                                         gt_harness_kind kind, size_t size, long long count)
{
    if (count < 0 || count > 1LL << 40)
        abandon(current, "error", "assertion", "the count of '%s' comes to %lld", name, count);
    gt_harness_buffer *buffer = allocate(current, name, sizeof *buffer);
    *buffer = (gt_harness_buffer){.name = name, .kind = kind, .size = size, .count = (size_t)count};
    *current->last = buffer;
    current->last = &buffer->next;
    buffer->before = (char *)allocate(current, name, guarded_size(buffer)) + GT_HARNESS_GUARD;
    buffer->after = (char *)allocate(current, name, guarded_size(buffer)) + GT_HARNESS_GUARD;
    gt_harness_poison(buffer);
    return buffer;
}

void gt_harness_add_expected(gt_harness_case *current, gt_harness_buffer *buffer)
{
    size_t size = buffer->kind == GT_HARNESS_FLOAT ? sizeof(double) : buffer->size;
    buffer->expected = allocate(current, buffer->name, buffer->count * size);
}

void gt_harness_fill_random(const gt_harness_case *current, gt_harness_buffer *buffer)
{
    buffer->is_filled = true;
    gt_harness_random(current->seed, buffer);
}

void gt_harness_bad_index(gt_harness_case *current, const gt_harness_buffer *buffer,
                          long long index)
{
    abandon(current, "error", "assertion",
            "an expression in the suite reads %s[%lld], outside its %zu elements", buffer->name,
            index, buffer->count);
}

unsigned gt_harness_extent(gt_harness_case *current, const char *key, long long value)
{
    if (value < 0 || value > UINT_MAX)
        abandon(current, "failed", "launch-config-invalid", "'%s' comes to %lld", key, value);
    return (unsigned)value;
}

void gt_harness_upload(gt_harness_case *current)
{
    for (gt_harness_buffer *buffer = current->buffers; buffer; buffer = buffer->next) {
        void *start;
        require(current, current->runtime->allocate(&start, guarded_size(buffer)), "cudaMalloc",
                NULL);
        buffer->device = (char *)start + GT_HARNESS_GUARD;
        require(
            current,
            current->runtime->upload(start, guarded_start(buffer->before), guarded_size(buffer)),
            "copying to the device", NULL);
    }
}

static void await_kernel(gt_harness_case *current)
{
    /* Only the launch status tells of a bad shape, or of code for another GPU. */
    int status = current->runtime->launch_status();
    require(current, status, "the launch",
            status == INVALID_VALUE ? "launch-config-invalid" : NULL);
    /* The simulator records its own launches. */
    if (!gt_device_is_simulated())
        gt_record_launch();
    require(current, current->runtime->synchronize(), "the kernel", NULL);
}

static void judge(gt_harness_case *current, gt_harness_tolerance tolerance)
{
    gt_harness_verdict deepest = {.fault = GT_HARNESS_CORRECT};
    for (gt_harness_buffer *buffer = current->buffers; buffer; buffer = buffer->next) {
        require(current,
                current->runtime->download(guarded_start(buffer->after),
                                           guarded_start(buffer->device), guarded_size(buffer)),
                "copying from the device", NULL);
        gt_harness_verdict verdict = gt_harness_compare(buffer, tolerance);
        if (verdict.fault < deepest.fault)
            deepest = verdict;
    }
    const char *cause = gt_harness_fault_cause(deepest.fault);
    gt_record_end(cause ? "failed" : "passed",
                  (gt_record_detail){.cause = cause, .message = cause ? deepest.message : NULL});
}

static void release_buffers(gt_harness_case *current)
{
    while (current->buffers) {
        gt_harness_buffer *buffer = current->buffers;
        current->buffers = buffer->next;
        if (buffer->device)
            current->runtime->release(guarded_start(buffer->device));
        free(guarded_start(buffer->before));
        free(guarded_start(buffer->after));
        free(buffer->expected);
        free(buffer);
    }
}

static void run_case(gt_harness_case *current, gt_harness_tolerance tolerance,
                     void (*run)(gt_harness_case *))
{
    current->last = &current->buffers;
    gt_record_begin(current->name, NULL, 0);
    gt_device_begin_case();
    if (!setjmp(current->escape)) {
        run(current);
        await_kernel(current);
        judge(current, tolerance);
    }
    release_buffers(current);
    /* Or a failed allocation would pass for the next case's failed launch. */
    current->runtime->launch_status();
}

int gt_harness_main(const gt_harness_runtime *runtime, gt_harness_tolerance tolerance,
                    void (*run)(gt_harness_case *current))
{
    size_t count;
    const char *const *names = gt_wanted_names(&count), *seed = getenv("GPUTEST_SEED");
    if (!names) {
        fputs("this is a kernel suite's program: run it with 'gputest run'\n", stderr);
        return EXIT_FAILURE;
    }
    gt_harness_case current = {.runtime = runtime, .seed = seed ? strtoull(seed, NULL, 10) : 1};
    /* After a sticky error, gputest starts another process for the cases that are left. */
    for (size_t i = 0; i < count && !gt_cuda_status_is_sticky(current.cuda_status); i++) {
        current.name = names[i];
        run_case(&current, tolerance, run);
    }
    return EXIT_SUCCESS;
}
