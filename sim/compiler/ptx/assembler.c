#include "assembler.h"

#include "base/map.h"
#include "base/path.h"
#include "base/text.h"
#include "places.h"
#include "platform/fs.h"
#include "platform/system.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    gt_driver *driver;
    const char *module;
    gt_manifest *manifest;
    gt_map places; /* of the names that it needs */
} reader;

/* `*rest` starts with a line's number, and is left past that. */
static gt_location take_place(const reader *r, char **rest)
{
    gt_location at = gt_places_of_line(r->driver->arena, r->module, strtoul(*rest, rest, 10));
    *rest += strspn(*rest, " ");
    return at.file ? at : (gt_location){.file = r->manifest->source};
}

static void add_need(reader *r, char *rest)
{
    gt_arena *arena = r->driver->arena;
    gt_strings words = gt_strings_split(arena, rest, " ");
    if (words.count < 2)
        return;
    gt_need need = {words.items[1], words.count > 2 ? words.items[2] : "",
                    gt_map_get(&r->places, words.items[1])};
    if (!need.place) {
        gt_location at = take_place(r, &rest);
        need.place = gt_format(arena, at.line ? "%s:%d" : "%s", gt_path_name(at.file), at.line);
        gt_map_put(arena, &r->places, need.name, need.place);
    }
    GT_PUSH(arena, &r->manifest->needs, need);
}

static bool read_fact(reader *r, const char *line)
{
    gt_arena *arena = r->driver->arena;
    char *key = gt_arena_strdup(arena, line), *rest = key + strcspn(key, " ");
    if (*rest)
        *rest++ = '\0';
    if (gt_text_equal(key, "malformed")) {
        gt_location at = take_place(r, &rest);
        return GT_FAIL(r->driver->err, at, "malformed PTX: %s", rest);
    }
    if (gt_text_equal(key, "needs"))
        add_need(r, rest);
    else if (gt_text_equal(key, "defines"))
        gt_strings_add(arena, &r->manifest->defines, rest);
    else if (gt_text_equal(key, "shares"))
        gt_strings_add(arena, &r->manifest->shares, rest);
    else if (gt_text_equal(key, "kernel"))
        gt_strings_add(arena, &r->manifest->kernels, rest);
    r->manifest->has_pointers |= gt_text_equal(key, "pointers");
    return true;
}

bool gt_assembler_check(gt_driver *driver, const char *module, gt_manifest *manifest)
{
    gt_arena *arena = driver->arena;
    const char *path = gt_driver_scratch(driver, ".ptx"), *said;
    gt_strings command = {0};
    gt_strings_add(arena, &command,
                   gt_path_join(arena, gt_system_support_dir(arena), "gputest-ptxas"));
    if (manifest->is_relocatable)
        gt_strings_add(arena, &command, "--relocatable");
    gt_strings_add(arena, &command, path);
    if (!gt_fs_create(path, module, driver->err))
        return false;
    if (!gt_driver_ask(driver, command, &said))
        return GT_FAIL(driver->err, GT_NOWHERE, "'%s' failed: %.500s", command.items[0], said);
    reader r = {driver, module, .manifest = manifest};
    gt_strings lines = gt_strings_split(arena, said, "\n");
    GT_EACH(const char *, line, lines) {
        if (!read_fact(&r, *line))
            return false;
    }
    return true;
}
