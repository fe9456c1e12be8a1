/* The tests and programs of a CMake project that was built earlier. */
#include "base/path.h"
#include "base/text.h"
#include "plan/parts.h"
#include "platform/fs.h"
#include "prebuilt/files.h"
#include "prebuilt/record.h"
#include "process/environment.h"

#include <string.h>

enum { LISTING_SECONDS = 300 };

const char *gt_listing_ask(gt_prebuilt_site site, const gt_job *job, const char **failure)
{
    gt_arena *arena = site.arena;
    gt_strings argv = {0};
    gt_execs batch = {0};
    GT_STRINGS_ADD(arena, &argv, "ctest", "--show-only=json-v1");
    gt_exec *exec = gt_exec_add(arena, &batch, argv, LISTING_SECONDS);
    gt_strings *env = &exec->options.env;
    exec->options.dir = job->program->tree;
    exec->options.output_path = gt_path_join(arena, site.scratch_dir, "tests.json");
    /* It may run the programs to learn of their cases. That is no test, and reports to no one. */
    gt_strings_add_all(arena, env, job->program->env);
    gt_strings_add_all(arena, env, gt_unit_variables(arena, job->unit));
    GT_EACH(const gt_word, variable, job->unit->settings->env)
        gt_strings_add(arena, env, gt_env_expand(arena, *env, variable->text));
    gt_env_set(arena, env, "GCOV_PREFIX", gt_path_join(arena, site.scratch_dir, "unused"));
    gt_env_set(arena, env, "GPUTEST_DEVICE", gt_device_kind_names[job->unit->kind]);
    GT_STRINGS_ADD(arena, env, "GPUTEST_RECORD", "GPUTEST_CASES");
    if (job->unit->kind != GT_CUDA)
        gt_env_set(arena, env, "CUDA_VISIBLE_DEVICES", "");
    remove(exec->options.output_path);
    gt_exec_all(arena, site.supervisor, batch);
    *failure = gt_format(arena, "ctest %s\n%s", exec->failure ? exec->failure : "printed nothing",
                         exec->output);
    return exec->ok ? gt_fs_read_text(arena, exec->options.output_path) : NULL;
}

/* For a project whose programs would not start on the machine that built them. CTest's scripts are
 * temporarily rewritten with the current paths. */
static const char *ask_here(gt_prebuilt_site site, gt_move move, const gt_job *job,
                            const char **failure)
{
    gt_strings scripts =
        move.from ? gt_files_of_tree(site.arena, job->program->tree).scripts : (gt_strings){0};
    gt_strings originals = {0};
    gt_error ignored = {0}; /* CTest then finds no program, which is an error */
    GT_EACH(const char *, path, scripts) {
        const char *text = gt_fs_read_text(site.arena, *path);
        gt_strings_add(site.arena, &originals, text);
        if (text)
            gt_fs_update(*path, gt_move_text(site.arena, move, text), &ignored);
    }
    const char *listing = gt_listing_ask(site, job, failure);
    for (uint32_t i = 0; i < originals.count; i++) {
        if (originals.items[i])
            gt_fs_update(scripts.items[i], originals.items[i], &ignored);
    }
    gt_error_clear(&ignored);
    return listing;
}

static void move_tests(gt_arena *arena, gt_move move, gt_ctests tests)
{
    GT_EACH(gt_ctest *, each, tests) {
        gt_ctest *test = *each;
        const gt_strings lists[] = {test->command, test->env, test->env_changes,
                                    test->required_files};
        for (size_t i = 0; i < GT_COUNT(lists); i++) {
            GT_EACH(const char *, text, lists[i])
                *text = gt_move_text(arena, move, *text);
        }
        test->dir = gt_move_text(arena, move, test->dir);
    }
}

static void add_tests(gt_prebuilt_site site, const gt_plan *plan, gt_job *job, const json_t *entry)
{
    const char *recorded = gt_build_record_get_text(site.arena, entry, "listing"),
               *failure = "the CMake project registers no test";
    const char *unasked = NULL,
               *listing = recorded ? recorded : ask_here(site, plan->move, job, &unasked);
    gt_ctests tests = {0};
    gt_error err = {0};
    if (!listing || !gt_ctest_read(site.arena, listing, &tests, &err)) {
        failure = listing
                      ? gt_arena_strdup(site.arena, err.message)
                      : gt_format(site.arena,
                                  "its tests could not be listed where it was built, and here %s",
                                  unasked);
        tests.count = 0;
    }
    gt_error_clear(&err);
    if (!tests.count && !json_array_size(json_object_get(entry, "parts"))) {
        gt_job_settle(site.arena, job, GT_ERROR,
                      (gt_cause){GT_CAUSE_BUILD_FAILED, .message = failure});
        return;
    }
    if (recorded)
        move_tests(site.arena, plan->move, tests);
    gt_parts_add_tests(site.arena, job, tests, job->program, plan->tags);
}

static gt_job *find_test(const gt_job *job, const char *variant)
{
    GT_EACH(gt_job *const, part, job->parts) {
        if ((*part)->unit->test && gt_text_equal((*part)->unit->variant, variant))
            return *part;
    }
    return NULL;
}

static gt_job *add_program(gt_prebuilt_site site, gt_job *job, const char *variant,
                           const char *path)
{
    gt_program *program = gt_arena_alloc(site.arena, sizeof *program);
    *program = *job->program;
    program->path = path ? gt_path_join(site.arena, site.root, path) : NULL;
    const char *prefix = gt_unit_case_name(site.arena, job->unit, "");
    bool has_name = variant && gt_text_starts_with(variant, prefix);
    return gt_parts_add_program(site.arena, job, has_name ? variant + strlen(prefix) : NULL,
                                program);
}

void gt_listing_add_parts(gt_prebuilt_site site, const gt_plan *plan, gt_job *job,
                          const json_t *entry)
{
    job->is_split = true;
    if (gt_unit_has_labels(job->unit))
        add_tests(site, plan, job, entry);
    const json_t *parts = json_object_get(entry, "parts"), *object;
    size_t i;
    json_array_foreach(parts, i, object) {
        const char *variant = gt_build_record_get_text(site.arena, object, "variant"),
                   *path = gt_build_record_get_text(site.arena, object, "path");
        gt_job *part = json_is_true(json_object_get(object, "is_test"))
                           ? find_test(job, variant)
                           : add_program(site, job, variant, path);
        if (!part || (path && !json_object_get(object, "case")))
            continue;
        gt_build_record_settle(site.arena, part, json_object_get(object, "case"));
    }
    /* Last, since the build may have recorded the same. */
    GT_EACH(gt_job *, part, job->parts) {
        if (!(*part)->cases.count && (*part)->unit->test && !(*part)->unit->test->command.count)
            gt_job_settle(site.arena, *part, GT_ERROR,
                          (gt_cause){GT_CAUSE_COMMAND_MISSING,
                                     .message = "CTest cannot find the test's program"});
    }
}
