#include "sites.h"

#include "attempt.h"
#include "core/lock.h"
#include "permit.h"
#include "streams/origins.h"
#include "table.h"

#include <string.h>

static gt_sim_table states, first_copies;
static gt_sim_site_state *by_number[1 << GT_SIM_SITE_BITS];

const gt_sim_call_stack *gt_sim_call_stack_push(const gt_sim_call_stack *outer,
                                                const gt_sim_location *call)
{
    static gt_sim_table stacks;
    gt_sim_lock();
    gt_sim_call_stack *stack =
        gt_sim_table_ensure(&stacks, (uintptr_t)outer, (uintptr_t)call, sizeof *stack);
    if (stack->call != call || stack->outer != outer)
        *stack = (gt_sim_call_stack){call, outer};
    gt_sim_unlock();
    return stack;
}

/* Steps over libraries. `*called` gets the outermost of their frames, if there is any. */
static gt_sim_frames leave_libraries(gt_sim_frames frames, const gt_sim_location **called)
{
    for (; frames.at && frames.at->is_library; frames = gt_sim_frames_next(frames))
        *called = frames.at;
    return frames;
}

static bool is_collective(const gt_sim_location *called)
{
    return called && called->file && strstr(called->file, "/cub/block/");
}

bool gt_sim_may_be_collective_store(const gt_sim_site *site)
{
    const gt_sim_location *called = NULL;
    gt_sim_frames caller = leave_libraries(gt_sim_frames_of(site, NULL), &called);
    return site->kind == GT_SIM_STORE && called && (!caller.at || is_collective(called));
}

/* The compiler copies an instruction when it unrolls or rotates a loop. */
static void find_library_call(gt_sim_site_state *state)
{
    const gt_sim_location *at = state->site->location, *called = NULL;
    if (!at || !at->is_library)
        return;
    gt_sim_frames frames = leave_libraries(gt_sim_frames_of(state->site, state->stack), &called);
    state->is_in_library_kernel = !frames.at;
    if (!frames.at || !is_collective(called))
        return;
    unsigned *first =
        gt_sim_table_ensure(&first_copies, (uintptr_t)at->inlined_at,
                            (uintptr_t)at->line << 16 | (uintptr_t)at->column, sizeof *first);
    if (!*first)
        *first = state->number;
    state->collective = frames.at;
    state->first_copy = *first;
}

gt_sim_site_state *gt_sim_site_state_of(const gt_sim_lanes *lanes)
{
    gt_sim_lock();
    gt_sim_site_state *state = gt_sim_table_ensure(&states, (uintptr_t)lanes->site,
                                                   (uintptr_t)lanes->stack, sizeof *state);
    if (!state->site) {
        state->site = lanes->site;
        state->stack = lanes->stack;
        if (states.count < 1 << GT_SIM_SITE_BITS) {
            state->number = (unsigned)states.count;
            by_number[state->number] = state;
            find_library_call(state);
        }
    }
    gt_sim_unlock();
    return state;
}

gt_sim_site_state *gt_sim_site_state_numbered(unsigned number)
{
    return by_number[number];
}

void gt_sim_sites_end_attempt(void)
{
    gt_sim_table_clear(&states, NULL);
    gt_sim_table_clear(&first_copies, NULL);
}

static gt_sim_frames skip_unknown(gt_sim_frames frames)
{
    for (; !frames.at && frames.stack; frames.stack = frames.stack->outer)
        frames.at = frames.stack->call;
    return frames;
}

gt_sim_frames gt_sim_frames_of(const gt_sim_site *site, const gt_sim_call_stack *stack)
{
    return skip_unknown((gt_sim_frames){!site          ? NULL
                                        : site->locate ? site->locate(site)
                                                       : site->location,
                                        stack});
}

gt_sim_frames gt_sim_frames_next(gt_sim_frames frames)
{
    return skip_unknown((gt_sim_frames){frames.at->inlined_at, frames.stack});
}

static bool is_users(const gt_sim_location *location)
{
    return !location->is_library && location->file && location->line > 0 &&
           gt_sim_is_users_file(location->file);
}

gt_sim_frames gt_sim_frames_in_users_code(gt_sim_frames frames)
{
    while (frames.at && !is_users(frames.at))
        frames = gt_sim_frames_next(frames);
    return frames;
}

gt_sim_place gt_sim_site_place(const gt_sim_site *site, const gt_sim_call_stack *stack)
{
    const gt_sim_location *at = gt_sim_frames_in_users_code(gt_sim_frames_of(site, stack)).at;
    return at ? gt_sim_place_at(at->file, at->line) : (gt_sim_place){0};
}

static gt_sim_place place_of_kernel(void)
{
    const gt_sim_kernel *kernel = gt_sim_checking.launch->grid->kernel;
    if (kernel->file && gt_sim_is_users_file(kernel->file))
        return gt_sim_place_at(kernel->file, kernel->line);
    return gt_sim_origin_place(gt_sim_checking.launch->grid->origin);
}

gt_sim_place gt_sim_site_state_place(gt_sim_site_state *state)
{
    if (!state)
        return place_of_kernel();
    if (!state->has_place) {
        state->place = gt_sim_site_place(state->site, state->stack);
        if (!state->place.file)
            state->place = place_of_kernel();
        state->has_place = true;
    }
    return state->place;
}

gt_sim_place gt_sim_lanes_place(const gt_sim_lanes *lanes)
{
    return gt_sim_site_state_place(gt_sim_site_state_of(lanes));
}
