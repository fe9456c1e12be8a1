#include "debugger.h"

#include "allocations.h"
#include "core/settings.h"
#include "debuginfo/debug.h"
#include "debuginfo/places.h"
#include "protocol/debugger.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern volatile uint64_t GT_STOP_ADDRESS;
void GT_STOP_FUNCTION(void);

volatile uint64_t GT_STOP_ADDRESS;
static bool has_stopped, is_postponing;
static const gt_sim_grid *postponed;

__attribute__((noinline)) void GT_STOP_FUNCTION(void)
{
    GT_STOP_ADDRESS = 0;
}

bool gt_sim_debugger_is_there(void)
{
    return gt_sim_settings_get()->stop_at != NULL;
}

static bool is_kernel(const char *full_name, const char *name)
{
    size_t end = strcspn(full_name, "<"), start = end;
    while (start && full_name[start - 1] != ':')
        start--;
    return strlen(name) == end - start && strncmp(full_name + start, name, end - start) == 0;
}

bool gt_sim_debugger_awaits(const char *cause, int line, int other_line, gt_ways way,
                            const char *kernel)
{
    const char *wanted = gt_sim_settings_get()->stop_at;
    size_t length = strlen(cause);
    if (!wanted || has_stopped || strncmp(wanted, cause, length) != 0 || wanted[length] != ' ')
        return false;
    char *rest;
    long wanted_line = strtol(wanted + length, &rest, 10);
    unsigned long ways = strtoul(rest, &rest, 10);
    return (wanted_line == line || wanted_line == other_line) && (!ways || !way || ways & way) &&
           (!*rest || (kernel && is_kernel(kernel, rest + 1)));
}

bool gt_sim_debugger_wants_errors(void)
{
    const char *wanted = gt_sim_settings_get()->stop_at;
    return wanted && (has_stopped || strcmp(wanted, GT_STOP_AT_ANY) == 0);
}

/* PTX has only the sizes of parameters, so a value is shown in each type that it could have. */
static void show_value(const char *bytes, size_t size)
{
    union {
        int32_t small;
        int64_t large;
        float single;
        double wide;
        const char *pointer;
    } value = {.large = 0};
    gt_sim_allocation allocation;
    memcpy(&value, bytes, size < sizeof value ? size : sizeof value);
    if (size == sizeof value && gt_sim_allocations_find(value.pointer, &allocation))
        fprintf(stderr, "%p, at offset %td of %zu bytes", (const void *)value.pointer,
                value.pointer - allocation.start, allocation.size);
    else if (size == sizeof value)
        fprintf(stderr, "%" PRId64 " (0x%" PRIx64 ", or %g as a double)", value.large,
                (uint64_t)value.large, value.wide);
    else if (size == sizeof value.small)
        fprintf(stderr, "%" PRId32 " (or %g as a float)", value.small, (double)value.single);
    else
        fprintf(stderr, "%" PRId32, value.small);
}

/* A struct is shown word by word. */
static void show_argument(size_t number, const char *bytes, size_t size)
{
    enum { MOST_BYTES = 128 };
    size_t word = size % 8 == 0 ? 8 : size % 4 == 0 ? 4 : size == 2 ? 2 : 1;
    for (size_t at = 0; at < size && at < MOST_BYTES; at += word) {
        fprintf(stderr, size > word ? "  argument %zu, byte %zu: " : "  argument %zu: ", number,
                at);
        show_value(bytes + at, word);
        fputc('\n', stderr);
    }
}

/* A debugger cannot see into a kernel that is interpreted. */
static void show_launch(const gt_sim_grid *grid)
{
    const gt_sim_kernel *kernel = grid->kernel;
    if (!kernel->parameter_count)
        return;
    fprintf(stderr, "  launched as %s<<<(%u,%u,%u), (%u,%u,%u), %zu>>>\n", kernel->name,
            grid->blocks.x, grid->blocks.y, grid->blocks.z, grid->threads.x, grid->threads.y,
            grid->threads.z, grid->shared);
    for (size_t i = 0; i < kernel->parameter_count; i++)
        show_argument(i + 1, (const char *)grid->parameters + kernel->parameters[i].offset,
                      kernel->parameters[i].size);
}

/* The interpreter and the checkers take more frames than a gt_sim_trace holds. */
static uintptr_t users_address(void)
{
    enum { MOST_FRAMES = 256 };
    uintptr_t pcs[MOST_FRAMES], address = 0;
    unsigned depth = gt_sim_debug_calls(pcs, MOST_FRAMES);
    for (unsigned i = 0; i < depth; i++) {
        if (gt_sim_trace_place(&(gt_sim_trace){1, .pcs = {pcs[i]}}, &address).file)
            return address;
    }
    return 0;
}

void gt_sim_debugger_break(const gt_sim_grid *grid)
{
    postponed = is_postponing ? grid : NULL;
    if (postponed)
        return;
    if (grid)
        show_launch(grid);
    fflush(stdout);
    GT_STOP_ADDRESS = users_address();
    has_stopped = true;
    GT_STOP_FUNCTION();
}

void gt_sim_debugger_postpone(bool is_on)
{
    if (gt_sim_debugger_is_there())
        is_postponing = is_on;
}

void gt_sim_debugger_catch_up(void)
{
    if (postponed)
        gt_sim_debugger_break(postponed);
}

void gt_sim_debugger_show_fault(const gt_sim_grid *grid, const gt_sim_outcome *outcome)
{
    if (outcome->ending != GT_SIM_FAULTED || outcome->is_reported || !gt_sim_debugger_is_there())
        return;
    fprintf(stderr, "%s:%d: error: %s: %s\n  in kernel '%s', block (%u,%u,%u), thread (%u,%u,%u)\n",
            outcome->file, outcome->line, outcome->cause, outcome->what, grid->kernel->name,
            outcome->block.x, outcome->block.y, outcome->block.z, outcome->thread.x,
            outcome->thread.y, outcome->thread.z);
    gt_sim_debugger_break(grid);
}
