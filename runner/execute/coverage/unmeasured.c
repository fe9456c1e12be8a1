#include "coverage/unmeasured.h"

#include "base/path.h"
#include "base/text.h"
#include "config/config.h"
#include "config/glob.h"
#include "machine/cuda_files.h"

typedef struct {
    gt_arena *arena, *scratch;
    const gt_plan *plan;
    const char *root;
    gt_listed measured;  /* and then what has been reported, so that it is reported once */
    gt_map named;        /* the `sources` of all units, chosen or not */
    gt_map files_by_dir; /* gt_strings */
    const gt_listed *listed;
    gt_coverage *coverage;
} finder;

bool gt_coverage_excludes(gt_arena *scratch, const gt_coverage_rule *rule, const char *path)
{
    bool excluded = false;
    GT_EACH(const gt_word, word, rule->exclude) {
        bool keeps = *word->text == '!';
        if (gt_glob_covers(scratch, (gt_word){word->text + keeps, word->at}, path))
            excluded = !keeps;
    }
    return excluded;
}

gt_strings gt_coverage_sources(gt_arena *arena, const gt_unit *unit)
{
    gt_strings sources = {0};
    if (unit->inputs->suite_source)
        gt_strings_add(arena, &sources, unit->inputs->suite_source);
    GT_EACH(const gt_word, source, unit->inputs->sources)
        gt_strings_add(arena, &sources, source->text);
    return sources;
}

static void add_sources(const finder *f, gt_map *set, const gt_unit *unit)
{
    gt_strings sources = gt_coverage_sources(f->scratch, unit);
    if (unit->inputs->reference_source)
        gt_strings_add(f->scratch, &sources, unit->inputs->reference_source);
    GT_EACH(const char *, source, sources)
        gt_map_put(f->scratch, set, *source, *source);
}

static bool is_uncounted(const gt_job *job)
{
    return job->has_started && job->program && job->program->uncounted;
}

static void report(const finder *f, const char *path, const gt_map *listed, gt_map *known,
                   gt_strings *to)
{
    if (gt_map_get(listed, path) || gt_map_get(known, path))
        return;
    gt_map_put(f->scratch, known, path, path);
    if (!gt_coverage_excludes(f->scratch, &f->plan->config->coverage, path))
        gt_strings_add(f->arena, to, gt_arena_strdup(f->arena, path));
}

static void report_source(finder *f, const char *path, bool is_due_on_sim)
{
    report(f, path, &f->listed->anywhere, &f->measured.anywhere, &f->coverage->unmeasured);
    if (is_due_on_sim)
        report(f, path, &f->listed->on_sim, &f->measured.on_sim, &f->coverage->missing_kernels);
}

/* The .cu files below a folder that no target has among its `sources`. */
static gt_strings unnamed_files(finder *f, const char *relative_dir)
{
    const char *dir = gt_path_join(f->scratch, f->root, relative_dir);
    gt_strings *files = gt_map_get(&f->files_by_dir, dir);
    if (files)
        return *files;
    files = gt_arena_alloc(f->scratch, sizeof *files);
    gt_map_put(f->scratch, &f->files_by_dir, dir, files);
    gt_strings all = gt_cuda_files_find(f->scratch, f->root, dir, f->plan->config->files);
    GT_EACH(const char *, path, all) {
        if (!gt_map_get(&f->named, *path))
            gt_strings_add(f->scratch, files, *path);
    }
    return *files;
}

/* Whether the configuration itself lets the job go without running. */
static bool is_waived(const gt_job *job)
{
    const gt_case_rule *rule = gt_unit_rule(job->unit, gt_unit_name(job->unit));
    return (job->unit->settings->needs.count && !job->wants_build) || (rule && rule->skip.text);
}

static bool are_all_listed(gt_strings sources, const gt_map *listed)
{
    GT_EACH(const char *, source, sources) {
        if (!gt_map_get(listed, *source))
            return false;
    }
    return true;
}

/* A project's own build may keep kernels where no search finds them: in a .cpp file that it
 * compiles as CUDA, in a submodule, or outside its source folder. */
static void report_refusals(finder *f, const gt_job *job)
{
    GT_EACH(gt_case *const, each, job->cases) {
        const gt_cause *cause = &(*each)->cause;
        if (!gt_text_equal(cause->id, GT_CAUSE_SIM_UNSUPPORTED) || !cause->file)
            continue;
        const char *path =
            gt_path_relative(f->scratch, f->root, gt_path_join(f->scratch, f->root, cause->file));
        if (!gt_text_starts_with(path, ".gputest/"))
            report_source(f, path, true);
    }
}

static void report_job(finder *f, const gt_job *job)
{
    const gt_unit *unit = job->unit;
    gt_strings sources = {0};
    if (unit->inputs)
        sources = gt_coverage_sources(f->scratch, unit);
    else if (is_uncounted(job))
        gt_strings_add_new(f->arena, &f->coverage->unmeasured, unit->target->name.text);
    else if (gt_unit_has_own_build(unit) && unit->kind != GT_CPU)
        sources = unnamed_files(
            f, gt_unit_is_cmake(unit) ? gt_cmake_source(f->scratch, &unit->settings->cmake) : ".");
    bool is_due = unit->kind == GT_SIM && !is_waived(job);
    GT_EACH(const char *, source, sources) {
        bool has_kernels = gt_config_language(*source) == GT_CUDA_CXX ||
                           (unit->inputs && *source == unit->inputs->suite_source);
        report_source(f, *source, is_due && has_kernels);
    }
    if (is_due && gt_unit_has_own_build(unit) && !is_uncounted(job) &&
        are_all_listed(sources, &f->listed->on_sim))
        report_refusals(f, job);
}

static void report_strays(finder *f, gt_strings paths)
{
    GT_EACH(const char *, path, paths)
        report_source(f, *path, false);
}

void gt_unmeasured_find(gt_arena *arena, const gt_plan *plan, gt_collect_options options,
                        const gt_listed *listed, gt_coverage *coverage)
{
    finder f = {arena, gt_arena_open(), plan, options.root, .listed = listed, .coverage = coverage};
    GT_EACH(const gt_unit *, unit, options.units) {
        if ((*unit)->inputs)
            add_sources(&f, &f.named, *unit);
    }
    /* gcov does not list a source that has no line of code. */
    GT_EACH(const gt_job, job, plan->jobs) {
        if (!job->unit->inputs || !job->has_started || is_uncounted(job))
            continue;
        add_sources(&f, &f.measured.anywhere, job->unit);
        if (job->unit->kind == GT_SIM)
            add_sources(&f, &f.measured.on_sim, job->unit);
    }
    GT_EACH(const gt_job, job, plan->jobs)
        report_job(&f, job);
    if (options.is_whole_project) {
        report_strays(&f, unnamed_files(&f, "."));
        report_strays(&f, gt_triton_files_find(f.scratch, f.root, plan->config->files));
    }
    gt_arena_close(f.scratch);
}
