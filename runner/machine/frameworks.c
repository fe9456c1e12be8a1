#include "machine/frameworks.h"

#include "base/text.h"
#include "diagnose/cases.h"
#include "machine/framework_fit.h"
#include "machine/limit.h"
#include "platform/system.h"

#include <jansson.h>

/* A first import from a network disk is slow. */
enum { PROBE_SECONDS = 60 };

const char *gt_python_find(gt_arena *arena)
{
    const char *chosen = gt_system_getenv("GPUTEST_PYTHON");
    /* On Windows an environment has no python3, and the one on PATH only opens the Store. */
    const char *usual = gt_system_is("windows") ? "python" : "python3";
    const char *found = gt_system_find_program(arena, chosen ? chosen : usual, NULL);
    return found || chosen ? found : gt_system_find_program(arena, "python", NULL);
}

gt_exec *gt_python_prepare(gt_arena *arena, const char *python, const char *subject,
                           const char *scratch_dir, gt_execs *batch, const char **result_file)
{
    gt_strings argv = {0};
    *result_file = gt_format(arena, "%s/python-%s.json", scratch_dir, subject);
    GT_STRINGS_ADD(arena, &argv, python,
                   gt_format(arena, "%s/python/probe.py", gt_system_support_dir(arena)),
                   *result_file, subject);
    return gt_exec_add(arena, batch, argv, gt_probe_time_limit(PROBE_SECONDS));
}

gt_framework *gt_framework_prepare(gt_arena *arena, const char *name, bool with_devices,
                                   const char *scratch_dir, gt_execs *batch)
{
    gt_framework *framework = gt_arena_alloc(arena, sizeof *framework);
    *framework = (gt_framework){name, gt_python_find(arena), .devices = -1};
    if (!framework->python)
        return framework;
    gt_exec *probe = gt_python_prepare(arena, framework->python, name, scratch_dir, batch,
                                       &framework->result_file);
    if (with_devices)
        gt_strings_add(arena, &probe->options.argv, "--devices");
    framework->probe = probe;
    return framework;
}

static const char *text_of(gt_arena *arena, const json_t *facts, const char *key)
{
    return gt_arena_strdup(arena, json_string_value(json_object_get(facts, key)));
}

static void read_facts(gt_arena *arena, const json_t *facts, gt_framework *framework)
{
    const json_t *devices = json_object_get(facts, "devices");
    framework->is_installed = json_is_true(json_object_get(facts, "installed"));
    framework->has_cuda = json_is_true(json_object_get(facts, "has_cuda"));
    framework->is_from_conda = json_is_true(json_object_get(facts, "is_conda"));
    framework->version = text_of(arena, facts, "version");
    framework->path = text_of(arena, facts, "path");
    framework->cuda = text_of(arena, facts, "cuda");
    framework->kernels = text_of(arena, facts, "kernels");
    framework->devices = json_is_integer(devices) ? (int)json_integer_value(devices) : -1;
    size_t index;
    json_t *arch;
    json_array_foreach(json_object_get(facts, "archs"), index, arch) {
        if (json_is_string(arch))
            gt_strings_add(arena, &framework->archs,
                           gt_arena_strdup(arena, json_string_value(arch)));
    }
}

static gt_cause no_python(gt_arena *arena, const char *name)
{
    const char *chosen = gt_system_getenv("GPUTEST_PYTHON");
    if (chosen)
        return (gt_cause){GT_CAUSE_FRAMEWORK_MISSING,
                          gt_format(arena, "GPUTEST_PYTHON is '%s', which was not found", chosen),
                          .hint = "correct GPUTEST_PYTHON, or unset it"};
    return (gt_cause){GT_CAUSE_FRAMEWORK_MISSING,
                      gt_format(arena, "%s was not found: python3 is not on PATH", name),
                      .hint = "activate the project's Python environment, or set GPUTEST_PYTHON"};
}

static gt_cause import_failure(gt_arena *arena, const gt_framework *framework, const char *error)
{
    const gt_exec *probe = framework->probe;
    gt_cause cause = gt_diagnose_with_installed_rules(arena, probe->output);
    const char *reason = error ? error
                               : gt_format(arena, "%s %s", framework->python,
                                           probe->failure ? probe->failure : "gave no answer");
    cause.message = gt_format(arena, "%s cannot be imported: %s", framework->name, reason);
    if (gt_text_equal(cause.id, GT_CAUSE_DRIVER_MISSING))
        cause.hint =
            "this build of it cannot even be imported without a GPU, so it runs on neither "
            "cpu nor sim: run what needs it on a GPU";
    if (cause.id)
        return cause;
    cause.id = probe->timed_out ? GT_CAUSE_TIMEOUT
               : error          ? GT_CAUSE_FRAMEWORK_MISSING
                                : GT_CAUSE_CRASH;
    cause.hint = probe->timed_out ? "if it is only slow, raise GPUTEST_PROBE_TIMEOUT"
                                  : gt_format(arena, "see why with: %s -c 'import %s'",
                                              framework->python, framework->name);
    return cause;
}

void gt_framework_conclude(gt_arena *arena, gt_framework *framework)
{
    if (!framework->probe) {
        framework->problem = no_python(arena, framework->name);
        return;
    }
    json_t *facts = json_load_file(framework->result_file, 0, NULL);
    const char *error = text_of(arena, facts, "error");
    read_facts(arena, facts, framework);
    framework->output = framework->probe->output;
    if (!facts || error) {
        framework->is_installed = true;
        framework->problem = import_failure(arena, framework, error);
    } else if (!framework->is_installed) {
        framework->problem = (gt_cause){
            GT_CAUSE_FRAMEWORK_MISSING,
            gt_format(arena, "%s was not found by %s", framework->name, framework->python),
            .hint = gt_framework_install_command(arena, framework, 0)};
    }
    json_decref(facts);
}
