/* Fibers and their stacks on Windows, which makes each stack along with its fiber. To start anew on
 * one, its fiber is resumed and then jumps back to its first frame. */
#include "fiber.h"

#include "core/report.h"
#include "stacks.h"

#include <setjmp.h>
#include <stdlib.h>
#include <windows.h>

/* The jump must not unwind: the frames that it leaves may be those of a fault. */
#define MARK(place) _setjmp(place, NULL)

enum { GUARD_ROOM = 64 << 10, FIRST_COMMIT = 8 << 10 };

typedef struct {
    void *handle;
    jmp_buf base;
    bool returns_to_base; /* when it is next resumed */
    void (*entry)(void);
    uintptr_t top; /* 0 until it has run */
} fiber;

static _Thread_local fiber *running, *root;

static void switch_to(fiber *next)
{
    fiber **current = &running, *self = *current;
    *current = next;
    if (next->handle != GetCurrentFiber())
        SwitchToFiber(next->handle);
    if (self->returns_to_base)
        longjmp(self->base, 1);
}

void gt_sim_fiber_switch(gt_sim_context *from, const gt_sim_context *to)
{
    from->resume = running;
    switch_to(to->resume);
}

void gt_sim_fiber_jump(const gt_sim_context *to)
{
    switch_to(to->resume);
    abort();
}

void gt_sim_fiber_start(gt_sim_context *from, void *stack, void (*entry)(void))
{
    fiber *next = stack;
    next->entry = entry;
    next->returns_to_base = true;
    from->resume = running;
    switch_to(next);
}

static void WINAPI begin(void *data)
{
    fiber *self = data;
    self->top = (uintptr_t)__builtin_frame_address(0);
    MARK(self->base);
    self->returns_to_base = false;
    self->entry();
}

/* The thread may be the program's own, so it is left as it was found. */
void gt_sim_fibers_run(void (*body)(void *), void *data)
{
    const volatile bool was_fiber = IsThreadAFiber();
    fiber own = {was_fiber ? GetCurrentFiber() : ConvertThreadToFiber(NULL), .top = 0};
    if (!own.handle)
        gt_sim_fatal("cannot use fibers: Windows error %lu", GetLastError());
    running = root = &own;
    if (MARK(own.base) == 0)
        body(data);
    running = root = NULL;
    if (!was_fiber)
        ConvertFiberToThread();
}

void gt_sim_fibers_escape(void)
{
    root->returns_to_base = true;
    switch_to(root);
    abort();
}

void gt_sim_stacks_grow(gt_sim_stacks *stacks)
{
    size_t count = stacks->slab_count++;
    if ((count & (count + 1)) == 0) {
        stacks->slabs = gt_sim_realloc(stacks->slabs, (2 * count + 1) * sizeof *stacks->slabs);
        stacks->free = gt_sim_realloc(stacks->free, (2 * count + 1) * sizeof *stacks->free);
    }
    fiber *added = stacks->slabs[count] = gt_sim_alloc(sizeof *added);
    added->handle = CreateFiberEx(FIRST_COMMIT, GT_SIM_STACK_SIZE + GUARD_ROOM, 0, begin, added);
    if (!added->handle)
        gt_sim_fatal("out of memory for the stacks of GPU threads");
    gt_sim_stacks_give(stacks, added);
}

bool gt_sim_stacks_hold(const gt_sim_stacks *stacks, const void *address)
{
    for (size_t i = 0; i < stacks->slab_count; i++) {
        const fiber *each = stacks->slabs[i];
        if (each->top - (uintptr_t)address < GT_SIM_STACK_SIZE)
            return true;
    }
    return false;
}

void gt_sim_stacks_close(gt_sim_stacks *stacks)
{
    for (size_t i = 0; i < stacks->slab_count; i++) {
        DeleteFiber(((fiber *)stacks->slabs[i])->handle);
        free(stacks->slabs[i]);
    }
    free(stacks->slabs);
    free(stacks->free);
    *stacks = (gt_sim_stacks){0};
}
