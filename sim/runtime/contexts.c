#include "contexts.h"

#include "core/lock.h"
#include "core/report.h"
#include "core/settings.h"

#include <pthread.h>
#include <search.h>
#include <stdatomic.h>

static gt_sim_gpu_context primaries[GT_SIM_MAX_DEVICES];
static void *created;
static _Thread_local gt_sim_gpu_context *current;

static void number_primaries(void)
{
    for (int device = 0; device < GT_SIM_MAX_DEVICES; device++)
        primaries[device] = (gt_sim_gpu_context){device, true, .id = (unsigned)device + 1};
}

gt_sim_gpu_context *gt_sim_context_primary(int device)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, number_primaries);
    return &primaries[device];
}

static int compare(const void *left, const void *right)
{
    return ((uintptr_t)left > (uintptr_t)right) - ((uintptr_t)left < (uintptr_t)right);
}

gt_sim_gpu_context *gt_sim_context_create(int device, unsigned flags)
{
    static _Atomic unsigned long long last_id = GT_SIM_MAX_DEVICES;
    gt_sim_gpu_context *context = gt_sim_alloc(sizeof *context);
    *context = (gt_sim_gpu_context){device, .is_active = true, .id = ++last_id, .flags = flags};
    gt_sim_lock();
    if (!tsearch(context, &created, compare))
        gt_sim_fatal("out of memory");
    gt_sim_unlock();
    return context;
}

bool gt_sim_context_exists(const gt_sim_gpu_context *context)
{
    uintptr_t offset = (uintptr_t)context - (uintptr_t)primaries;
    if (offset < sizeof primaries)
        return offset % sizeof *primaries == 0;
    gt_sim_lock();
    bool exists = tfind(context, &created, compare);
    gt_sim_unlock();
    return exists;
}

gt_sim_gpu_context *gt_sim_context_current(void)
{
    return current;
}

void gt_sim_context_set_current(gt_sim_gpu_context *context)
{
    current = context;
}

gt_sim_gpu_context *gt_sim_context_on(int device)
{
    return current && current->device == device ? current : gt_sim_context_primary(device);
}

void gt_sim_context_use(int device)
{
    current = gt_sim_context_on(device);
    if (!current->is_primary || (current->is_active && current->is_held_by_runtime))
        return;
    current->is_active = true;
    current->references += !atomic_exchange(&current->is_held_by_runtime, true);
}
