/* The target of a project that has Python tests. */
#include "base/path.h"
#include "base/text.h"
#include "config/model.h"
#include "init/draft.h"
#include "init/names.h"

#include <string.h>

static bool is_test_file(const char *path)
{
    return gt_text_matches("test_*.py", gt_path_name(path)) || gt_text_ends_with(path, "_test.py");
}

/* At the start of a line: an import inside `try` or a function is one that can be done without. */
static bool imports(gt_arena *arena, const char *text, const char *module)
{
    static const char *const forms[] = {"import %", "from %"};
    for (size_t i = 0; i < GT_COUNT(forms); i++) {
        const char *start = gt_text_replace(arena, forms[i], "%", module);
        for (const char *at = text; (at = strstr(at, start)); at++) {
            if ((at == text || at[-1] == '\n') && strchr(" .,\r\n", at[strlen(start)]))
                return true;
        }
    }
    return false;
}

static bool any_holds(gt_arena *arena, const char *word)
{
    static const char *const files[] = {"pytest.ini", "pyproject.toml", "setup.cfg", "tox.ini"};
    bool found = false;
    for (size_t i = 0; i < GT_COUNT(files); i++)
        found |= strstr(gt_scan_text(arena, files[i]), word) != NULL;
    return found;
}

typedef struct {
    gt_strings places; /* the top folders or files that hold tests */
    gt_strings frameworks;
    bool uses_pytest, mentions_gpu;
} findings;

static findings scan_python_files(gt_draft *d)
{
    gt_arena *arena = d->arena;
    findings f = {.uses_pytest = any_holds(arena, "pytest")};
    GT_EACH(const char *const, path, d->scan->files) {
        f.uses_pytest |= strcmp(gt_path_name(*path), "conftest.py") == 0;
        const char *text = is_test_file(*path) ? gt_scan_text(arena, *path) : "";
        if (!strstr(text, "def test"))
            continue;
        gt_strings_add_new(arena, &f.places, gt_arena_strndup(arena, *path, strcspn(*path, "/")));
        f.uses_pytest |= imports(arena, text, "pytest") || !strstr(text, "TestCase");
        f.mentions_gpu |= gt_name_has_word(text, "cuda gpu");
        for (const char *const *name = gt_framework_names; *name; name++) {
            if (imports(arena, text, *name))
                gt_strings_add_new(arena, &f.frameworks, *name);
        }
    }
    return f;
}

static gt_strings command_for(gt_arena *arena, gt_strings places)
{
    gt_strings command = {0};
    GT_STRINGS_ADD(arena, &command, "python3", "-m", "pytest");
    if (any_holds(arena, "testpaths"))
        return command;
    /* Benchmarks and examples often have files whose names only look like tests. */
    bool any_named = false;
    GT_EACH(const char *, place, places)
        any_named |= gt_name_is_test(*place);
    GT_EACH(const char *, place, places) {
        if (!any_named || !gt_name_has_word(*place, "benchmark benchmarks example examples docs"))
            gt_strings_add(arena, &command,
                           **place == '-' ? gt_format(arena, "./%s", *place) : *place);
    }
    return command;
}

bool gt_draft_pytest(gt_draft *d)
{
    gt_arena *arena = d->arena;
    findings f = scan_python_files(d);
    /* Beside another build, tests in unittest's style are likely those of bindings that it makes.
     */
    if (!f.places.count || (d->found.count && !f.uses_pytest))
        return false;
    const char *setup = gt_scan_text(arena, "setup.py");
    bool builds = strstr(setup, "ext_modules") != NULL;
    bool only_cuda = builds && strstr(setup, "CUDAExtension") && !strstr(setup, "CppExtension");
    if (imports(arena, setup, "torch"))
        gt_strings_add_new(arena, &f.frameworks, "torch");

    gt_draft_target(d, d->found.count ? "pytest" : d->scan->name, "the Python tests");
    gt_draft_line(d, "framework: pytest");
    if (builds)
        gt_draft_line(d, "build: python3 setup.py build_ext --inplace");
    /* Python may call whatever the extension's host code launches. */
    for (uint32_t i = 0; builds && i < d->scan->sources.count; i++)
        GT_PUSH(arena, &d->tested, d->scan->sources.items[i]);
    gt_draft_key(d, "command", command_for(arena, f.places));
    if (gt_strings_contain(d->scan->files, "pyproject.toml") || *setup) {
        GT_EACH(const char *const, path, d->scan->files) {
            if (gt_text_matches("src/*/__init__.py", *path)) {
                gt_draft_line(d, "env: {PYTHONPATH: src}");
                break;
            }
        }
    }
    gt_draft_line(d, "devices: %s",
                  only_cuda                                                      ? "cuda"
                  : f.mentions_gpu || f.frameworks.count || strstr(setup, ".cu") ? "[cpu, cuda]"
                                                                                 : "cpu");
    gt_draft_key(d, "needs", f.frameworks);
    GT_EACH(const char *, name, f.frameworks)
        gt_buffer_printf(&d->checks, "  %s: {optional: true%s}\n", *name,
                         only_cuda && strcmp(*name, "torch") == 0 ? ", cuda: true" : "");
    return true;
}
