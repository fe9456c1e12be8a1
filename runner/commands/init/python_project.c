#include "init/python_project.h"

#include "base/path.h"
#include "base/text.h"
#include "config/model.h"
#include "init/names.h"
#include "init/python_imports.h"

#include <string.h>

typedef struct {
    gt_arena *arena;
    gt_python_project project;
    gt_map imported; /* every part of every imported name */
    gt_strings maybe_scripts;
} reader;

static bool is_found_by_pytest(const char *path)
{
    return gt_text_matches("test_*.py", gt_path_name(path)) || gt_text_ends_with(path, "_test.py");
}

/* pytest would take the parameters of such a function for fixtures. */
static bool passes_arguments_to_own_test(gt_arena *arena, const char *text)
{
    const char *at = strstr(text, "\ndef test");
    size_t length = at ? strcspn(at += strlen("\ndef "), "(\n") : 0;
    if (!at || at[length] != '(' || at[length + 1] == ')' || strstr(text, "pytest"))
        return false;
    return strstr(at + length, gt_format(arena, " %.*s(", (int)length, at)) ||
           strstr(at + length, gt_format(arena, "\n%.*s(", (int)length, at));
}

static bool is_test_file(gt_arena *arena, const char *path, const char *text)
{
    const char *name = gt_path_name(path);
    bool is_named = is_found_by_pytest(path) || gt_text_equal(name, "test.py") ||
                    gt_text_matches("tests*.py", name);
    /* A test.py with a bare `def test(` more often scores a trained model. */
    return is_named && strstr(text, is_found_by_pytest(path) ? "def test" : "def test_") &&
           !passes_arguments_to_own_test(arena, text);
}

static bool has_triton_kernels(const char *text, gt_python_imports imports)
{
    return gt_python_imports_have(imports.all, "triton") &&
           (strstr(text, "@triton.jit") || strstr(text, "@jit"));
}

static void add_signs(gt_arena *arena, gt_python_signs *s, const char *text,
                      gt_python_imports imports)
{
    for (const char *const *name = gt_framework_names; *name; name++) {
        if (gt_python_imports_have(imports.required, *name))
            gt_strings_add_new(arena, &s->needs, *name);
    }
    s->imports_pytest |= gt_python_imports_have(imports.all, "pytest");
    s->imports_torch |= gt_python_imports_have(imports.all, "torch");
    s->imports_cupy |= gt_python_imports_have(imports.all, "cupy");
    s->imports_numba_cuda |= gt_python_imports_have(imports.all, "numba.cuda");
    s->has_triton_kernels |= has_triton_kernels(text, imports);
    s->compiles |=
        strstr(text, "cpp_extension") && (strstr(text, "load(") || strstr(text, "load_inline("));
    s->mentions_gpu = s->mentions_gpu || gt_name_has_word(text, "cuda gpu");
    s->asks_for_gpu |= strstr(text, "is_available") || strstr(text, "device_count");
    s->wants_second_gpu |= strstr(text, "device_count") || strstr(text, "cuda:1");
    s->skips = s->skips || gt_name_has_word(text, "skip skipif");
}

static void note_imported(reader *r, gt_arena *scratch, gt_strings names)
{
    GT_EACH(const char *, name, names) {
        gt_strings parts = gt_strings_split(scratch, *name, ".");
        GT_EACH(const char *, part, parts) {
            if (!gt_map_get(&r->imported, *part))
                gt_map_put(r->arena, &r->imported, gt_arena_strdup(r->arena, *part), r);
        }
    }
}

static void note_imported_by_test(reader *r, gt_strings names)
{
    GT_EACH(const char *, name, names) {
        if (!gt_strings_contain(r->project.imported_by_tests, *name))
            gt_strings_add(r->arena, &r->project.imported_by_tests,
                           gt_arena_strdup(r->arena, *name));
    }
}

static bool may_be_script(gt_arena *scratch, const char *path, const char *text,
                          gt_python_imports imports)
{
    gt_python_signs own = {0};
    add_signs(scratch, &own, text, imports);
    return own.has_triton_kernels || own.compiles ||
           (gt_name_is_test(gt_path_name(path)) && own.imports_torch && own.mentions_gpu);
}

static void read_file(reader *r, const char *path)
{
    gt_python_project *p = &r->project;
    gt_arena *scratch = gt_arena_open();
    const char *text = gt_scan_text(scratch, path);
    gt_python_imports imports = gt_python_imports_read(scratch, text);
    bool is_test = is_test_file(scratch, path, text);
    bool is_conftest = strcmp(gt_path_name(path), "conftest.py") == 0;
    bool is_candidate = !is_test && !is_conftest && may_be_script(scratch, path, text, imports);
    add_signs(r->arena, &p->anywhere, text, imports);
    if (is_test || is_conftest)
        add_signs(r->arena, &p->in_tests, text, imports);
    if (is_test)
        gt_strings_add(r->arena, is_found_by_pytest(path) ? &p->tests : &p->named_tests, path);
    if (is_candidate)
        gt_strings_add(r->arena, &r->maybe_scripts, path);
    if (is_test || is_conftest || is_candidate)
        note_imported_by_test(r, imports.all);
    p->has_pytest_style |= is_conftest || (is_test && !strstr(text, "TestCase"));
    note_imported(r, scratch, imports.all);
    gt_arena_close(scratch);
}

static bool is_script(const reader *r, const gt_scan *scan, const char *path)
{
    const char *name = gt_path_name(path);
    const char *package = gt_format(r->arena, "%.*s__init__.py", (int)(name - path), path);
    return !gt_text_equal(name, "setup.py") && !gt_strings_contain(scan->files, package) &&
           !gt_map_get(&r->imported,
                       gt_arena_strndup(r->arena, name, strlen(name) - strlen(".py")));
}

gt_python_project gt_python_project_read(gt_arena *arena, const gt_scan *scan)
{
    reader r = {.arena = arena};
    GT_EACH(const char *const, path, scan->files) {
        if (gt_text_ends_with(*path, ".py"))
            read_file(&r, *path);
    }
    gt_strings named = {0}, others = {0};
    GT_EACH(const char *, path, r.maybe_scripts) {
        if (is_script(&r, scan, *path))
            gt_strings_add(arena, gt_name_is_test(gt_path_name(*path)) ? &named : &others, *path);
    }
    r.project.scripts = named.count ? named : others;
    return r.project;
}

bool gt_python_needs_arguments(gt_arena *arena, const char *text)
{
    for (const char *at = text; (at = strstr(at, "add_argument("));) {
        at += strlen("add_argument(");
        at += strspn(at, " \r\n");
        const char *next = strstr(at, "add_argument(");
        const char *call = next ? gt_arena_strndup(arena, at, (size_t)(next - at)) : at;
        const char *count = strstr(call, "nargs=");
        bool is_positional = (*call == '"' || *call == '\'') && call[1] != '-';
        bool may_be_absent = count && strcspn(count, "?*") <= strlen("nargs='");
        if (is_positional ? !may_be_absent : strstr(call, "required=True") != NULL)
            return true;
    }
    return false;
}
