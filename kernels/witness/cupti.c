#include "witness/cupti.h"

#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>

/* CUPTI's numbers, which stay the same from one version to the next. */
enum { DRIVER_DOMAIN = 1, RESOURCE_DOMAIN = 3, STATE_DOMAIN = 6 };
enum { CONTEXT_CREATED = 1, FATAL_ERROR = 1, ON_RETURN = 1, ALREADY_SUBSCRIBED = 39 };
enum { LAUNCH_KERNEL = 307 };
/* The other calls that launch. The runtime API goes through these too. Most have a second form, for
 * per-thread default streams. */
static const uint32_t other_launches[] = {
    115, 116, 117, /* cuLaunch, cuLaunchGrid, cuLaunchGridAsync */
    442,           /* cuLaunchKernel */
    477, 478, 480, /* cuLaunchCooperativeKernel, and on several devices */
    514, 515,      /* cuGraphLaunch */
    652, 653,      /* cuLaunchKernelEx */
};

/* The first members of CUPTI's callback data. For a resource, the first is its context. */
typedef struct {
    int site;
    const char *name;
    const void *arguments;
    const int *result;
} call_details;

typedef void callback(void *context, int domain, uint32_t id, const void *details);

static struct {
    int (*subscribe)(void **subscriber, callback *function, void *context);
    int (*enable)(uint32_t on, void *subscriber, int domain, uint32_t id);
    int (*device_of)(void *context, uint32_t *device);
} api;

static void on_event(void *context, int domain, uint32_t id, const void *details)
{
    const gt_cupti_listener *listener = context;
    const call_details *call = details;
    uint32_t device;
    if (domain == DRIVER_DOMAIN) {
        if (call->site == ON_RETURN && *call->result == 0)
            listener->on_launch();
    } else if (domain == RESOURCE_DOMAIN && id == CONTEXT_CREATED) {
        if (api.device_of(*(void *const *)details, &device) == 0)
            listener->on_context((int)device);
        else
            listener->on_error("CUPTI did not tell which GPU a context is on");
    } else if (domain == STATE_DOMAIN && id == FATAL_ERROR) {
        listener->on_error("CUPTI stopped after an error of its own");
    }
}

static int enable_events(void *subscriber, bool with_launches)
{
    int status = api.enable(1, subscriber, RESOURCE_DOMAIN, CONTEXT_CREATED);
    if (!status && with_launches)
        status = api.enable(1, subscriber, DRIVER_DOMAIN, LAUNCH_KERNEL);
    if (status)
        return status;
    /* An older CUPTI does not know all of these. */
    api.enable(1, subscriber, STATE_DOMAIN, FATAL_ERROR);
    for (size_t i = 0; with_launches && i < sizeof other_launches / sizeof *other_launches; i++)
        api.enable(1, subscriber, DRIVER_DOMAIN, other_launches[i]);
    return 0;
}

static bool bind(void *library)
{
    return (*(void **)&api.subscribe = dlsym(library, "cuptiSubscribe")) &&
           (*(void **)&api.enable = dlsym(library, "cuptiEnableCallback")) &&
           (*(void **)&api.device_of = dlsym(library, "cuptiGetDeviceId"));
}

const char *gt_cupti_watch(const char *path, const gt_cupti_listener *listener, bool *is_final)
{
    static char reason[1024];
    /* Never closed: CUPTI may have started threads, or hooked into the driver. */
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL), *subscriber = NULL;
    if (!library || !bind(library)) {
        snprintf(reason, sizeof reason, "CUPTI does not load: %s", dlerror());
        return reason;
    }
    int status = api.subscribe(&subscriber, on_event, (void *)listener);
    *is_final = status == 0 || status == ALREADY_SUBSCRIBED;
    if (status == ALREADY_SUBSCRIBED)
        return "a profiler in the same process is using CUPTI, which serves only one";
    status = status ? status : enable_events(subscriber, listener->on_launch != NULL);
    snprintf(reason, sizeof reason, "%s fails with CUPTI error %d", path, status);
    return status ? reason : NULL;
}
