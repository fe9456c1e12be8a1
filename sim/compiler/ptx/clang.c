#include "clang.h"

#include "base/path.h"
#include "base/text.h"
#include "cache.h"
#include "platform/fs.h"
#include "platform/system.h"

#include <stdlib.h>
#include <string.h>

typedef GT_LIST(gt_clang) clangs;

/* "clang" or "clang-19". The programs for C++ are the same files. */
static bool is_clang_name(const char *name)
{
    return gt_text_equal(name, "clang") || (gt_text_starts_with(name, "clang-") && name[6] &&
                                            !name[6 + strspn(name + 6, "0123456789")]);
}

static const char *identity_of(gt_arena *arena, const char *path)
{
    gt_fs_info info = gt_fs_stat(path);
    return gt_format(arena, "%s %lld %lld", gt_fs_real_path(arena, path), (long long)info.size,
                     (long long)info.modified_ns);
}

static const char *ask_once(gt_driver *driver, const char *path, const char *flag)
{
    gt_arena *arena = driver->arena;
    const char *key = gt_format(arena, "%s %s", identity_of(arena, path), flag);
    const char *answer = gt_cache_get(arena, key);
    gt_strings command = {0};
    GT_STRINGS_ADD(arena, &command, path, flag);
    if (!answer && gt_driver_ask(driver, command, &answer))
        gt_cache_put(arena, key, answer);
    return gt_text_trim(arena, answer);
}

/* Links to one program count once. A link to ccache is passed over: PATH has the compiler too. */
static void add_candidate(gt_driver *driver, clangs *found, gt_strings *seen, const char *path)
{
    const char *real = gt_fs_is_program(path) ? gt_fs_real_path(driver->arena, path) : NULL;
    if (!real || gt_strings_contain(*seen, real) || strstr(gt_path_name(real), "ccache"))
        return;
    gt_strings_add(driver->arena, seen, real);
    const char *version = ask_once(driver, path, "-dumpversion");
    GT_PUSH(driver->arena, found,
            (gt_clang){.path = path, .version = version, .major = (int)strtol(version, NULL, 10)});
}

static int newest_first(const void *a, const void *b)
{
    const gt_clang *first = a, *second = b;
    int order = second->major - first->major;
    return order ? order : strcmp(first->path, second->path);
}

static clangs find_candidates(gt_driver *driver, const char *named)
{
    gt_arena *arena = driver->arena;
    clangs found = {0};
    gt_strings seen = {0}, dirs = named ? (gt_strings){0} : gt_system_path_dirs(arena, NULL);
    if (named && gt_system_find_program(arena, named, NULL))
        add_candidate(driver, &found, &seen, gt_system_find_program(arena, named, NULL));
    GT_EACH(const char *, dir, dirs) {
        gt_strings names = gt_fs_list(arena, *dir);
        GT_EACH(const char *, name, names) {
            if (is_clang_name(*name))
                add_candidate(driver, &found, &seen, gt_path_join(arena, *dir, *name));
        }
    }
    if (found.count)
        qsort(found.items, found.count, sizeof *found.items, newest_first);
    return found;
}

/* NULL if it is fit. A failure is not remembered, since installing something may mend it. */
static const char *why_unfit(gt_driver *driver, gt_clang *clang, gt_clang_trial *trial)
{
    gt_arena *arena = driver->arena;
    const char *why = NULL;
    if (!clang->major)
        return gt_format(arena, "%s does not say what version it is", clang->path);
    if (clang->major < GT_OLDEST_CLANG)
        return gt_format(arena, "%s is version %s, and ptx needs clang %d or later", clang->path,
                         clang->version, GT_OLDEST_CLANG);
    clang->resource_dir = ask_once(driver, clang->path, "-print-resource-dir");
    const char *key =
        gt_format(arena, "%s passes for %s %s", identity_of(arena, clang->path),
                  identity_of(arena, gt_system_program(arena)),
                  identity_of(arena, gt_system_find_program(arena, driver->compiler, NULL)));
    bool has_passed = gt_cache_get(arena, key);
    if (has_passed && driver->options.mode == GT_MODE_FRONT_END)
        return NULL;
    if (!gt_host_system_ask(driver, &clang->system, &why) || has_passed)
        return why;
    why = trial(driver, clang);
    if (why)
        return gt_format(arena, "%s failed a trial compile: %s", clang->path, why);
    gt_cache_put(arena, key, "");
    return NULL;
}

const gt_clang *gt_clang_find(gt_driver *driver, gt_clang_trial *trial, const char **why_not)
{
    const char *named = gt_system_getenv("GPUTEST_SIM_CLANG"), *first_reason = NULL;
    if (!driver->target->has_ptx_front_end) {
        *why_not = "only Linux has the ptx front end";
        return NULL;
    }
    clangs found = find_candidates(driver, named);
    GT_EACH(gt_clang, clang, found) {
        const char *why = why_unfit(driver, clang, trial);
        if (!why)
            return clang;
        first_reason = first_reason ? first_reason : why;
    }
    if (first_reason)
        *why_not = first_reason;
    else if (named)
        *why_not = gt_format(driver->arena, "GPUTEST_SIM_CLANG is '%s', which is not found", named);
    else
        *why_not = "no clang is on PATH";
    return NULL;
}
