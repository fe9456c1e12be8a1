/* The targets of a project that has Python tests, or only scripts with Triton kernels. */
#include "base/path.h"
#include "base/text.h"
#include "init/draft.h"
#include "init/names.h"
#include "init/python_imports.h"
#include "init/python_project.h"

#include <string.h>

/* How the project's compiled extension is built, if it has one. */
typedef struct {
    const char *command; /* NULL if there is none */
    bool installs;       /* into a prefix of gputest's, and not beside the sources */
    bool needs_torch, has_cuda, has_only_cuda, asks_for_gpu;
} extension;

static bool any_holds(gt_arena *arena, const char *word)
{
    static const char *const files[] = {"pytest.ini", "pyproject.toml", "setup.cfg", "tox.ini"};
    bool found = false;
    for (size_t i = 0; i < GT_COUNT(files); i++)
        found |= strstr(gt_scan_text(arena, files[i]), word) != NULL;
    return found;
}

static bool has_file(const gt_scan *scan, const char *pattern)
{
    GT_EACH(const char *const, path, scan->files) {
        if (gt_text_matches(pattern, *path))
            return true;
    }
    return false;
}

static extension find_extension(const gt_draft *d)
{
    const char *setup = gt_scan_text(d->arena, "setup.py");
    const char *project = gt_scan_text(d->arena, "pyproject.toml");
    gt_python_imports imports = gt_python_imports_read(d->arena, setup);
    extension e = {.needs_torch = gt_python_imports_have(imports.required, "torch")};
    e.installs = strstr(project, "scikit_build_core") || strstr(project, "mesonpy") ||
                 gt_python_imports_have(imports.all, "skbuild");
    if (e.installs)
        e.command = "python3 -m pip install --no-build-isolation --no-deps .";
    else if (strstr(setup, "ext_modules"))
        e.command = "python3 setup.py build_ext --inplace";
    e.has_cuda = e.command && (strstr(setup, ".cu") || has_file(d->scan, "*.cu"));
    e.has_only_cuda = e.command && strstr(setup, "CUDAExtension") && !strstr(setup, "CppExtension");
    e.asks_for_gpu = e.has_cuda && (strstr(setup, "is_available") || strstr(setup, "device_count"));
    return e;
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

static gt_strings command_for(gt_arena *arena, const gt_python_project *p, extension e)
{
    gt_strings command = {0}, places = places_of(arena, p->tests);
    /* With -m, the sources in the working directory would hide the installed package. */
    if (e.installs)
        gt_strings_add(arena, &command, "pytest");
    else
        GT_STRINGS_ADD(arena, &command, "python3", "-m", "pytest");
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
static bool needs_gpu(const gt_python_project *p, extension e)
{
    const gt_python_signs *all = &p->anywhere, *tests = &p->in_tests;
    if (e.has_only_cuda)
        return true;
    if (all->has_triton_kernels || all->imports_numba_cuda ||
        gt_strings_contain(all->needs, "cupy"))
        return !tests->asks_for_gpu || !tests->skips;
    return all->imports_torch && tests->mentions_gpu && !all->asks_for_gpu && !tests->skips;
}

static const char *devices_for(const gt_python_project *p, extension e)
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

/* `env` holds entries of a YAML map. */
static void add_pytest_keys(gt_draft *d, const gt_python_project *p, extension e, gt_strings env)
{
    gt_draft_line(d, "framework: pytest");
    if (e.command)
        gt_draft_line(d, "build: %s", e.command);
    if (e.asks_for_gpu)
        gt_draft_line(d,
                      "build_needs_gpu: true  # without one, setup.py would leave out the kernels");
    gt_draft_key(d, "command", command_for(d->arena, p, e));
    bool is_package = has_file(d->scan, "pyproject.toml") || has_file(d->scan, "setup.py");
    if (is_package && !e.installs && has_file(d->scan, "src/*/__init__.py"))
        gt_strings_add(d->arena, &env, "PYTHONPATH: src");
    if (env.count)
        gt_draft_line(d, "env: {%s}", gt_strings_join(d->arena, env, ", "));
    if (p->anywhere.compiles || p->anywhere.has_triton_kernels)
        gt_draft_line(d, "timeout: 30m  # the tests compile kernels as they run");
    else if (p->anywhere.imports_torch && (e.has_cuda || p->anywhere.mentions_gpu))
        gt_draft_line(d, "timeout: 30m  # for the whole suite, which is slower on sim");
}

static gt_strings needs_of(gt_arena *arena, const gt_python_project *p, extension e)
{
    gt_strings needs = {0};
    gt_strings_add_all(arena, &needs, p->in_tests.needs);
    if (e.needs_torch)
        gt_strings_add_new(arena, &needs, "torch");
    if (p->anywhere.has_triton_kernels && needs_gpu(p, e))
        gt_strings_add_new(arena, &needs, "triton");
    return needs;
}

static void add_numba_simulator(gt_draft *d, const gt_python_project *p, extension e)
{
    gt_strings env = {0};
    gt_strings_add(d->arena, &env, "NUMBA_ENABLE_CUDASIM: 1");
    gt_draft_target(d, "numba-simulator",
                    "the same tests in Numba's own simulator, which has none of gputest's checks");
    add_pytest_keys(d, p, e, env);
    gt_draft_line(d, "devices: cpu");
    gt_draft_key(d, "needs", needs_of(d->arena, p, e));
}

static void add_tests(gt_draft *d, const gt_python_project *p)
{
    extension e = find_extension(d);
    gt_strings needs = needs_of(d->arena, p, e);
    gt_draft_target(d, d->found.count ? "pytest" : d->scan->name, "the Python tests");
    add_pytest_keys(d, p, e, (gt_strings){0});
    gt_draft_line(d, "devices: %s", devices_for(p, e));
    gt_draft_key(d, "needs", needs);
    add_checks(d, needs, needs_gpu(p, e));
    if (p->anywhere.imports_numba_cuda)
        add_numba_simulator(d, p, e);
    /* Python may call whatever the extension's host code launches. */
    for (uint32_t i = 0; (e.command || p->anywhere.compiles) && i < d->scan->sources.count; i++)
        GT_PUSH(d->arena, &d->tested, d->scan->sources.items[i]);
}

static void add_scripts(gt_draft *d, const gt_python_project *p)
{
    gt_strings needs = {0};
    if (p->anywhere.imports_torch)
        gt_strings_add(d->arena, &needs, "torch");
    gt_strings_add(d->arena, &needs, "triton");
    add_checks(d, needs, true);
    GT_EACH(const char *const, path, p->triton_scripts) {
        gt_strings command = {0};
        GT_STRINGS_ADD(d->arena, &command, "python3", as_argument(d->arena, *path));
        const char *name = gt_path_name(*path);
        gt_draft_target(d, gt_arena_strndup(d->arena, name, strlen(name) - strlen(".py")),
                        "a script with Triton kernels");
        gt_draft_key(d, "command", command);
        gt_draft_line(d, "timeout: 30m");
        gt_draft_line(d, "devices: [sim, cuda]");
        gt_draft_line(d, "gpu_use: required");
        gt_draft_key(d, "needs", needs);
    }
}

bool gt_draft_pytest(gt_draft *d)
{
    gt_python_project p = gt_python_project_read(d->arena, d->scan);
    bool uses_pytest =
        p.has_pytest_style || p.in_tests.imports_pytest || any_holds(d->arena, "pytest");
    /* Beside another build, tests in unittest's style are likely those of bindings that it makes.
     */
    if (p.tests.count && (!d->found.count || uses_pytest))
        add_tests(d, &p);
    else if (p.triton_scripts.count && !d->found.count)
        add_scripts(d, &p);
    else
        return false;
    return true;
}
