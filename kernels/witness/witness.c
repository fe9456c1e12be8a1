#include "protocol/witness.h"

#include "record/record.h"
#include "witness/cupti.h"
#include "witness/search.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A training run launches millions of kernels, and a record takes microseconds. */
enum { BATCH = 1000 };

/* The library's two exports. */
int InitializeInjection(void);
gt_witness_status gt_witness_state;

static gt_cupti_listener listener;
static atomic_llong launches;

static void record_number(const char *kind, const char *key, long long value)
{
    gt_record record;
    gt_record_start(&record, kind);
    gt_record_number(&record, key, value);
    gt_record_write(&record);
}

static void record_context(int device)
{
    record_number("context", "device", device);
}

static void record_unwatched(const char *reason)
{
    gt_record record;
    gt_record_start(&record, "unwatched");
    gt_record_text(&record, "message", reason);
    gt_record_write(&record);
}

static void count_launch(void)
{
    long long count = ++launches;
    if (count <= BATCH)
        gt_record_launch();
    else if (count % BATCH == 0)
        record_number("launch", "count", BATCH);
}

static void record_last_batch(void)
{
    long long count = atomic_exchange(&launches, 0);
    if (count > BATCH && count % BATCH)
        record_number("launch", "count", count % BATCH);
}

/* The parent reports its own. */
static void forget_launches(void)
{
    launches = 0;
}

/* Without CUPTI, the driver still tells which primary contexts exist. That misses any that ended
 * earlier, so it can show a stray context but never that there was none. */
static void record_remaining_contexts(void)
{
    void *driver = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
    int (*count_devices)(int *count), (*get_state)(int device, unsigned *flags, int *active);
    int count = 0;
    if (!driver || !(*(void **)&count_devices = dlsym(driver, "cuDeviceGetCount")) ||
        !(*(void **)&get_state = dlsym(driver, "cuDevicePrimaryCtxGetState")) ||
        count_devices(&count) != 0)
        return;
    for (int device = 0; device < count; device++) {
        unsigned flags;
        int active = 0;
        if (get_state(device, &flags, &active) == 0 && active)
            record_context(device);
    }
}

/* If no copy works, the first one's reason is kept: it is the one that should have. */
static bool attempt(const char *path)
{
    static char used[4096], reason[4096];
    bool is_final = false;
    const char *problem = gt_cupti_watch(path, &listener, &is_final);
    snprintf(used, sizeof used, "%s", path);
    if (problem && !*reason)
        snprintf(reason, sizeof reason, "%s", problem);
    gt_witness_state.problem = problem ? reason : NULL;
    gt_witness_state.cupti = problem ? NULL : used;
    return is_final;
}

/* The driver calls this when the process first starts CUDA. Whatever happens here, the program must
 * go on as it would without us. */
int InitializeInjection(void)
{
    const char *mode = getenv(GT_WITNESS_VARIABLE), *chosen = getenv(GT_CUPTI_VARIABLE);
    if (gt_witness_state.was_started++ || !mode)
        return 1;
    listener = (gt_cupti_listener){record_context, gt_record_launch, record_unwatched};
    if (strcmp(mode, GT_WITNESS_CONTEXTS) == 0) {
        listener.on_launch = NULL;
    } else if (strcmp(mode, GT_WITNESS_TOTAL) == 0) {
        listener.on_launch = count_launch;
        pthread_atfork(NULL, NULL, forget_launches);
        atexit(record_last_batch);
    }

    gt_witness_state.problem = "CUPTI (libcupti.so) was not found";
    if (chosen && *chosen)
        attempt(chosen);
    else
        gt_cupti_search(attempt);
    if (gt_witness_state.problem) {
        record_unwatched(gt_witness_state.problem);
        atexit(record_remaining_contexts);
    }
    return 1;
}
