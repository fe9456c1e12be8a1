#include "system.h"

#include "base/path.h"
#include "base/text.h"
#include "cache.h"
#include "compiler/command.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "platform/thrust.h"

#include <string.h>

static gt_strings start_question(gt_driver *driver)
{
    gt_strings command = {0};
    gt_strings_add(driver->arena, &command, driver->compiler);
    GT_EACH(const char *, flag, driver->options.host_flags) {
        if (gt_text_starts_with(*flag, "--sysroot=") || gt_text_starts_with(*flag, "-stdlib=") ||
            gt_text_starts_with(*flag, "--gcc-") || gt_text_starts_with(*flag, "--target="))
            gt_strings_add(driver->arena, &command, *flag);
    }
    return command;
}

static bool is_from_environment(gt_arena *arena, const char *dir)
{
    const char *value = gt_system_getenv("CPATH");
    return value && gt_strings_contain(gt_system_path_dirs(arena, value), dir);
}

/* The headings of the list may be in any language. A compiler's private headers go last, where they
 * give only what clang's own lack, such as quadmath.h. */
static gt_strings read_include_dirs(gt_arena *arena, const char *said)
{
    gt_strings lines = gt_strings_split(arena, said, "\n"), dirs = {0}, private_dirs = {0};
    GT_EACH(const char *, line, lines) {
        if (!gt_text_starts_with(*line, " /") || is_from_environment(arena, *line + 1))
            continue;
        const char *dir = gt_fs_is_dir(*line + 1) ? gt_fs_real_path(arena, *line + 1) : NULL;
        bool is_private = dir && gt_fs_is_file(gt_path_join(arena, dir, "unwind.h")) &&
                          gt_fs_is_file(gt_path_join(arena, dir, "stdarg.h"));
        if (dir)
            gt_strings_add(arena, is_private ? &private_dirs : &dirs, dir);
    }
    gt_strings_add_all(arena, &dirs, private_dirs);
    return dirs;
}

static uint32_t read_gcov_version(const char *notes_path)
{
    uint32_t words[2] = {0};
    FILE *file = gt_fs_open(notes_path, GT_FS_READ);
    if (!file)
        return 0;
    size_t count = fread(words, sizeof *words, 2, file);
    fclose(file);
    return count == 2 ? words[1] : 0;
}

/* None of this is cached: the compiler may be a script that never changes, in front of one that
 * does. */
bool gt_host_system_ask(gt_driver *driver, gt_host_system *system, const char **why_not)
{
    gt_arena *arena = driver->arena;
    const char *source = gt_driver_scratch(driver, ".cpp"), *said, *triple;
    gt_strings naming = start_question(driver), listing = start_question(driver);
    gt_strings_add(arena, &naming, "-dumpmachine");
    GT_STRINGS_ADD(arena, &listing, "-v", "-S", source, "-o",
                   gt_command_beside(arena, source, ".s"));
    if (gt_driver_has_coverage(driver))
        gt_strings_add(arena, &listing, "--coverage");
    gt_error err = {0};
    bool ok = gt_fs_create(source, "void f() {}\n", &err) &&
              gt_driver_ask(driver, naming, &triple) && gt_driver_ask(driver, listing, &said);
    gt_error_clear(&err);
    if (ok)
        *system = (gt_host_system){gt_text_trim(arena, triple), read_include_dirs(arena, said),
                                   read_gcov_version(gt_command_beside(arena, source, ".gcno")),
                                   strstr(said, " -cc1 ")};
    if (ok && system->include_dirs.count)
        return true;
    *why_not = gt_format(arena, "%s does not say where its headers are", driver->compiler);
    return false;
}

/* Before CUDA 13, and in /usr/include, it shares a folder with headers that must not come before
 * ours. Links set it apart. They are kept, since lists of dependencies name them. */
const char *gt_host_system_cccl(gt_driver *driver)
{
    static const char *const parts[] = {"thrust", "cub", "cuda", "nv"};
    gt_arena *arena = driver->arena;
    const char *dir = gt_thrust_include_dir(arena);
    if (!dir || gt_text_equal(gt_path_name(dir), "cccl"))
        return dir;
    const char *links = gt_cache_path(arena, gt_format(arena, "links to %s", dir));
    gt_error err = {0};
    if (!links || !gt_fs_make_dirs(links, &err))
        links = driver->scratch;
    for (size_t i = 0; i < GT_COUNT(parts); i++) {
        const char *link = gt_path_join(arena, links, parts[i]);
        if (!gt_fs_is_link(link))
            gt_fs_link(gt_path_join(arena, dir, parts[i]), link, &err);
    }
    gt_error_clear(&err);
    return links;
}
