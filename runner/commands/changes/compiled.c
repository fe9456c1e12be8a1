#include "changes/compiled.h"

#include "base/path.h"
#include "base/text.h"
#include "changes/ninja_log.h"
#include "machine/git.h"
#include "platform/fs.h"
#include "platform/output.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A unit is a line "KEY SETTINGS", a line " SIZE TIME PATH" for each file, and a line ".". */
#define RECORD "%s/compiled-from"

static const char *key_of(gt_arena *arena, const gt_unit *unit)
{
    uint64_t hash =
        gt_hash(gt_hash(0, unit->target->name.text), unit->variant ? unit->variant : "");
    return gt_format(arena, "%016" PRIx64 "-%s", hash, gt_device_kind_names[unit->kind]);
}

static uint64_t settings_of(const gt_unit *unit)
{
    const gt_settings *s = unit->settings;
    const gt_words lists[] = {s->flags, s->cuda_flags, s->packages, s->arch};
    uint64_t hash = gt_hash((uint64_t)s->sim_arch.value, gt_unit_framework(unit));
    for (size_t i = 0; i < GT_COUNT(lists); i++)
        hash = gt_words_hash(hash, lists[i]);
    return gt_inputs_hash(hash, unit->inputs);
}

static void put(gt_arena *arena, gt_compiled *compiled, gt_compiled_unit unit)
{
    gt_compiled_unit *kept = gt_map_get(&compiled->by_key, unit.key);
    if (!kept) {
        kept = gt_arena_alloc(arena, sizeof *kept);
        gt_map_put(arena, &compiled->by_key, unit.key, kept);
        GT_PUSH(arena, &compiled->units, kept);
    }
    *kept = unit;
}

gt_compiled gt_compiled_load(gt_arena *arena, const char *build_dir)
{
    gt_compiled compiled = {0};
    gt_compiled_unit unit = {0};
    char *line = gt_fs_read_text(arena, gt_format(arena, RECORD, build_dir));
    for (char *end; line && (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        char *rest = strchr(line, ' ');
        if (rest == line) {
            gt_compiled_file file = {.size = strtoll(rest, &rest, 10)};
            file.modified_ns = strtoll(rest, &rest, 10);
            file.path = rest + (*rest == ' ');
            GT_PUSH(arena, &unit.files, file);
        } else if (rest) {
            *rest = '\0';
            unit = (gt_compiled_unit){.key = line, .settings = strtoull(rest + 1, NULL, 16)};
        } else {
            if (unit.key && strcmp(line, ".") == 0)
                put(arena, &compiled, unit);
            unit = (gt_compiled_unit){0};
        }
    }
    return compiled;
}

static void write_record(FILE *out, const void *context)
{
    const gt_compiled *compiled = context;
    GT_EACH(gt_compiled_unit *const, unit, compiled->units) {
        fprintf(out, "%s %" PRIx64 "\n", (*unit)->key, (*unit)->settings);
        GT_EACH(const gt_compiled_file, file, (*unit)->files)
            fprintf(out, " %" PRId64 " %" PRId64 " %s\n", file->size, file->modified_ns,
                    file->path);
        fputs(".\n", out);
    }
}

const gt_compiled_unit *gt_compiled_find(gt_arena *arena, const gt_compiled *compiled,
                                         const gt_unit *unit)
{
    const gt_compiled_unit *found = gt_map_get(&compiled->by_key, key_of(arena, unit));
    return found && found->settings == settings_of(unit) ? found : NULL;
}

bool gt_compiled_is_current(const gt_compiled_unit *unit)
{
    GT_EACH(const gt_compiled_file, file, unit->files) {
        gt_fs_info now = gt_fs_stat(file->path);
        if (now.kind != GT_FS_FILE || now.size != file->size ||
            now.modified_ns != file->modified_ns)
            return false;
    }
    return unit->files.count > 0;
}

typedef GT_LIST(gt_compiled_file) file_list;

typedef struct {
    gt_arena *arena;
    const char *root, *top;
    gt_map objects; /* gt_object_inputs */
    gt_map links;   /* the rest of each program's line in build.ninja */
    gt_map inputs;  /* a file_list for each of the compiler's paths */
} updater;

static bool note_link(void *context, char *line, size_t length)
{
    (void)length;
    updater *u = context;
    char *rest = gt_text_starts_with(line, "build ") ? strstr(line, ": run ") : NULL;
    if (rest) {
        *rest = '\0';
        gt_map_put(u->arena, &u->links, gt_arena_strdup(u->arena, line + strlen("build ")),
                   gt_arena_strdup(u->arena, rest + 1));
    }
    return true;
}

/* The names by which git may know a file: as it was included, and with its links followed. */
static const file_list *names_of(updater *u, const char *input)
{
    file_list *names = gt_map_get(&u->inputs, input);
    if (names)
        return names;
    names = gt_arena_alloc(u->arena, sizeof *names);
    gt_map_put(u->arena, &u->inputs, input, names);
    const char *paths[] = {gt_path_join(u->arena, u->root, input),
                           gt_fs_real_path(u->arena, input)};
    for (size_t i = 0; i < GT_COUNT(paths) && paths[i]; i++) {
        if (!gt_path_inside(u->top, paths[i]))
            continue;
        const char *path = gt_path_relative(u->arena, u->root, paths[i]);
        gt_fs_info info = gt_fs_stat(path);
        if (!gt_text_starts_with(path, ".gputest/"))
            GT_PUSH(u->arena, names, (gt_compiled_file){path, info.size, info.modified_ns});
    }
    return names;
}

/* Returns false if the log does not tell what the program is made of as its files are now. */
static bool list_files(updater *u, const char *program, gt_compiled_unit *unit)
{
    const char *link = gt_map_get(&u->links, program);
    gt_strings words = gt_strings_split(u->arena, link ? link : "", " ");
    gt_map seen = {0};
    GT_EACH(const char *, word, words) {
        const gt_object_inputs *object = gt_map_get(&u->objects, *word);
        if (gt_text_ends_with(*word, ".o") && (!object || !object->inputs.count))
            return false;
        for (uint32_t i = 0; object && i < object->inputs.count; i++) {
            const file_list *names = names_of(u, object->inputs.items[i]);
            GT_EACH(const gt_compiled_file, file, *names) {
                if (file->modified_ns > object->built_ns)
                    return false;
                if (!gt_map_get(&seen, file->path))
                    GT_PUSH(u->arena, &unit->files, *file);
                gt_map_put(u->arena, &seen, file->path, file);
            }
        }
    }
    return true;
}

static void update(updater *u, const gt_plan *plan, const char *build_dir)
{
    const char *record = gt_format(u->arena, RECORD, build_dir);
    const char *log = gt_format(u->arena, "%s/.ninja_deps", build_dir);
    const char *graph = gt_format(u->arena, "%s/build.ninja", build_dir);
    int64_t recorded = gt_fs_stat(record).modified_ns;
    gt_mapping bytes;
    if ((recorded > gt_fs_stat(log).modified_ns && recorded > gt_fs_stat(graph).modified_ns) ||
        !gt_fs_map(log, &bytes))
        return;
    u->objects = gt_ninja_log_read(u->arena, bytes.bytes, bytes.size);
    gt_fs_unmap(bytes);
    gt_fs_each_line(graph, note_link, u);

    gt_compiled compiled = gt_compiled_load(u->arena, build_dir);
    GT_EACH(const gt_job, job, plan->jobs) {
        if (!job->program || !job->unit->inputs)
            continue;
        gt_compiled_unit unit = {.key = key_of(u->arena, job->unit),
                                 .settings = settings_of(job->unit)};
        /* Of cl's objects, Ninja's log has only some headers, and not the source. */
        if (job->program->is_bare || !list_files(u, job->program->path, &unit))
            unit.files.count = 0;
        put(u->arena, &compiled, unit);
    }
    /* An old record does no harm, since it is used only while it is current. */
    gt_error ignored = {0};
    gt_output_replace(record, write_record, &compiled, &ignored);
    gt_error_clear(&ignored);
}

void gt_compiled_update(const gt_plan *plan, const char *root, const char *build_dir)
{
    bool any_compiled = false;
    GT_EACH(const gt_job, job, plan->jobs)
        any_compiled |= job->program && job->unit->inputs;
    if (!any_compiled)
        return;
    updater u = {gt_arena_open(), .root = root};
    u.top = gt_git_find_top(u.arena, root);
    if (u.top)
        update(&u, plan, build_dir);
    gt_arena_close(u.arena);
}
