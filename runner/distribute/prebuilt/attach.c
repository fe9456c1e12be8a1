/* Gives the jobs of a plan the programs of an earlier build. */
#include "base/path.h"
#include "base/text.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "prebuilt/manifest.h"
#include "process/environment.h"

#include <string.h>

typedef struct {
    gt_arena *arena;
    const gt_prebuilt *prebuilt;
    gt_plan *plan;
    gt_manifests manifests;
    gt_map verdicts;     /* of each manifest: its problem, or "" */
    const char *problem; /* of the whole build */
    const char *support; /* the folder of the builder's gputest */
} attacher;

/* The sources may reach above the root, and then those folders have moved with it. */
static gt_move find_move(gt_prebuilt_site site, const json_t *record)
{
    gt_move move = {gt_build_record_get_text(site.arena, record, "root"), site.root};
    if (!move.from || strcmp(move.from, move.to) == 0)
        return (gt_move){0};
    for (json_int_t depth = json_integer_value(json_object_get(record, "depth")); depth > 0;
         depth--) {
        gt_move above = {gt_path_dir(site.arena, move.from), gt_path_dir(site.arena, move.to)};
        if (strcmp(gt_path_name(move.from), gt_path_name(move.to)) != 0 ||
            !*gt_path_name(above.from) || !*gt_path_name(above.to) ||
            strcmp(above.from, move.from) == 0)
            break;
        move = above;
    }
    return move;
}

static const char *verify_config(attacher *a)
{
    const json_t *config = json_object_get(a->prebuilt->record, "config");
    const char *names = gt_build_record_get_text(a->arena, config, "names");
    if (!gt_text_equal(names, gt_strings_join(a->arena, a->plan->config->files, ", ")))
        return gt_format(a->arena, "the build was made from %s%.200s",
                         names && *names ? "other YAML files: " : "no YAML file",
                         names ? names : "");
    return gt_manifest_verify(&a->manifests, config);
}

static const json_t *manifest_of(const attacher *a, const char *name)
{
    return json_object_get(json_object_get(a->prebuilt->record, "manifests"), name);
}

static const char *verify_unit(attacher *a, const gt_unit *unit, const json_t *entry)
{
    const char *made = gt_build_record_get_text(a->arena, entry, "manifest");
    if (!made || !gt_build_record_get_text(a->arena, entry, unit->inputs ? "path" : "tree"))
        return "it was not among the targets that --build-only built";
    if (!gt_text_equal(gt_build_record_get_text(a->arena, entry, "settings"),
                       gt_build_record_settings(a->arena, unit)))
        return "its list of sources, folders or defines has changed since the build";
    const char *verdict = gt_map_get(&a->verdicts, made);
    if (!verdict) {
        verdict = gt_manifest_verify(&a->manifests, manifest_of(a, made));
        gt_map_put(a->arena, &a->verdicts, made, verdict = verdict ? verdict : "");
    }
    return *verdict ? verdict : NULL;
}

static const char *absolute(const attacher *a, const json_t *entry, const char *key)
{
    const char *path = gt_build_record_get_text(a->arena, entry, key);
    return path ? gt_path_join(a->arena, a->prebuilt->site.root, path) : NULL;
}

static void prepend(gt_arena *arena, gt_strings *env, const char *name, gt_strings dirs)
{
    const char *rest = gt_env_get(*env, name);
    if (rest && *rest)
        gt_strings_add_all(arena, &dirs, gt_system_path_dirs(arena, rest));
    gt_env_set(arena, env, name, gt_system_path_value(arena, dirs));
}

/* Programs name their shared libraries by the paths of the build. */
static void add_library_dirs(const attacher *a, const json_t *entry, gt_program *program)
{
    gt_strings dirs = gt_build_record_get_texts(
        a->arena, manifest_of(a, gt_build_record_get_text(a->arena, entry, "manifest")),
        "library_dirs");
    GT_EACH(const char *, dir, dirs)
        *dir = gt_path_join(a->arena, a->prebuilt->site.root, *dir);
    if (dirs.count)
        prepend(a->arena, &program->env,
                gt_system_is("windows") ? "PATH"
                : gt_system_is("macos") ? "DYLD_LIBRARY_PATH"
                                        : "LD_LIBRARY_PATH",
                dirs);
}

static const gt_program *read_program(const attacher *a, const json_t *entry)
{
    gt_program *program = gt_arena_alloc(a->arena, sizeof *program);
    *program = (gt_program){.path = gt_build_record_get_text(a->arena, entry, "path"),
                            .notes = gt_build_record_get_texts(a->arena, entry, "notes"),
                            .is_bare = json_is_true(json_object_get(entry, "is_bare")),
                            .uncounted = gt_build_record_get_text(a->arena, entry, "uncounted"),
                            .tree = absolute(a, entry, "tree"),
                            .dir = absolute(a, entry, "dir"),
                            .is_counted = json_is_true(json_object_get(entry, "is_counted"))};
    gt_strings env = gt_build_record_get_texts(a->arena, entry, "env");
    GT_EACH(const char *, variable, env) {
        const char *moved = gt_move_text(a->arena, a->plan->move, *variable);
        /* Of the builder's PATH, only the folder of the build's own tools is for this machine. */
        gt_strings dirs = gt_text_starts_with(moved, "PATH=")
                              ? gt_system_path_dirs(a->arena, moved + strlen("PATH="))
                              : (gt_strings){0};
        if (dirs.count)
            prepend(a->arena, &program->env, "PATH", (gt_strings){dirs.items, 1, 1});
        else
            gt_strings_add(a->arena, &program->env, moved);
    }
    if (a->plan->move.from)
        add_library_dirs(a, entry, program);
    return program;
}

/* A project's own build links the simulator as a shared library, by its whole path. */
static gt_cause missing_simulator(const attacher *a, const gt_unit *unit)
{
    if (unit->kind != GT_SIM || unit->inputs || !a->support || gt_fs_is_dir(a->support))
        return (gt_cause){0};
    return (gt_cause){
        GT_CAUSE_NOT_BUILT,
        gt_format(a->arena, "its programs load the simulator from %s, which is not on this machine",
                  a->support),
        .hint = "install gputest at the same path on both machines, or run sim where it is built"};
}

static void attach(attacher *a, gt_job *job)
{
    const json_t *entry = json_object_get(json_object_get(a->prebuilt->record, "units"),
                                          gt_build_record_key(a->arena, job->unit));
    const json_t *failure = a->problem ? NULL : json_object_get(entry, "case");
    if (failure) {
        gt_build_record_settle(a->arena, job, failure);
        return;
    }
    if (job->cases.count)
        return;
    const char *problem = a->problem ? a->problem : verify_unit(a, job->unit, entry);
    gt_cause cause =
        problem ? (gt_cause){GT_CAUSE_NOT_BUILT, problem,
                             .hint = "run 'gputest run --build-only' on these sources, and "
                                     "bring .gputest/build with them"}
                : missing_simulator(a, job->unit);
    if (cause.id) {
        gt_job_settle(a->arena, job, GT_ERROR, cause);
        return;
    }
    job->program = read_program(a, entry);
    if (gt_unit_is_cmake(job->unit) && !job->unit->settings->command.words.count)
        gt_listing_add_parts(a->prebuilt->site, a->plan, job, entry);
}

void gt_prebuilt_attach(const gt_prebuilt *prebuilt, gt_plan *plan)
{
    attacher a = {prebuilt->site.arena, prebuilt, plan, .manifests.site = prebuilt->site};
    plan->move = find_move(prebuilt->site, prebuilt->record);
    a.problem = prebuilt->problem ? prebuilt->problem : verify_config(&a);
    a.support = gt_build_record_get_text(a.arena, prebuilt->record, "support");
    GT_EACH(gt_job, job, plan->jobs) {
        if (job->wants_build)
            attach(&a, job);
    }
}
