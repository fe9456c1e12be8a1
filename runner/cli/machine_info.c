#include "cli/machine_info.h"

#include "base/path.h"
#include "base/text.h"
#include "platform/system.h"

#include <ctype.h>
#include <string.h>
#include <uv.h>

const char *gt_machine_info_platform(gt_arena *arena, gt_error *err)
{
    const char *name = gt_system_getenv("GPUTEST_PLATFORM");
    for (const char *c = name; c && *c; c++) {
        if (!iscntrl((unsigned char)*c) && *c != ',')
            continue;
        gt_error_set(err, GT_NOWHERE, "GPUTEST_PLATFORM takes a name of one line, with no comma");
        return NULL;
    }
    return name ? name : gt_system_platform(arena);
}

static void add(gt_arena *arena, gt_results *results, const char *name, const char *value)
{
    if (value && *value)
        GT_PUSH(arena, &results->machine, (gt_machine_info){name, .value = value});
}

static const char *describe_system(gt_arena *arena)
{
    uv_utsname_t system;
    return uv_os_uname(&system) == 0
               ? gt_format(arena, "%s %s, %s", system.sysname, system.release, system.machine)
               : NULL;
}

static const char *describe_processor(gt_arena *arena)
{
    uv_cpu_info_t *processors;
    int count;
    if (uv_cpu_info(&processors, &count) != 0)
        return NULL;
    const char *model = count && processors->model ? gt_text_trim(arena, processors->model) : NULL;
    uv_free_cpu_info(processors, count);
    return gt_text_equal(model, "unknown") ? NULL : model;
}

static const char *describe_compiler(gt_arena *arena, const gt_compiler *compiler)
{
    if (!compiler || compiler->problem.id || !compiler->path)
        return NULL;
    return gt_format(arena, "%s %s", gt_path_name(compiler->path),
                     compiler->version ? compiler->version : "of an unknown version");
}

void gt_machine_info_gather(gt_arena *arena, const gt_machine *machine, gt_results *results)
{
    int driver = machine->gpus.driver_version;
    add(arena, results, "system", describe_system(arena));
    add(arena, results, "processor", describe_processor(arena));
    add(arena, results, "cores", gt_format(arena, "%d", gt_system_cpu_count()));
    add(arena, results, "memory",
        gt_format(arena, "%.0f GiB", (double)uv_get_total_memory() / (1 << 30)));
    add(arena, results, "C compiler", describe_compiler(arena, machine->cc));
    add(arena, results, "C++ compiler", describe_compiler(arena, machine->cxx));
    add(arena, results, "CUDA compiler", describe_compiler(arena, machine->nvcc));
    if (machine->front_end.engine == GT_ENGINE_PTX)
        add(arena, results, "sim compiler",
            gt_arena_strndup(arena, machine->front_end.reason,
                             strcspn(machine->front_end.reason, ",")));
    if (driver)
        add(arena, results, "driver",
            gt_format(arena, "CUDA %d.%d", driver / 1000, driver % 1000 / 10));
    add(arena, results, "gputest", GT_VERSION);
}
