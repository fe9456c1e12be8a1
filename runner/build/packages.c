#include "build/packages.h"

#include "base/buffer.h"
#include "base/path.h"
#include "base/text.h"
#include "platform/system.h"
#include "process/environment.h"
#include "process/exec.h"

#include <ctype.h>

/* Static libraries for the C library that cl's /MD chooses. */
#define TRIPLET "x64-windows-static-md"

gt_strings gt_package_split(gt_arena *arena, const char *text)
{
    gt_strings words = {0};
    gt_buffer word = {0};
    for (const char *c = text;; c++) {
        if (*c && !isspace((unsigned char)*c)) {
            c += *c == '\\' && c[1] && c[1] != '\n';
            gt_buffer_putc(&word, *c);
        } else if (word.length) {
            gt_strings_add(arena, &words, gt_buffer_finish(&word, arena));
        }
        if (!*c)
            return words;
    }
}

/* On Windows the pkg-config on PATH is often Strawberry Perl's, which works only for Perl. */
static const char *find_tool(gt_arena *arena)
{
    const char *chosen = gt_system_getenv("PKG_CONFIG");
    if (chosen)
        return chosen;
    return gt_system_is("windows") && gt_system_find_program(arena, "pkgconf", NULL) ? "pkgconf"
                                                                                     : "pkg-config";
}

static void search_vcpkg(gt_arena *arena, gt_strings *env)
{
    static const char *const roots[] = {"VCPKG_INSTALLATION_ROOT", "VCPKG_ROOT"};
    for (size_t i = 0; i < GT_COUNT(roots); i++) {
        const char *root = gt_system_getenv(roots[i]), *rest = gt_env_get(*env, "PKG_CONFIG_PATH");
        if (root)
            gt_env_set(arena, env, "PKG_CONFIG_PATH",
                       gt_format(arena, "%s%s%s",
                                 gt_path_join(arena, root, "installed/" TRIPLET "/lib/pkgconfig"),
                                 rest ? gt_system_list_separator() : "", rest ? rest : ""));
    }
}

static const gt_exec *ask(gt_arena *arena, gt_execs *batch, const char *option, const char *name,
                          bool for_cl)
{
    gt_strings argv = {0};
    GT_STRINGS_ADD(arena, &argv, find_tool(arena), "--short-errors", option, name);
    gt_exec *query = gt_exec_add(arena, batch, argv, 30);
    if (for_cl)
        search_vcpkg(arena, &query->options.env);
    return query;
}

const gt_package *gt_package_find(gt_arena *arena, gt_supervisor *supervisor, gt_map *known,
                                  const char *name, bool for_cl)
{
    const char *key = gt_format(arena, "%d %s", for_cl, name);
    gt_package *package = gt_map_get(known, key);
    if (package)
        return package;
    package = gt_arena_alloc(arena, sizeof *package);
    gt_map_put(arena, known, key, package);

    gt_execs batch = {0};
    const gt_exec *cflags = ask(arena, &batch, "--cflags", name, for_cl);
    const gt_exec *libs = ask(arena, &batch, "--libs", name, for_cl);
    gt_exec_all(arena, supervisor, batch);
    const gt_exec *failed = !cflags->ok ? cflags : !libs->ok ? libs : NULL;
    if (failed) {
        const char *said = gt_text_trim(arena, failed->output);
        package->problem = (gt_cause){
            GT_CAUSE_BUILD_FAILED,
            gt_format(arena, "package '%s' is not available: %s%s", name,
                      *said ? "" : "pkg-config ", *said ? said : failed->failure),
            .hint =
                for_cl ? "install it with vcpkg, for " TRIPLET ", and set VCPKG_ROOT; or add "
                         "its folder to PKG_CONFIG_PATH. For pkg-config itself: pip install pkgconf"
                       : "install its development files, or add their folder to PKG_CONFIG_PATH"};
        return package;
    }
    package->cflags = gt_package_split(arena, cflags->output);
    package->libs = gt_package_split(arena, libs->output);
    return package;
}
