#include "precompiled.h"

#include "base/path.h"
#include "base/text.h"
#include "cache.h"
#include "platform/fs.h"

#include <string.h>

/* Each takes about 6 MB. */
enum { MOST_KEPT = 48 };

/* Other macros mean nothing to those headers, and would give each project a copy of its own. */
static bool is_for_headers(const char *macro)
{
    return *macro == '_' || gt_text_starts_with(macro, "NDEBUG") ||
           gt_text_starts_with(macro, "CU") || gt_text_starts_with(macro, "GT_SIM");
}

static gt_strings flags_for_headers(gt_arena *arena, gt_strings flags)
{
    gt_strings kept = {0};
    for (uint32_t i = 0; i < flags.count; i++) {
        static const char *const with_values[] = {"-D",       "-U",      "-I",         "-include",
                                                  "-isystem", "-iquote", "-idirafter", "-imacros"};
        const char *flag = flags.items[i], *value = NULL;
        for (size_t j = 0; j < GT_COUNT(with_values) && !value; j++) {
            if (gt_text_equal(flag, with_values[j]) && i + 1 < flags.count)
                value = flags.items[++i];
            else if (gt_text_starts_with(flag, with_values[j]))
                value = flag + strlen(with_values[j]);
        }
        if (value && (flag[1] == 'D' || flag[1] == 'U') && is_for_headers(value))
            gt_strings_add(arena, &kept, gt_format(arena, "%.2s%s", flag, value));
        else if (!value && (flag[1] != 'W' || gt_text_starts_with(flag, "-Wp,")))
            gt_strings_add(arena, &kept, flag);
    }
    return kept;
}

static gt_strings writing_command(const gt_passes *passes, gt_side side)
{
    gt_arena *arena = passes->driver->arena;
    gt_driver driver = *passes->driver;
    gt_passes general = *passes;
    driver.options.include_dirs = driver.options.system_include_dirs = (gt_strings){0};
    driver.options.preprocessor_flags = flags_for_headers(arena, driver.options.preprocessor_flags);
    general.driver = &driver;
    general.host_flags = flags_for_headers(arena, passes->host_flags);
    general.source.text = gt_path_join(arena, driver.toolkit, "include/gputest/prelude.h");
    gt_strings command = gt_passes_reading(&general, side);
    GT_STRINGS_ADD(arena, &command, "-w", "-S", "-Xclang", "-emit-pch", "-Xclang",
                   "-fpch-instantiate-templates");
    return command;
}

static void remove_oldest(gt_arena *arena, const char *dir)
{
    gt_strings names = gt_fs_list(arena, dir);
    const char *oldest = NULL;
    int count = 0;
    GT_EACH(const char *, name, names) {
        const char *path = gt_path_join(arena, dir, *name);
        if (!gt_text_ends_with(path, ".pch"))
            continue;
        count++;
        if (!oldest || gt_fs_stat(path).modified_ns < gt_fs_stat(oldest).modified_ns)
            oldest = path;
    }
    if (count > MOST_KEPT)
        remove(oldest);
}

/* clang gives the file its name only once it is whole. */
const char *gt_precompiled_prelude(const gt_passes *passes, gt_side side)
{
    gt_arena *arena = passes->driver->arena;
    gt_strings command = writing_command(passes, side);
    const char *stem = gt_cache_path(arena, gt_strings_join(arena, command, "\n")), *said;
    const char *path = stem ? gt_format(arena, "%s.pch", stem) : NULL;
    if (!path || (gt_fs_is_file(path) && gt_fs_touch(path)))
        return path;
    GT_STRINGS_ADD(arena, &command, "-o", path);
    if (!gt_driver_ask(passes->driver, command, &said))
        return NULL;
    remove_oldest(arena, gt_path_dir(arena, path));
    return path;
}

void gt_precompiled_add_flags(gt_arena *arena, gt_strings *command, const char *path)
{
    GT_STRINGS_ADD(arena, command, "-Xclang", "-include-pch", "-Xclang", path, "-Xclang",
                   "-fmodules-validate-system-headers");
}

bool gt_precompiled_is_refused(const char *said, const char *path)
{
    return strstr(said, path) || strstr(said, "precompiled") || strstr(said, "PCH") ||
           strstr(said, "AST file");
}
