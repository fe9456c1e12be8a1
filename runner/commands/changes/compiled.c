#include "changes/compiled.h"

#include "base/path.h"
#include "base/text.h"
#include "deps/digest.h"
#include "deps/log.h"
#include "machine/git.h"
#include "platform/fs.h"
#include "platform/output.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A unit is a line "KEY SETTINGS", a line " SIGNATURE PATH" for each file, and a line ".". */
#define RECORD "%s/unit-inputs"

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
            gt_compiled_file file = {.signature = strtoull(rest, &rest, 16)};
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
            fprintf(out, " %" PRIx64 " %s\n", file->signature, file->path);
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
        if (gt_stat_signature(file->path) != file->signature)
            return false;
    }
    return unit->files.count > 0;
}

typedef GT_LIST(gt_compiled_file) file_list;

typedef struct {
    gt_arena *arena;
    const char *root, *top;
    gt_map steps;  /* gt_dep_step, by output */
    gt_map inputs; /* a file_list for each of the compiler's paths */
} updater;

/* The names by which git may know a file: as it was included, and with its links followed. */
static const file_list *names_of(updater *u, const gt_dep *dep)
{
    const char *input = dep->path;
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
        if (!gt_fs_is_file(path) || gt_text_starts_with(path, ".gputest/"))
            continue;
        /* One that has been edited since it was read must never look current. */
        uint64_t signature = gt_stat_signature(path);
        if (signature != dep->signature && gt_digest_content(path) != dep->digest)
            signature = 1;
        GT_PUSH(u->arena, names, (gt_compiled_file){path, signature});
    }
    return names;
}

/* Returns false if the log does not tell what the program is made of. */
static bool list_files(updater *u, const gt_program *program, gt_compiled_unit *unit)
{
    gt_map seen = {0};
    GT_EACH(const char *const, object, program->objects) {
        const gt_dep_step *step = gt_map_get(&u->steps, gt_path_join(u->arena, u->root, *object));
        if (!step || step->is_stale)
            return false;
        GT_EACH(gt_dep *const, dep, step->deps) {
            if ((*dep)->kind != GT_DEP_CONTENT)
                continue;
            const file_list *names = names_of(u, *dep);
            GT_EACH(const gt_compiled_file, file, *names) {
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
    if (gt_fs_stat(record).modified_ns >
        gt_fs_stat(gt_dep_log_path(u->arena, build_dir)).modified_ns)
        return;
    gt_dep_log log = gt_dep_log_load(u->arena, build_dir);
    u->steps = gt_dep_log_by_output(u->arena, &log);

    gt_compiled compiled = gt_compiled_load(u->arena, build_dir);
    GT_EACH(const gt_job, job, plan->jobs) {
        if (!job->program || !job->unit->inputs)
            continue;
        gt_compiled_unit unit = {.key = key_of(u->arena, job->unit),
                                 .settings = settings_of(job->unit)};
        /* Of cl's objects, Ninja knows only some headers. */
        if (job->program->is_bare || !list_files(u, job->program, &unit))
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
