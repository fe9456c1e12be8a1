#include "init/python_build.h"

#include "base/buffer.h"
#include "base/path.h"
#include "base/text.h"
#include "init/python_imports.h"

#include <string.h>

#define IN_PLACE "python3 setup.py build_ext --inplace"

static bool is_named(const char *path, const char *name)
{
    return strcmp(gt_path_name(path), name) == 0;
}

/* The folders whose setup.py has an extension. Research code often has one for each operator, which
 * count only if nothing else compiles those. */
static gt_strings find_setups(gt_arena *arena, const gt_scan *scan, bool compiles_as_it_runs)
{
    gt_strings dirs = {0};
    GT_EACH(const char *const, path, scan->files) {
        if (!is_named(*path, "setup.py") || !strstr(gt_scan_text(arena, *path), "ext_modules"))
            continue;
        bool is_at_root = !gt_path_has_dir(*path);
        if (is_at_root || !compiles_as_it_runs)
            gt_strings_add(arena, &dirs, gt_path_dir(arena, *path));
        if (is_at_root)
            break;
    }
    return dirs;
}

static const char *command_in(gt_arena *arena, gt_strings dirs)
{
    if (strcmp(dirs.items[0], ".") == 0)
        return IN_PLACE;
    gt_buffer command = {0};
    GT_EACH(const char *, dir, dirs) {
        gt_buffer_puts(&command, command.length ? " && (cd " : "(cd ");
        gt_text_quote_shell(&command, gt_format(arena, "./%s", *dir));
        gt_buffer_puts(&command, " && " IN_PLACE ")");
    }
    return gt_buffer_finish(&command, arena);
}

static void read_setup(gt_arena *arena, const gt_scan *scan, const char *dir, gt_python_build *b)
{
    const char *setup = gt_scan_text(arena, gt_path_join(arena, dir, "setup.py"));
    bool has_cuda = strstr(setup, ".cu");
    GT_EACH(const char *const, path, scan->files)
        has_cuda |= gt_scan_lies_in(dir, *path) && gt_text_ends_with(*path, ".cu");
    b->has_cuda |= has_cuda;
    b->needs_torch |=
        gt_python_imports_have(gt_python_imports_read(arena, setup).required, "torch");
    b->has_only_cuda |= strstr(setup, "CUDAExtension") && !strstr(setup, "CppExtension");
    b->asks_for_gpu |= has_cuda && (strstr(setup, "is_available") || strstr(setup, "device_count"));
}

/* A packaged project may keep what its tests import in a folder such as src/. */
static void add_package_dirs(gt_arena *arena, const gt_scan *scan, const gt_python_project *project,
                             gt_strings *dirs)
{
    GT_EACH(const char *const, path, scan->files) {
        gt_strings parts = gt_strings_split(arena, *path, "/");
        if (parts.count != 3 || strcmp(parts.items[2], "__init__.py") != 0)
            continue;
        const char *dir = parts.items[0], *name = parts.items[1];
        bool is_wanted =
            strcmp(dir, "src") == 0 || gt_python_imports_have(project->imported_by_tests, name);
        if (is_wanted &&
            !gt_strings_contain(scan->files, gt_format(arena, "%s/__init__.py", dir)) &&
            !gt_strings_contain(scan->files, gt_format(arena, "%s/__init__.py", name)))
            gt_strings_add_new(arena, dirs, dir);
    }
}

static bool is_built_by_back_end(gt_arena *arena)
{
    const char *project = gt_scan_text(arena, "pyproject.toml");
    gt_python_imports imports = gt_python_imports_read(arena, gt_scan_text(arena, "setup.py"));
    return strstr(project, "scikit_build_core") || strstr(project, "mesonpy") ||
           gt_python_imports_have(imports.all, "skbuild");
}

/* Its CMake cannot be asked, since only the back end knows what to pass to it. */
static bool cmake_requires_cuda(gt_arena *arena)
{
    const char *call = strstr(gt_scan_text(arena, "CMakeLists.txt"), "project(");
    return call && strstr(gt_arena_strndup(arena, call, strcspn(call, ")")), " CUDA");
}

gt_python_build gt_python_build_find(gt_arena *arena, const gt_scan *scan,
                                     const gt_python_project *project)
{
    gt_python_build b = {.installs = is_built_by_back_end(arena)};
    if (b.installs) {
        b.command = "python3 -m pip install --no-build-isolation --no-deps .";
        read_setup(arena, scan, ".", &b);
        b.has_only_cuda |= cmake_requires_cuda(arena);
        return b;
    }
    gt_strings dirs = find_setups(arena, scan, project->anywhere.compiles);
    b.command = dirs.count ? command_in(arena, dirs) : NULL;
    GT_EACH(const char *, dir, dirs) {
        read_setup(arena, scan, *dir, &b);
        if (strcmp(*dir, ".") != 0)
            gt_strings_add(arena, &b.import_dirs, *dir);
    }
    if (gt_scan_is_python_package(arena, scan, "."))
        add_package_dirs(arena, scan, project, &b.import_dirs);
    return b;
}
