/* The targets of a project that has Python tests, or only scripts that use kernels. */
#include "base/path.h"
#include "base/text.h"
#include "init/draft.h"
#include "init/names.h"
#include "init/python_build.h"

#include <string.h>

static bool any_holds(gt_arena *arena, const char *word)
{
    static const char *const files[] = {"pytest.ini", "pyproject.toml", "setup.cfg", "tox.ini"};
    bool found = false;
    for (size_t i = 0; i < GT_COUNT(files); i++)
        found |= strstr(gt_scan_text(arena, files[i]), word) != NULL;
    return found;
}

/* The top folders or files that hold tests. */
static gt_strings places_of(gt_arena *arena, gt_strings tests)
{
    gt_strings places = {0};
    GT_EACH(const char *, path, tests)
        gt_strings_add_new(arena, &places, gt_arena_strndup(arena, *path, strcspn(*path, "/")));
    return places;
}

static const char *as_argument(gt_arena *arena, const char *path)
{
    return *path == '-' ? gt_format(arena, "./%s", path) : path;
}

static gt_strings command_for(gt_arena *arena, const gt_python_project *p, gt_python_build e)
{
    gt_strings command = {0}, places = places_of(arena, p->tests);
    /* With -m, the sources in the working directory would hide the installed package. */
    if (e.installs)
        gt_strings_add(arena, &command, "pytest");
    else
        GT_STRINGS_ADD(arena, &command, "python3", "-m", "pytest");
    /* Beside a folder, pytest would pass over a file in it that is not named as it expects. */
    if (!p->tests.count) {
        GT_EACH(const char *const, path, p->named_tests)
            gt_strings_add(arena, &command, as_argument(arena, *path));
    }
    if (any_holds(arena, "testpaths"))
        return command;
    /* Benchmarks and examples often have files whose names only look like tests. */
    bool any_named = false;
    GT_EACH(const char *, place, places)
        any_named |= gt_name_is_test(*place);
    GT_EACH(const char *, place, places) {
        if (!any_named || !gt_name_has_word(*place, "benchmark benchmarks example examples docs"))
            gt_strings_add(arena, &command, as_argument(arena, *place));
    }
    return command;
}

/* Whether the tests would only fail on `cpu`. */
static bool needs_gpu(const gt_python_project *p, gt_python_build e)
{
    const gt_python_signs *all = &p->anywhere, *tests = &p->in_tests;
    if (e.has_only_cuda)
        return true;
    if (all->has_triton_kernels || all->imports_numba_cuda ||
        gt_strings_contain(all->needs, "cupy"))
        return !tests->asks_for_gpu || !tests->skips;
    return all->imports_torch && tests->mentions_gpu && !all->asks_for_gpu && !tests->skips;
}

static const char *devices_for(const gt_python_project *p, gt_python_build e)
{
    const gt_python_signs *all = &p->anywhere;
    if (needs_gpu(p, e))
        return "[sim, cuda]";
    /* For Numba and CuPy, the column tells why their kernels do not run. */
    if (e.has_cuda || all->has_triton_kernels || all->imports_numba_cuda || all->imports_cupy ||
        (all->imports_torch && all->mentions_gpu))
        return "[cpu, sim, cuda]";
    return p->in_tests.mentions_gpu || p->in_tests.needs.count ? "[cpu, cuda]" : "cpu";
}

static void add_checks(gt_draft *d, gt_strings needs, bool with_cuda)
{
    GT_EACH(const char *, name, needs)
        gt_buffer_printf(&d->checks, "  %s: {optional: true%s}\n", *name,
                         with_cuda && strcmp(*name, "torch") == 0 ? ", cuda: true" : "");
}

static void add_build(gt_draft *d, gt_python_build e)
{
    if (e.command)
        gt_draft_line(d, "build: %s", gt_draft_scalar(d->arena, e.command));
    if (e.asks_for_gpu)
        gt_draft_line(d,
                      "build_needs_gpu: true  # without one, setup.py would leave out the kernels");
}

/* `env` holds entries of a YAML map. */
static void add_env(gt_draft *d, gt_strings import_dirs, gt_strings env)
{
    const char *path = gt_strings_join(d->arena, import_dirs, ":");
    if (*path)
        gt_strings_add(d->arena, &env,
                       gt_format(d->arena, "PYTHONPATH: %s", gt_draft_scalar(d->arena, path)));
    if (env.count)
        gt_draft_line(d, "env: {%s}", gt_strings_join(d->arena, env, ", "));
}

static void add_pytest_keys(gt_draft *d, const gt_python_project *p, gt_python_build e,
                            gt_strings env)
{
    gt_draft_line(d, "framework: pytest");
    add_build(d, e);
    gt_draft_key(d, "command", command_for(d->arena, p, e));
    add_env(d, e.import_dirs, env);
    if (p->anywhere.compiles || p->anywhere.has_triton_kernels)
        gt_draft_line(d, "timeout: 30m  # the tests compile kernels as they run");
    else if (p->anywhere.imports_torch && (e.has_cuda || p->anywhere.mentions_gpu))
        gt_draft_line(d, "timeout: 30m  # for the whole suite, which is slower on sim");
}

static gt_strings needs_of(gt_arena *arena, const gt_python_project *p, gt_python_build e)
{
    gt_strings needs = {0};
    gt_strings_add_all(arena, &needs, p->in_tests.needs);
    if (e.needs_torch)
        gt_strings_add_new(arena, &needs, "torch");
    if (p->anywhere.has_triton_kernels && needs_gpu(p, e))
        gt_strings_add_new(arena, &needs, "triton");
    return needs;
}

static void add_numba_simulator(gt_draft *d, const gt_python_project *p, gt_python_build e)
{
    gt_strings env = {0};
    gt_strings_add(d->arena, &env, "NUMBA_ENABLE_CUDASIM: 1");
    gt_draft_target(d, "numba-simulator",
                    "the same tests in Numba's own simulator, which has none of gputest's checks");
    add_pytest_keys(d, p, e, env);
    gt_draft_line(d, "devices: cpu");
    gt_draft_key(d, "needs", needs_of(d->arena, p, e));
}

static void add_tests(gt_draft *d, const gt_python_project *p, gt_python_build e)
{
    gt_strings needs = needs_of(d->arena, p, e);
    gt_draft_target(d, d->found.count ? "pytest" : d->scan->name, "the Python tests");
    add_pytest_keys(d, p, e, (gt_strings){0});
    gt_draft_line(d, "devices: %s", devices_for(p, e));
    gt_draft_key(d, "needs", needs);
    if (p->in_tests.wants_second_gpu && strstr(devices_for(p, e), "sim"))
        gt_draft_line(d, "sim: {gpus: 2}  # for the tests that use a second one");
    add_checks(d, needs, needs_gpu(p, e));
    if (p->anywhere.imports_numba_cuda)
        add_numba_simulator(d, p, e);
}

static void add_gpu_keys(gt_draft *d, gt_strings needs)
{
    gt_draft_line(d, "devices: [sim, cuda]");
    gt_draft_line(d, "gpu_use: required");
    gt_draft_key(d, "needs", needs);
}

static void add_script(gt_draft *d, const char *path, gt_python_build e)
{
    gt_strings command = {0}, dirs = {0};
    GT_STRINGS_ADD(d->arena, &command, "python3", as_argument(d->arena, path));
    gt_draft_target(d, gt_path_stem(d->arena, gt_path_name(path)), "a script that uses kernels");
    add_build(d, e);
    gt_draft_key(d, "command", command);
    if (gt_path_has_dir(path) && !e.installs) /* Python looks only beside the script */
        gt_strings_add(d->arena, &dirs, ".");
    gt_strings_add_all(d->arena, &dirs, e.import_dirs);
    add_env(d, dirs, (gt_strings){0});
    gt_draft_line(d, "timeout: 30m");
    if (gt_python_needs_arguments(d->arena, gt_scan_text(d->arena, path)))
        gt_draft_ask_for_arguments(d, (gt_source_list){0});
}

static void add_scripts(gt_draft *d, const gt_python_project *p, gt_python_build e)
{
    gt_strings needs = {0};
    if (p->anywhere.imports_torch)
        gt_strings_add(d->arena, &needs, "torch");
    if (p->anywhere.has_triton_kernels)
        gt_strings_add(d->arena, &needs, "triton");
    add_checks(d, needs, true);
    GT_EACH(const char *const, path, p->scripts) {
        add_script(d, *path, e);
        add_gpu_keys(d, needs);
    }
    if (p->scripts.count)
        return;
    gt_draft_target(d, d->scan->name, "the extension");
    add_build(d, e);
    gt_draft_note(d, "No test was found. Give the command that runs one, and remove 'cases'.");
    gt_draft_line(d, "command: [python3, -m, pytest]");
    gt_draft_line(d, "cases: [{match: \"*\", skip: it has no test}]");
    add_gpu_keys(d, needs);
}

bool gt_draft_pytest(gt_draft *d)
{
    gt_python_project p = gt_python_project_read(d->arena, d->scan);
    gt_python_build e = gt_python_build_find(d->arena, d->scan, &p);
    bool uses_pytest =
        p.has_pytest_style || p.in_tests.imports_pytest || any_holds(d->arena, "pytest");
    bool has_kernels = e.has_cuda || p.anywhere.compiles || p.anywhere.has_triton_kernels;
    /* Beside another build, tests in unittest's style are likely those of bindings that it makes.
     */
    if ((p.tests.count || p.named_tests.count) && (!d->found.count || uses_pytest))
        add_tests(d, &p, e);
    else if (!d->found.count && (p.scripts.count ? has_kernels : e.has_cuda && e.needs_torch))
        add_scripts(d, &p, e);
    else
        return false;
    /* Python may call whatever the extension's host code launches, and may itself hold that code.
     */
    for (uint32_t i = 0; (e.command || p.anywhere.compiles) && i < d->scan->sources.count; i++)
        GT_PUSH(d->arena, &d->tested, d->scan->sources.items[i]);
    return true;
}
