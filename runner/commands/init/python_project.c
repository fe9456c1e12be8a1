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
    gt_strings triton_files;
} reader;

static bool is_test_file(const char *path, const char *text)
{
    return (gt_text_matches("test_*.py", gt_path_name(path)) ||
            gt_text_ends_with(path, "_test.py")) &&
           strstr(text, "def test");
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

static void read_file(reader *r, const char *path)
{
    gt_python_project *p = &r->project;
    gt_arena *scratch = gt_arena_open();
    const char *text = gt_scan_text(scratch, path);
    gt_python_imports imports = gt_python_imports_read(scratch, text);
    bool is_test = is_test_file(path, text);
    bool is_conftest = strcmp(gt_path_name(path), "conftest.py") == 0;
    add_signs(r->arena, &p->anywhere, text, imports);
    if (is_test || is_conftest)
        add_signs(r->arena, &p->in_tests, text, imports);
    if (is_test)
        gt_strings_add(r->arena, &p->tests, path);
    else if (has_triton_kernels(text, imports))
        gt_strings_add(r->arena, &r->triton_files, path);
    p->has_pytest_style |= is_conftest || (is_test && !strstr(text, "TestCase"));
    note_imported(r, scratch, imports.all);
    gt_arena_close(scratch);
}

static bool is_script(const reader *r, const gt_scan *scan, const char *path)
{
    const char *name = gt_path_name(path);
    const char *package = gt_format(r->arena, "%.*s__init__.py", (int)(name - path), path);
    return !gt_strings_contain(scan->files, package) &&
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
    GT_EACH(const char *, path, r.triton_files) {
        if (is_script(&r, scan, *path))
            gt_strings_add(arena, &r.project.triton_scripts, *path);
    }
    return r.project;
}
