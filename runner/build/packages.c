#include "build/packages.h"

#include "base/buffer.h"
#include "base/text.h"
#include "platform/system.h"
#include "process/exec.h"

#include <ctype.h>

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

static const gt_exec *ask(gt_arena *arena, gt_execs *batch, const char *option, const char *name)
{
    const char *tool = gt_system_getenv("PKG_CONFIG");
    gt_strings argv = {0};
    GT_STRINGS_ADD(arena, &argv, tool ? tool : "pkg-config", "--short-errors", option, name);
    return gt_exec_add(arena, batch, argv, 30);
}

const gt_package *gt_package_find(gt_arena *arena, gt_supervisor *supervisor, gt_map *known,
                                  const char *name)
{
    gt_package *package = gt_map_get(known, name);
    if (package)
        return package;
    package = gt_arena_alloc(arena, sizeof *package);
    gt_map_put(arena, known, name, package);

    gt_execs batch = {0};
    const gt_exec *cflags = ask(arena, &batch, "--cflags", name);
    const gt_exec *libs = ask(arena, &batch, "--libs", name);
    gt_exec_all(arena, supervisor, batch);
    const gt_exec *failed = !cflags->ok ? cflags : !libs->ok ? libs : NULL;
    if (failed) {
        const char *said = gt_text_trim(arena, failed->output);
        package->problem = (gt_cause){
            "build-failed",
            gt_format(arena, "package '%s' is not available: %s%s", name,
                      *said ? "" : "pkg-config ", *said ? said : failed->failure),
            .hint = "install its development files, or add their folder to PKG_CONFIG_PATH"};
        return package;
    }
    package->cflags = gt_package_split(arena, cflags->output);
    package->libs = gt_package_split(arena, libs->output);
    return package;
}
