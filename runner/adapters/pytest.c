/* pytest, through the plugin in kernels/frameworks. All is passed in the environment, so the
 * command may be a script that starts pytest. */
#include "adapters/adapter.h"
#include "base/text.h"
#include "platform/system.h"
#include "process/environment.h"

#include <string.h>

#define PLUGIN "gputest_pytest"

/* A command that sets PYTHONPATH for itself cannot load the plugin, and is read from JUnit. */
enum { WITH_PLUGIN, WITH_JUNIT };

static void prepare(const gt_launch *launch, gt_strings *env)
{
    /* Left over in the caller's shell, a -k or --lf would quietly make the run partial. */
    gt_env_unset(launch->arena, env, "PYTEST_ADDOPTS");
}

static void append(gt_arena *arena, gt_strings *env, const char *name, const char *separator,
                   const char *value)
{
    const char *old = gt_env_get(*env, name);
    gt_env_set(arena, env, name,
               old && *old ? gt_format(arena, "%s%s%s", old, separator, value) : value);
}

static bool complete(const gt_launch *launch, gt_strings *env, gt_strings *args, gt_error *err)
{
    (void)args;
    (void)err;
    gt_arena *arena = launch->arena;
    const char *support_dir = gt_system_support_dir(arena);
    if (launch->dialect == WITH_JUNIT) {
        gt_buffer options = {0};
        gt_buffer_puts(&options, "--continue-on-collection-errors --junitxml ");
        gt_text_quote_shell(&options, launch->results);
        append(arena, env, "PYTEST_ADDOPTS", " ", gt_buffer_finish(&options, arena));
        return true;
    }
    append(arena, env, "PYTHONPATH", ":", gt_format(arena, "%s/frameworks/python", support_dir));
    append(arena, env, "PYTEST_PLUGINS", ",", PLUGIN);
    if (launch->unit->kind == GT_SIM)
        gt_env_set(arena, env, "GPUTEST_SIM_RUNTIME",
                   gt_format(arena, "%s/sim/lib64/libcudart.so", support_dir));
    return true;
}

static void read(gt_launch *launch, gt_transcript *transcript)
{
    if (launch->dialect == WITH_JUNIT) {
        if (!gt_junit_read(launch->arena, launch->results, transcript))
            transcript->flaw = "pytest wrote no results";
    } else if (!transcript->is_attended && strstr(launch->printed, "No module named '" PLUGIN)) {
        launch->dialect = WITH_JUNIT;
    } else if (!transcript->is_attended && strstr(launch->printed, "No module named pytest")) {
        launch->ending.start_error =
            "this Python has no pytest; install it with pip install pytest";
    }
}

const gt_adapter gt_pytest_adapter = {
    .name = "pytest", .selects = true, .prepare = prepare, .complete = complete, .read = read};
