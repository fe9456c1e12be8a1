#include "base/path.h"
#include "base/text.h"
#include "platform/fs.h"
#include "platform/output.h"
#include "platform/system.h"
#include "prebuilt/manifest.h"

/* A job with a case is built whole: nothing lists its tests, which might need the driver. */
static const gt_cause deferred = {GT_CAUSE_NOT_RUN, .message = "it is only built here"};

void gt_prebuilt_prepare(gt_prebuilt_site site, gt_plan *plan)
{
    gt_prebuilt last = gt_prebuilt_open(site);
    const char *last_root = gt_build_record_get_text(site.arena, last.record, "root");
    gt_prebuilt_close(&last);
    /* Objects hold the folder that they were compiled in, and the record names only one. */
    if (last_root && !gt_path_equal(last_root, site.root))
        gt_fs_remove_tree(site.build_dir);
    remove(gt_build_record_path(site));
    /* The run that follows chooses among a target's cases. */
    plan->tags.count = 0;
    GT_EACH(gt_job, job, plan->jobs) {
        job->filter = NULL;
        if (job->wants_build && job->cases.count && gt_unit_has_labels(job->unit))
            gt_job_settle(site.arena, job, GT_SKIPPED, deferred);
        else if (job->wants_build || !gt_unit_is_built(job->unit))
            job->cases.count = 0;
    }
}

static json_t *path_value(gt_prebuilt_site site, const char *path)
{
    return gt_build_record_text(
        path && gt_path_is_absolute(path) ? gt_path_relative(site.arena, site.root, path) : path);
}

/* Of a project's tests only those that failed to build: the listing has the others. */
static json_t *parts_value(gt_prebuilt_site site, const gt_job *job)
{
    json_t *parts = json_array();
    GT_EACH(gt_job *const, each, job->parts) {
        const gt_job *part = *each;
        if (part->unit->test && !part->cases.count)
            continue;
        json_array_append_new(
            parts,
            json_pack("{s:o*, s:b, s:o*, s:o*}", "variant",
                      gt_build_record_text(part->unit->variant), "is_test",
                      part->unit->test != NULL, "path",
                      path_value(site, part->program ? part->program->path : NULL), "case",
                      part->cases.count ? gt_build_record_case(part->cases.items[0]) : NULL));
    }
    return parts;
}

static json_t *unit_value(gt_manifests *manifests, const gt_job *job, json_t *by_product)
{
    gt_prebuilt_site site = manifests->site;
    if (job->cases.count)
        return json_pack("{s:o}", "case", gt_build_record_case(job->cases.items[0]));
    const gt_program *program = job->program;
    const char *made =
        gt_format(site.arena, "%llx",
                  (unsigned long long)gt_hash(0, program->tree ? program->tree : program->path));
    if (!json_object_get(by_product, made))
        json_object_set_new(by_product, made, gt_manifest_of_job(manifests, job));
    const char *failure,
        *listing = gt_unit_has_labels(job->unit) ? gt_listing_ask(site, job, &failure) : NULL;
    return json_pack(
        "{s:s, s:s, s:o*, s:o, s:o*, s:o*, s:o, s:b, s:b, s:o*, s:o*, s:o}", "settings",
        gt_build_record_settings(site.arena, job->unit), "manifest", made, "path",
        path_value(site, program->path), "notes", gt_build_record_texts(program->notes), "tree",
        path_value(site, program->tree), "dir", path_value(site, program->dir), "env",
        gt_build_record_texts(program->env), "is_counted", program->is_counted, "is_bare",
        program->is_bare, "uncounted", gt_build_record_text(program->uncounted), "listing",
        gt_build_record_text(listing), "parts", parts_value(site, job));
}

static json_t *compiler_value(const gt_compiler *compiler)
{
    if (!compiler)
        return NULL;
    return json_pack("{s:o*, s:o*, s:b, s:o}", "path", gt_build_record_text(compiler->path),
                     "version", gt_build_record_text(compiler->version), "is_clang",
                     compiler->is_clang, "problem", gt_build_record_cause(compiler->problem));
}

static json_t *machine_value(const gt_machine *machine)
{
    json_t *checks = json_array();
    GT_EACH(gt_case *const, check, machine->checks) {
        if (!gt_machine_framework(machine, (*check)->name))
            json_array_append_new(checks, gt_build_record_case(*check));
    }
    return json_pack("{s:o*, s:o*, s:o*, s:o*, s:b, s:o}", "cc", compiler_value(machine->cc), "cxx",
                     compiler_value(machine->cxx), "nvcc", compiler_value(machine->nvcc), "cl",
                     compiler_value(machine->cl), "cpu_uses_cl", machine->cpu_uses_cl, "checks",
                     checks);
}

static json_t *git_value(const gt_git_state *git)
{
    return git ? json_pack("{s:o*, s:o*, s:b}", "commit", gt_build_record_text(git->commit),
                           "branch", gt_build_record_text(git->branch), "dirty", git->dirty)
               : NULL;
}

/* So that the plan's cases are all that went wrong. */
static void keep_problems(gt_arena *arena, gt_job *job)
{
    GT_EACH(gt_job *const, part, job->parts) {
        GT_EACH(gt_case *const, result, (*part)->cases) {
            if (!gt_text_equal((*result)->cause.id, GT_CAUSE_SKIPPED_BY_TEST))
                GT_PUSH(arena, &job->cases, *result);
        }
    }
}

static void write_record(FILE *out, const void *record)
{
    json_dumpf(record, out, JSON_COMPACT);
}

bool gt_prebuilt_save(gt_prebuilt_site site, gt_plan *plan, bool has_coverage,
                      const gt_git_state *git, gt_error *err)
{
    gt_manifests manifests = {.site = site};
    json_t *units = json_object(), *by_product = json_object();
    GT_EACH(gt_job, job, plan->jobs) {
        if (job->cases.count && job->cases.items[0]->cause.message == deferred.message)
            job->cases.count = 0;
        const char *key = gt_build_record_key(site.arena, job->unit);
        if ((job->program || job->cases.count) && !json_object_get(units, key))
            json_object_set_new(units, key, unit_value(&manifests, job, by_product));
        keep_problems(site.arena, job);
    }
    json_t *config = gt_manifest_of_config(&manifests, plan->config);
    json_t *record = json_pack(
        "{s:s, s:s, s:o, s:o, s:i, s:b, s:o*, s:o, s:o, s:o, s:o}", "version", site.version,
        "platform", gt_system_platform(site.arena), "root", gt_build_record_text(site.root),
        "support", gt_build_record_text(gt_system_support_dir(site.arena)), "depth",
        manifests.depth, "coverage", has_coverage, "git", git_value(git), "machine",
        machine_value(plan->machine), "config", config, "units", units, "manifests", by_product);
    gt_supervisor_pause(site.supervisor, 0);
    bool ok = gt_supervisor_interrupted(site.supervisor) ||
              (gt_fs_make_dirs(site.build_dir, err) &&
               gt_output_replace(gt_build_record_path(site), write_record, record, err));
    json_decref(record);
    return ok;
}
