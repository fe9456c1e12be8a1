#include "machine/gpus.h"

#include "base/text.h"
#include "machine/driver.h"
#include "machine/limit.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "process/environment.h"
#include "protocol/record_file.h"
#include "protocol/witness.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { PROBE_SECONDS = 15 };

/* CUresult values. */
enum {
    STUB_LIBRARY = 34,
    INSUFFICIENT_DRIVER = 35,
    DEVICE_UNAVAILABLE = 46,
    NO_DEVICE = 100,
    INVALID_DEVICE = 101,
    SYSTEM_DRIVER_MISMATCH = 803,
    COMPAT_NOT_SUPPORTED = 804,
};

const char *gt_gpus_witness_library(gt_arena *arena)
{
    return gt_format(arena, "%s/" GT_WITNESS_LIBRARY, gt_system_support_dir(arena));
}

bool gt_gpus_can_be_watched(void)
{
    return gt_system_is("linux");
}

const gt_exec *gt_gpus_prepare(gt_arena *arena, gt_execs *batch, bool with_cupti)
{
    gt_strings argv = {0};
    GT_STRINGS_ADD(arena, &argv, gt_system_program(arena), GT_DRIVER_COMMAND);
    gt_exec *probe = gt_exec_add(arena, batch, argv, gt_probe_time_limit(PROBE_SECONDS));
    gt_strings *env = &probe->options.env;
    if (gt_gpus_can_be_watched())
        gt_env_set(arena, env, GT_INJECTION_VARIABLE, gt_gpus_witness_library(arena));
    gt_env_unset(arena, env, GT_RECORD_VARIABLE);
    gt_env_unset(arena, env, GT_WITNESS_VARIABLE);
    if (with_cupti)
        gt_env_set(arena, env, GT_WITNESS_VARIABLE, GT_WITNESS_EACH);
    return probe;
}

static gt_cause cause(const char *id, const char *message, const char *hint)
{
    return (gt_cause){.id = id, .message = message, .hint = hint};
}

static gt_cause refusal(gt_arena *arena, int status, const char *visible)
{
    const char *setting =
        visible ? gt_format(arena, "CUDA_VISIBLE_DEVICES is '%s'", visible) : NULL;
    switch (status) {
    case STUB_LIBRARY:
        return cause(GT_CAUSE_DRIVER_MISSING, "the libcuda that was found is the toolkit's stub",
                     "take the stubs folder out of LD_LIBRARY_PATH, and install the driver");
    case INSUFFICIENT_DRIVER:
        return cause(GT_CAUSE_DRIVER_TOO_OLD, "the driver is too old", "upgrade the NVIDIA driver");
    case DEVICE_UNAVAILABLE:
        return cause(GT_CAUSE_DEVICE_BUSY, "the GPUs are busy or unavailable",
                     "nvidia-smi shows what holds them, and whether they are in exclusive mode");
    case 0:
    case NO_DEVICE:
        return cause(GT_CAUSE_NO_DEVICE_VISIBLE,
                     setting ? gt_format(arena, "the driver offers no GPU: %s", setting)
                             : "the driver offers no GPU",
                     setting ? "correct CUDA_VISIBLE_DEVICES, or unset it"
                             : "check the job's GPU request, or the container's device list");
    case INVALID_DEVICE:
        return cause(GT_CAUSE_INVALID_DEVICE_ORDINAL,
                     setting ? setting : "the driver refuses a GPU index",
                     "name each GPU once in CUDA_VISIBLE_DEVICES");
    case SYSTEM_DRIVER_MISMATCH:
    case COMPAT_NOT_SUPPORTED:
        return cause(GT_CAUSE_DRIVER_LIBRARY_MISMATCH,
                     "the driver's kernel module and its libcuda are of different versions",
                     "reboot after a driver upgrade, or remove stray copies of libcuda");
    default:
        return cause(GT_CAUSE_DRIVER_MISSING,
                     gt_format(arena, "the driver fails with error %d", status),
                     "see whether nvidia-smi works; reload the driver if not");
    }
}

static gt_cause probe_failure(gt_arena *arena, const gt_exec *probe)
{
    const char *message = gt_format(arena, "the query to the NVIDIA driver %s",
                                    probe->failure ? probe->failure : "gave no answer");
    if (probe->timed_out)
        return cause(GT_CAUSE_TIMEOUT, message,
                     "see whether nvidia-smi answers; if it is only slow, raise "
                     "GPUTEST_PROBE_TIMEOUT");
    return cause(GT_CAUSE_CRASH, message,
                 "see whether nvidia-smi works; reinstall the driver if not");
}

static gt_cause no_library(gt_arena *arena, const char *load_error)
{
    /* Windows localises its error messages, so this checks for the file instead. */
    const char *windows = gt_system_is("windows") ? gt_system_getenv("SystemRoot") : NULL;
    bool plainly_absent = windows ? !gt_fs_is_file(gt_format(arena, "%s/System32/%s", windows,
                                                             gt_system_driver_library()))
                                  : gt_system_is("macos") ||
                                        gt_text_starts_with(load_error, gt_system_driver_library());
    return cause(GT_CAUSE_DRIVER_MISSING,
                 plainly_absent
                     ? "no NVIDIA driver is installed"
                     : gt_format(arena, "the NVIDIA driver does not load: %s", load_error),
                 "on a machine with a GPU, install the driver or give the container GPU access");
}

/* The driver numbers GPUs in the order of the caller's list, so GPU N is its Nth entry. Entries
 * are handed on as they are: under Slurm or in a container, an index of our own making could
 * name somebody else's GPU. */
static void add_gpus(gt_arena *arena, gt_gpus *gpus, json_t *list, const char *visible)
{
    gt_strings entries = gt_strings_split(arena, visible ? visible : "", ",");
    size_t index;
    json_t *item;
    json_array_foreach(list, index, item) {
        gt_gpu gpu = {0};
        if (index == GT_MAX_GPUS || (visible && index >= entries.count) ||
            json_unpack(item, "{s:s, s:i}", "name", &gpu.name, "arch", &gpu.arch) != 0)
            break;
        gpu.name = gt_arena_strdup(arena, gpu.name);
        gpu.selector =
            visible ? gt_text_trim(arena, entries.items[index]) : gt_format(arena, "%zu", index);
        GT_PUSH(arena, &gpus->list, gpu);
    }
}

static void read_witness(gt_arena *arena, gt_gpus *gpus, const json_t *witness)
{
    const char *problem = json_string_value(json_object_get(witness, "problem"));
    const char *library = gt_gpus_witness_library(arena);
    gpus->cupti = gt_arena_strdup(arena, json_string_value(json_object_get(witness, "cupti")));
    if (gpus->is_unknown)
        gpus->unwatched = cause(GT_CAUSE_GPU_UNWATCHED, gpus->absence.message, gpus->absence.hint);
    else if (!gt_gpus_can_be_watched())
        gpus->unwatched =
            cause(GT_CAUSE_GPU_UNWATCHED, "gputest can watch a real GPU only on Linux",
                  "check 'gpu_use' on sim, or move it to the target's 'linux' block");
    else if (problem)
        gpus->unwatched =
            cause(GT_CAUSE_GPU_UNWATCHED, gt_arena_strdup(arena, problem), GT_CUPTI_HINT);
    else if (!witness && !gt_fs_is_file(library))
        gpus->unwatched = cause(GT_CAUSE_GPU_UNWATCHED, gt_format(arena, "%s is missing", library),
                                "install gputest again");
    else if (!witness)
        gpus->unwatched =
            cause(GT_CAUSE_GPU_UNWATCHED,
                  "the driver does not load the library that " GT_INJECTION_VARIABLE " names",
                  "upgrade the driver, or leave 'gpu_use' out on this machine");
}

gt_gpus gt_gpus_conclude(gt_arena *arena, const gt_exec *probe, const char *visible)
{
    const char *line = strstr(probe->output, GT_DRIVER_ANSWER), *load_error;
    json_t *list, *answer = NULL;
    if (line)
        answer = json_loads(line + strlen(GT_DRIVER_ANSWER), JSON_DISABLE_EOF_CHECK, NULL);

    gt_gpus gpus = {0};
    int status;
    if (json_unpack(answer, "{s:s}", "load_error", &load_error) == 0) {
        gpus.absence = no_library(arena, load_error);
    } else if (json_unpack(answer, "{s:i, s:i, s:o}", "status", &status, "version",
                           &gpus.driver_version, "gpus", &list) != 0) {
        gpus.absence = probe_failure(arena, probe);
        gpus.is_unknown = true;
    } else {
        if (status == 0)
            add_gpus(arena, &gpus, list, visible);
        if (!gpus.list.count)
            gpus.absence = refusal(arena, status, visible);
    }
    read_witness(arena, &gpus, json_object_get(answer, "witness"));
    json_decref(answer);
    return gpus;
}

/* Within one major version, a program runs on an older driver. */
gt_cause gt_gpus_refuse_toolkit(gt_arena *arena, const gt_gpus *gpus, const char *nvcc_version)
{
    int major = gpus->driver_version / 1000, minor = gpus->driver_version % 1000 / 10;
    if (!major || !nvcc_version || strtol(nvcc_version, NULL, 10) <= major)
        return (gt_cause){0};
    return cause(GT_CAUSE_DRIVER_TOO_OLD,
                 gt_format(arena, "the driver supports CUDA %d.%d, but nvcc is %s", major, minor,
                           nvcc_version),
                 gt_format(arena, "upgrade the driver, or build with a CUDA %d toolkit", major));
}
