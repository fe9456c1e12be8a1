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

static void prepare(const gt_invocation *invocation, gt_strings *env)
{
    /* Left over in the caller's shell, a -k or --lf would quietly make the run partial. */
    gt_env_unset(invocation->arena, env, "PYTEST_ADDOPTS");
}

static void append(gt_arena *arena, gt_strings *env, const char *name, const char *separator,
                   const char *value)
{
    const char *old = gt_env_get(*env, name);
    gt_env_set(arena, env, name,
               old && *old ? gt_format(arena, "%s%s%s", old, separator, value) : value);
}

static bool complete(const gt_invocation *invocation, gt_strings *env, gt_strings *args,
                     gt_error *err)
{
    (void)args;
    (void)err;
    gt_arena *arena = invocation->arena;
    const char *support_dir = gt_system_support_dir(arena);
    if (invocation->dialect == WITH_JUNIT) {
        gt_buffer options = {0};
        gt_buffer_puts(&options, "--continue-on-collection-errors --junitxml ");
        gt_text_quote_shell(&options, invocation->results);
        append(arena, env, "PYTEST_ADDOPTS", " ", gt_buffer_finish(&options, arena));
        return true;
    }
    append(arena, env, "PYTHONPATH", gt_system_list_separator(),
           gt_format(arena, "%s/frameworks/python", support_dir));
    append(arena, env, "PYTEST_PLUGINS", ",", PLUGIN);
    if (invocation->unit->kind == GT_SIM)
        gt_env_set(arena, env, "GPUTEST_SIM_RUNTIME",
                   gt_format(arena, "%s/sim/lib64/libgputest_cudart.so", support_dir));
    return true;
}

/* pytest ends before it collects anything if it cannot load a conftest.py. */
static gt_cause read_early_error(const gt_invocation *invocation)
{
    if (strstr(invocation->printed, "No module named pytest"))
        return (gt_cause){GT_CAUSE_COMMAND_MISSING, "this Python has no pytest",
                          .hint = "install it: python3 -m pip install pytest"};
    if (!strstr(invocation->printed, "Error while loading conftest"))
        return (gt_cause){0};
    gt_cause cause = {GT_CAUSE_BUILD_FAILED, .message = "pytest cannot load a conftest.py"};
    gt_strings lines = gt_strings_split(invocation->arena, invocation->printed, "\n");
    GT_EACH(const char *, line, lines) {
        if (gt_text_starts_with(*line, "E "))
            cause.message = gt_text_trim(invocation->arena, *line + 1);
    }
    return cause;
}

static void read(gt_invocation *invocation, gt_transcript *transcript)
{
    if (transcript->has_listener)
        return;
    if (invocation->dialect == WITH_PLUGIN &&
        strstr(invocation->printed, "No module named '" PLUGIN))
        invocation->dialect = WITH_JUNIT;
    else if (invocation->dialect == WITH_PLUGIN ||
             !gt_junit_read(invocation->arena, invocation->results, transcript))
        transcript->error = read_early_error(invocation);
}

const gt_adapter gt_pytest_adapter = {
    .name = "pytest", .selects = true, .prepare = prepare, .complete = complete, .read = read};
