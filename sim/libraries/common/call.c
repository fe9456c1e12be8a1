#include "call.h"

#include "core/budget.h"
#include "debuginfo/places.h"
#include "protocol/causes.h"
#include "record/record.h"
#include "runtime/allocations.h"
#include "runtime/observer.h"
#include "runtime/refusals.h"
#include "runtime/streams.h"

#include <inttypes.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MULTIPLICATIONS_PER_STEP = 64, MESSAGE_SIZE = 512 };

/* What a stream or a graph keeps of a call. */
typedef struct {
    const char *function;
    void (*run)(const void *data);
    gt_sim_trace trace; /* empty without the checks */
    max_align_t data[];
} submitted_call;

typedef struct scratch_block {
    struct scratch_block *next;
    max_align_t bytes[];
} scratch_block;

typedef struct {
    const submitted_call *call;
    gt_sim_allocation allocation;     /* the last that it used */
    uintptr_t valid_start, valid_end; /* the last span that it had checked */
    scratch_block *scratch;
    jmp_buf escape;
} running_call;

static _Thread_local running_call *running;

/* Work mostly runs within the call that submits it, so the present stack serves if there is no
 * other. */
static gt_sim_place callers_place(void)
{
    gt_sim_trace trace;
    if (running && running->call->trace.depth)
        trace = running->call->trace;
    else
        gt_sim_trace_host(&trace);
    return gt_sim_trace_place(&trace, NULL);
}

void gt_sim_library_lacks(const char *function, const char *what)
{
    gt_sim_place at = callers_place();
    gt_sim_skip(GT_CAUSE_SIM_UNSUPPORTED, at.file, at.line, "%s (%s)", what, function);
}

bool gt_sim_library_reject(const char *function, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    gt_sim_note_refusal(function, format, args);
    va_end(args);
    return false;
}

bool gt_sim_is_within(const char *function, const char *name, int64_t value, int64_t least,
                      int64_t most)
{
    return (value >= least && value <= most) ||
           gt_sim_library_reject(function, "%s is %" PRId64 ", and must be at %s %" PRId64, name,
                                 value, value < least ? "least" : "most",
                                 value < least ? least : most);
}

bool gt_sim_is_given(const char *function, const char *name, const void *pointer)
{
    return pointer || gt_sim_library_reject(function, "%s is NULL", name);
}

bool gt_sim_library_has_open(const char *function, const char *name, const gt_sim_handle_kind *kind,
                             const void *handle)
{
    return gt_sim_handle_is_open(kind, handle) ||
           gt_sim_library_reject(function, "its %s was never created, or has been destroyed", name);
}

bool gt_sim_library_close(const char *function, gt_sim_handle_kind *kind, void *descriptor)
{
    if (!descriptor)
        return true;
    if (!gt_sim_library_has_open(function, "descriptor", kind, descriptor))
        return false;
    gt_sim_handle_close(kind, memset(descriptor, 0xff, kind->size));
    return true;
}

void gt_sim_expect_on_host(const char *function, const char *name, const void *address)
{
    if (gt_sim_checks)
        gt_sim_checks->operand(
            &(gt_sim_operand_use){GT_SIM_USES_ON_HOST, function, name, address, .size = 1});
}

static void run_call(const void *data)
{
    running_call *state = gt_sim_alloc(sizeof *state);
    state->call = data;
    running = state;
    if (!setjmp(running->escape))
        running->call->run(running->call->data);
    gt_sim_scratch_release();
    free(running);
    running = NULL;
}

cudaError_t gt_sim_library_submit(cudaStream_t stream, gt_sim_library_call call)
{
    if (!gt_sim_budget_charge(
            (uint64_t)fmin(call.multiplications / MULTIPLICATIONS_PER_STEP, 1e18))) {
        gt_sim_place at = callers_place();
        gt_sim_budget_exceeded(call.function, at.file, at.line);
    }
    size_t size = sizeof(submitted_call) + call.size;
    submitted_call *kept = gt_sim_alloc(size);
    kept->function = call.function;
    kept->run = call.run;
    if (gt_sim_checks)
        gt_sim_trace_host(&kept->trace);
    memcpy(kept->data, call.data, call.size);
    cudaError_t error =
        gt_sim_submit(stream, (gt_sim_work){GT_SIM_LIBRARY_WORK,
                                            .call = {run_call, kept, size, .name = call.function}});
    free(kept);
    return error;
}

cudaError_t gt_sim_library_finish(cudaStream_t stream, gt_sim_library_call call)
{
    cudaError_t error = gt_sim_stream_check(stream);
    if (!error && (error = gt_sim_capture_check_stream(stream)))
        gt_sim_library_reject(call.function, "it waits for its stream, which is being captured");
    if (!error)
        error = gt_sim_library_submit(stream, call);
    return error ? error : gt_sim_stream_await(stream);
}

static _Noreturn void end_call(void)
{
    gt_sim_set_fault(cudaErrorIllegalAddress);
    longjmp(running->escape, 1);
}

void gt_sim_library_fault(const char *format, ...)
{
    char message[MESSAGE_SIZE];
    int length = snprintf(message, sizeof message, "%s ", running->call->function);
    va_list args;
    va_start(args, format);
    vsnprintf(message + length, sizeof message - (size_t)length, format, args);
    va_end(args);
    gt_sim_place at = callers_place();
    gt_record_finding(true,
                      (gt_record_detail){GT_CAUSE_ILLEGAL_ADDRESS, message, at.file, at.line});
    if (at.file)
        fprintf(stderr, "%s:%d: error: illegal-address: %s\n", gt_sim_place_name(at), at.line,
                message);
    else
        fprintf(stderr, "gputest sim: error: illegal-address: %s\n", message);
    end_call();
}

/* How many bytes from `start` on the device can reach, up to at least `size`. Mappings of virtual
 * memory may adjoin. */
static size_t reach(const char *start, size_t size)
{
    gt_sim_allocation *last = &running->allocation;
    size_t reached = 0;
    while (reached < size) {
        uintptr_t next = (uintptr_t)start + reached;
        if (next - (uintptr_t)last->start >= last->size &&
            !gt_sim_allocations_find((const void *)next, last)) {
            last->size = 0;
            break;
        }
        reached = (uintptr_t)last->start + last->size - (uintptr_t)start;
    }
    return reached;
}

static bool has_finding(gt_sim_operand_use use)
{
    use.function = running->call->function;
    use.call = &running->call->trace;
    return gt_sim_checks && use.size && gt_sim_checks->operand(&use);
}

void gt_sim_library_spans(const char *name, const void *start, size_t size, bool is_write)
{
    uintptr_t first = (uintptr_t)start;
    if (first >= running->valid_start && first < running->valid_end &&
        size <= running->valid_end - first)
        return;
    if (has_finding((gt_sim_operand_use){is_write ? GT_SIM_WRITES_WITHIN : GT_SIM_READS_WITHIN,
                                         .name = name, .start = start, .size = size}))
        end_call();
    const char *verb = is_write ? "writes" : "reads";
    size_t reached = reach(start, size);
    if (reached >= size) {
        running->valid_start = first;
        running->valid_end = first + size;
        return;
    }
    if (!reached)
        gt_sim_library_fault("%s '%s', which is not in device memory", verb, name);
    gt_sim_library_fault("%s %zu bytes from the start of '%s', but its allocation ends after %zu",
                         verb, size, name, reached);
}

void gt_sim_library_reads(const char *name, const void *start, size_t size)
{
    gt_sim_library_spans(name, start, size, false);
    if (size)
        gt_sim_work_uses(start, size, false);
    has_finding(
        (gt_sim_operand_use){GT_SIM_COMPUTES_FROM, .name = name, .start = start, .size = size});
}

void gt_sim_library_borrows(const char *name, void *start, size_t size)
{
    gt_sim_library_spans(name, start, size, true);
    if (size)
        gt_sim_work_uses(start, size, true);
}

void gt_sim_library_writes(const char *name, void *start, size_t size)
{
    gt_sim_library_borrows(name, start, size);
    if (gt_sim_checks)
        gt_sim_checks->wrote(start, NULL, size);
}

void gt_sim_library_copy(const char *to_name, void *to, const char *from_name, const void *from,
                         size_t size)
{
    if (!size)
        return;
    if (from_name) {
        gt_sim_library_spans(from_name, from, size, false);
        gt_sim_work_uses(from, size, false);
    }
    if (to == from)
        return;
    if (to_name)
        gt_sim_library_borrows(to_name, to, size);
    memmove(to, from, size);
    if (gt_sim_checks)
        gt_sim_checks->wrote(to, from, size);
}

void *gt_sim_scratch(int64_t count, size_t size)
{
    size_t bytes;
    scratch_block *block = NULL;
    if (!__builtin_mul_overflow(count, size, &bytes) && bytes < PTRDIFF_MAX / 2)
        block = calloc(1, sizeof *block + bytes);
    if (!block)
        gt_sim_fatal("%s ran out of memory", running->call->function);
    block->next = running->scratch;
    running->scratch = block;
    return block->bytes;
}

void gt_sim_scratch_release(void)
{
    while (running->scratch) {
        scratch_block *block = running->scratch;
        running->scratch = block->next;
        free(block);
    }
}
