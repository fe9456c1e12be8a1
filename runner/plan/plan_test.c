#include "base/text.h"
#include "config/config.h"
#include "plan/plan.h"
#include "testing/unit.h"

static const gt_config *config;

/* The units, or the error as "LINE: message" in `*refusal`. */
static gt_units expand(const char *yaml, const char **refusal)
{
    gt_test_write("gputest.yaml", yaml);
    gt_test_write("a.c", "");
    gt_test_write("k.cu", "");
    gt_error err = {0};
    gt_units units = {0};
    config = gt_config_load(gt_test_arena, "gputest.yaml", &err);
    ck_assert_msg(config != NULL, "%s", err.message);
    if (!gt_units_expand(gt_test_arena, config, "linux", &units, &err)) {
        ck_assert_msg(refusal != NULL, "%s", err.message);
        *refusal = gt_format(gt_test_arena, "%d: %s", err.at.line, err.message);
    }
    gt_error_clear(&err);
    return units;
}

static const char *devices_of(const char *target)
{
    gt_units units = expand(gt_format(gt_test_arena, "targets: {t: %s}", target), NULL);
    gt_strings names = {0};
    GT_EACH(const gt_unit *, unit, units)
        gt_strings_add(gt_test_arena, &names, gt_device_kind_names[(*unit)->kind]);
    return gt_strings_join(gt_test_arena, names, " ");
}

GT_TEST(default_devices_follow_the_sources)
{
    ck_assert_str_eq(devices_of("{sources: a.c}"), "cpu sim cuda");
    ck_assert_str_eq(devices_of("{sources: '*.c*'}"), "sim cuda");
    ck_assert_str_eq(devices_of("{sources: a.c, cuda: {sources: k.cu}}"), "cpu sim cuda");
    ck_assert_str_eq(devices_of("{sweep: {F: k.cu}, sources: $F}"), "sim cuda");
    ck_assert_str_eq(devices_of("{command: x}"), "cpu cuda");
    ck_assert_str_eq(devices_of("{cuda: {sources: k.cu}}"), "sim cuda");
    ck_assert_str_eq(devices_of("{command: x, devices: hidden, linux: {devices: sim}}"), "sim");
    ck_assert_str_eq(devices_of("{windows: {sources: absent.c}}"), "");
}

GT_TEST(a_target_must_have_something_to_run)
{
    const char *refusal = NULL;
    expand("targets:\n  t: {tags: x}", &refusal);
    ck_assert_str_eq(refusal, "2: target 't' has nothing to run");
    expand("targets:\n  t: {devices: cpu, cuda: {sources: k.cu}}", &refusal);
    ck_assert_str_eq(refusal, "2: target 't' has nothing to run on cpu");
    expand("targets:\n  t:\n    sources: gputest.yaml", &refusal);
    ck_assert_str_eq(refusal, "3: 'gputest.yaml' is not a C, C++ or CUDA source");
}

GT_TEST(lists_add_and_values_replace)
{
    gt_units units = expand("configs: {cuda: {defines: A, timeout: 1}}\n"
                            "targets:\n"
                            "  t:\n"
                            "    linux: {defines: E, sim: {defines: F}}\n"
                            "    sim: {defines: D, args: []}\n"
                            "    cuda: {defines: C, args: y, timeout: 3}\n"
                            "    <<: {sources: k.cu, defines: B, args: x, timeout: 2}\n",
                            NULL);
    ck_assert_str_eq(gt_strings_join(gt_test_arena, units.items[0]->inputs->defines, ""), "ABCDEF");
    ck_assert_uint_eq(units.items[0]->settings->args.count, 0);
    ck_assert_double_eq(units.items[0]->settings->timeout, 3);
    ck_assert_str_eq(gt_strings_join(gt_test_arena, units.items[1]->inputs->defines, ""), "ABCE");
    ck_assert_str_eq(units.items[1]->settings->args.items[0].text, "y");
}

/* "target@device" or "target@device:cause" for each job. */
static const char *plan_for(const char *yaml, gt_selection selection, const gt_machine *machine)
{
    gt_units units = expand(yaml, NULL);
    gt_plan_request request = {config, &selection,
                               .history = gt_history_load(gt_test_arena, "history")};
    ck_assert(gt_selection_apply(gt_test_arena, &selection, request.history, units, &request.chosen,
                                 &(gt_error){0}));
    const gt_plan *plan = gt_plan_make(gt_test_arena, &request, machine);
    gt_strings jobs = {0};
    GT_EACH(const gt_job, job, plan->jobs)
        gt_strings_add(gt_test_arena, &jobs,
                       gt_format(gt_test_arena, "%s@%s%s%s%s", job->unit->target->name.text,
                                 job->device, job->wants_build ? "+build" : "",
                                 job->cases.count ? ":" : "",
                                 job->cases.count ? job->cases.items[0]->cause.id : ""));
    return gt_strings_join(gt_test_arena, jobs, " ");
}

GT_TEST(without_a_gpu_the_cuda_build_is_still_wanted)
{
    const char *yaml = "targets: {t: {sources: k.cu}}";
    gt_compiler works = {.version = "13.0"}, absent = {.problem.id = "nvcc-missing"};
    gt_machine machine = {&works, &works, &works, .gpus.absence.id = "driver-missing"};
    ck_assert_str_eq(plan_for(yaml, (gt_selection){0}, &machine),
                     "t@sim+build t@cuda+build:driver-missing");
    ck_assert_str_eq(plan_for("targets: {t: {sources: k.cu, build_needs_gpu: true}}",
                              (gt_selection){0}, &machine),
                     "t@sim+build t@cuda:driver-missing");
    machine.nvcc = &absent;
    ck_assert_str_eq(plan_for(yaml, (gt_selection){0}, &machine),
                     "t@sim+build t@cuda:nvcc-missing");
}

GT_TEST(a_name_picks_only_targets_that_may_hold_it)
{
    const char *yaml = "x-c: &c {command: x, devices: cpu}\n"
                       "targets: {plain: *c, unit: {<<: *c, framework: check}}";
    gt_selection selection = {0};
    gt_strings_add(gt_test_arena, &selection.names, "*/core/adds");
    ck_assert_str_eq(plan_for(yaml, selection, &(gt_machine){0}), "unit@cpu");
    selection.names.items[0] = "p*";
    ck_assert_str_eq(plan_for(yaml, selection, &(gt_machine){0}), "plain@cpu");
}

static void record(gt_history *history, const gt_unit *unit, const char *name, gt_status status,
                   const char *cause)
{
    gt_case *result = gt_arena_alloc(gt_test_arena, sizeof *result);
    *result = (gt_case){.name = name, .status = status, .cause.id = cause};
    gt_history_update(history, unit, (gt_cases){&result, 1, 1}, true);
}

GT_TEST(history_keeps_a_failure_until_that_case_passes)
{
    const gt_unit *unit = expand("targets: {t: {command: x, devices: cuda}}", NULL).items[0];
    gt_history *history = gt_history_load(gt_test_arena, "history");
    record(history, unit, "a", GT_FAILED, "assertion");
    record(history, unit, "a", GT_PASSED, NULL); /* on another GPU */
    ck_assert(gt_history_save(history, "history", &(gt_error){0}));

    history = gt_history_load(gt_test_arena, "history");
    record(history, unit, "a", GT_SKIPPED, "driver-missing");
    ck_assert_uint_eq(gt_history_find(history, unit)->failed.count, 1);
    record(history, unit, "a", GT_PASSED, NULL);
    ck_assert_uint_eq(gt_history_find(history, unit)->failed.count, 0);
}
