#include "machine/driver.h"

#include "base/utf8.h"
#include "platform/system.h"
#include "protocol/jit.h"
#include "protocol/witness.h"

#include <jansson.h>
#include <uv.h>

/* CUdevice_attribute values. */
enum { COMPUTE_MAJOR = 75, COMPUTE_MINOR = 76 };

typedef struct {
    int (*init)(unsigned flags);
    int (*version)(int *version);
    int (*count)(int *count);
    int (*device)(int *device, int ordinal);
    int (*name)(char *name, int size, int device);
    int (*attribute)(int *value, int attribute, int device);
} driver;

static bool find_functions(uv_lib_t *library, driver *api)
{
    return uv_dlsym(library, "cuInit", (void **)&api->init) == 0 &&
           uv_dlsym(library, "cuDriverGetVersion", (void **)&api->version) == 0 &&
           uv_dlsym(library, "cuDeviceGetCount", (void **)&api->count) == 0 &&
           uv_dlsym(library, "cuDeviceGet", (void **)&api->device) == 0 &&
           uv_dlsym(library, "cuDeviceGetName", (void **)&api->name) == 0 &&
           uv_dlsym(library, "cuDeviceGetAttribute", (void **)&api->attribute) == 0;
}

/* On failure, `*problem` says why there is no driver. */
static bool load(uv_lib_t *library, driver *api, const char **problem)
{
    void *mark;
    bool is_open = uv_dlopen(gt_system_driver_library(), library) == 0;
    if (is_open && uv_dlsym(library, GT_SIMULATED_DRIVER_SYMBOL, &mark) == 0) {
        *problem = "the libcuda.so.1 that was found is the simulator's; take its folder out of "
                   "LD_LIBRARY_PATH";
        return false;
    }
    if (is_open && find_functions(library, api))
        return true;
    *problem = uv_dlerror(library);
    return false;
}

static int add_gpu(gt_arena *arena, const driver *api, int ordinal, json_t *gpus)
{
    char name[256] = "";
    int device = 0, major = 0, minor = 0;
    int status = api->device(&device, ordinal);
    status = status ? status : api->name(name, sizeof name - 1, device);
    status = status ? status : api->attribute(&major, COMPUTE_MAJOR, device);
    status = status ? status : api->attribute(&minor, COMPUTE_MINOR, device);
    json_array_append_new(gpus, json_pack("{s:s, s:i}", "name", gt_utf8_cleaned(arena, name),
                                          "arch", 10 * major + minor));
    return status;
}

/* NULL unless the driver has loaded and started the witness. */
static json_t *ask_witness(gt_arena *arena)
{
    static uv_lib_t library;
    const char *path = gt_system_getenv(GT_INJECTION_VARIABLE);
    const gt_witness_status *state;
    if (!path || uv_dlopen(path, &library) != 0 ||
        uv_dlsym(&library, GT_WITNESS_STATE, (void **)&state) != 0 || !state->was_started)
        return NULL;
    return json_pack("{s:s*, s:s*}", "cupti", gt_utf8_cleaned(arena, state->cupti), "problem",
                     gt_utf8_cleaned(arena, state->problem));
}

static json_t *ask(gt_arena *arena, const driver *api)
{
    json_t *gpus = json_array();
    int version = 0, count = 0;
    api->version(&version);
    int status = api->init(0);
    status = status ? status : api->count(&count);
    for (int ordinal = 0; !status && ordinal < count; ordinal++)
        status = add_gpu(arena, api, ordinal, gpus);
    return json_pack("{s:i, s:i, s:o, s:o*}", "status", status, "version", version, "gpus", gpus,
                     "witness", ask_witness(arena));
}

void gt_driver_report(FILE *out)
{
    /* Static, and never closed: unloading a started driver can hang. */
    static uv_lib_t library;
    gt_arena *arena = gt_arena_open();
    driver api;
    const char *problem;
    json_t *answer = load(&library, &api, &problem)
                         ? ask(arena, &api)
                         : json_pack("{s:s}", "load_error", gt_utf8_cleaned(arena, problem));
    fputs("\n" GT_DRIVER_ANSWER, out);
    json_dumpf(answer, out, JSON_COMPACT);
    fputs("\n", out);
    fflush(out);
    json_decref(answer);
    gt_arena_close(arena);
}
