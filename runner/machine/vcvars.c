#include "machine/vcvars.h"

#include "base/path.h"
#include "base/text.h"
#include "machine/limit.h"
#include "machine/vswhere.h"
#include "platform/fs.h"
#include "platform/output.h"
#include "platform/system.h"
#include "platform/utf16.h"
#include "process/environment.h"

#include <inttypes.h>
#include <string.h>

enum { SCRIPT_SECONDS = 120 };

/* NULL if none holds a cl. */
static const gt_visual_studio *find_newest(gt_arena *arena, gt_supervisor *supervisor)
{
    gt_execs batch = {0};
    const gt_exec *query = gt_vswhere_prepare(arena, &batch);
    gt_exec_all(arena, supervisor, batch);
    gt_visual_studios studios = gt_vswhere_conclude(arena, query);
    const gt_visual_studio *newest = NULL;
    GT_EACH(const gt_visual_studio, studio, studios) {
        if (studio->version && (!newest || strcmp(studio->version, newest->version) > 0))
            newest = studio;
    }
    return newest;
}

/* The script adds to these variables, so what it leaves depends on them. */
static const char *memo_path(gt_arena *arena, const gt_visual_studio *studio, const char *cache_dir)
{
    static const char *const extended[] = {"PATH", "INCLUDE", "LIB", "LIBPATH"};
    uint64_t key = gt_hash((uint64_t)gt_fs_stat(studio->cl).modified_ns, studio->cl);
    for (size_t i = 0; i < GT_COUNT(extended); i++) {
        const char *value = gt_system_getenv(extended[i]);
        key = gt_hash(key, value ? value : "");
    }
    return gt_format(arena, "%s/vcvars-%016" PRIx64, cache_dir, key);
}

static gt_strings read_listing(gt_arena *arena, const char *path)
{
    gt_mapping file;
    if (!gt_fs_map(path, &file))
        return (gt_strings){0};
    gt_buffer text = {0};
    gt_utf16_decode(&text, file.size ? file.bytes : "", file.size, false);
    gt_fs_unmap(file);
    return gt_strings_split(arena, gt_buffer_finish(&text, arena), "\r\n");
}

/* Only what the script set is kept: the rest may be secret, and differs from run to run. */
static gt_strings changes_in(gt_arena *arena, gt_strings listing, gt_strings env)
{
    gt_strings changes = {0};
    GT_EACH(const char *, line, listing) {
        const char *name = gt_arena_strndup(arena, *line, strcspn(*line, "="));
        const char *value = *line + strlen(name), *before = gt_env_get(env, name);
        if (*name && *value && !gt_text_starts_with(name, "GPUTEST_") &&
            !gt_text_equal(before, value + 1))
            gt_strings_add(arena, &changes, *line);
    }
    return changes;
}

/* `set` writes in the console's code page unless cmd.exe is given /u. Paths travel in variables,
 * which cmd.exe does not expand a second time. */
static gt_cause run_script(gt_arena *arena, gt_supervisor *supervisor,
                           const gt_visual_studio *studio, const char *listing, gt_strings *changes)
{
    const char *script = gt_path_join(arena, studio->root, "VC/Auxiliary/Build/vcvarsall.bat");
    gt_strings argv = gt_system_shell_command(
        arena,
        "\"%GPUTEST_SCRIPT%\" x64 && \"%GPUTEST_SHELL%\" /d /u /c set >\"%GPUTEST_LISTING%\"");
    gt_execs batch = {0};
    gt_exec *exec = gt_exec_add(arena, &batch, argv, gt_probe_time_limit(SCRIPT_SECONDS));
    gt_strings *env = &exec->options.env;
    gt_env_set(arena, env, "GPUTEST_SCRIPT", gt_text_replace(arena, script, "/", "\\"));
    gt_env_set(arena, env, "GPUTEST_SHELL", gt_text_replace(arena, argv.items[0], "/", "\\"));
    gt_env_set(arena, env, "GPUTEST_LISTING", gt_text_replace(arena, listing, "/", "\\"));
    gt_env_set(arena, env, "VSCMD_SKIP_SENDTELEMETRY", "1");
    /* It would print the lines of a value as if they were variables. */
    gt_strings ours = gt_system_environment(arena);
    GT_EACH(const char *, entry, ours) {
        if (strpbrk(*entry, "\r\n"))
            gt_env_unset(arena, env, gt_arena_strndup(arena, *entry, strcspn(*entry, "=")));
    }
    gt_exec_all(arena, supervisor, batch);
    *changes = changes_in(arena, read_listing(arena, listing), *env);
    remove(listing);

    /* It can report an error and still exit with 0. */
    const char *error = strstr(exec->output, "[ERROR");
    if (exec->ok && !error && changes->count)
        return (gt_cause){0};
    const char *reason = error ? gt_format(arena, "failed: %.*s", (int)strcspn(error, "\n"), error)
                         : exec->ok ? "set no variable"
                                    : exec->failure;
    return (gt_cause){GT_CAUSE_HOST_COMPILER_MISSING, gt_format(arena, "%s %s", script, reason),
                      .hint = "repair Visual Studio, or run from a developer prompt that works"};
}

static void write_lines(FILE *out, const void *lines)
{
    GT_EACH(const char *const, line, *(const gt_strings *)lines)
        fprintf(out, "%s\n", *line);
}

static void apply(gt_arena *arena, gt_strings changes)
{
    GT_EACH(const char *, change, changes) {
        const char *equals = strchr(*change, '=');
        /* The script points this at Visual Studio's own vcpkg, which has no packages. */
        if (gt_text_starts_with(*change, "VCPKG_ROOT=") && gt_system_getenv("VCPKG_ROOT"))
            continue;
        if (equals)
            gt_system_setenv(gt_arena_strndup(arena, *change, (size_t)(equals - *change)),
                             equals + 1);
    }
}

gt_cause gt_vcvars_enter(gt_arena *arena, gt_supervisor *supervisor, const char *cache_dir)
{
    const gt_visual_studio *studio =
        gt_system_is("windows") && !gt_system_find_program(arena, "cl", NULL)
            ? find_newest(arena, supervisor)
            : NULL;
    if (!studio)
        return (gt_cause){0};
    if (!cache_dir) {
        gt_strings dirs = gt_system_path_dirs(arena, NULL);
        gt_strings_add(arena, &dirs, gt_path_dir(arena, studio->cl));
        gt_system_setenv("PATH", gt_system_path_value(arena, dirs));
        return (gt_cause){0};
    }
    const char *memo = memo_path(arena, studio, cache_dir), *known = gt_fs_read_text(arena, memo);
    gt_strings changes = gt_strings_split(arena, known ? known : "", "\n");
    if (!known) {
        gt_cause failure =
            run_script(arena, supervisor, studio, gt_format(arena, "%s.listing", memo), &changes);
        if (failure.id)
            return failure;
        /* If this fails, the only cost is running the script again next time. */
        gt_error ignored = {0};
        gt_output_replace(memo, write_lines, &changes, &ignored);
        gt_error_clear(&ignored);
    }
    apply(arena, changes);
    return (gt_cause){0};
}
