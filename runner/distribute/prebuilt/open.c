/* Reads the record of a build, and combines its compilers with this machine's GPUs and
 * frameworks. */
#include "base/text.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "prebuilt/record.h"

#include <string.h>

static const char *why_unusable(gt_prebuilt_site site, const json_t *record)
{
    const char *version = gt_build_record_get_text(site.arena, record, "version");
    const char *platform = gt_build_record_get_text(site.arena, record, "platform");
    const char *path = gt_build_record_path(site);
    if (!version || !platform || !gt_build_record_get_text(site.arena, record, "root"))
        return gt_format(site.arena, "there is no build to run: %s is %s", path,
                         gt_fs_is_file(path) ? "damaged" : "missing");
    if (strcmp(version, site.version) != 0)
        return gt_format(site.arena, "it was built by gputest %s, and this is %s", version,
                         site.version);
    if (strcmp(platform, gt_system_platform(site.arena)) != 0)
        return gt_format(site.arena, "it was built for %s, and this is %s", platform,
                         gt_system_platform(site.arena));
    return NULL;
}

gt_prebuilt gt_prebuilt_open(gt_prebuilt_site site)
{
    const char *text = gt_fs_read_text(site.arena, gt_build_record_path(site));
    gt_prebuilt prebuilt = {site, .record = text ? json_loads(text, 0, NULL) : NULL};
    prebuilt.problem = why_unusable(site, prebuilt.record);
    if (prebuilt.problem)
        gt_prebuilt_close(&prebuilt);
    prebuilt.has_coverage = !json_is_false(json_object_get(prebuilt.record, "coverage"));
    const json_t *state = json_object_get(prebuilt.record, "git");
    if (state) {
        gt_git_state *git = gt_arena_alloc(site.arena, sizeof *git);
        *git = (gt_git_state){gt_build_record_get_text(site.arena, state, "commit"),
                              gt_build_record_get_text(site.arena, state, "branch"),
                              json_is_true(json_object_get(state, "dirty"))};
        prebuilt.git = git;
    }
    return prebuilt;
}

void gt_prebuilt_close(gt_prebuilt *prebuilt)
{
    json_decref(prebuilt->record);
    prebuilt->record = NULL;
}

static void say_where(gt_arena *arena, gt_cause *cause)
{
    if (cause->id)
        cause->message = gt_format(arena, "on the machine that built it, %s", cause->message);
}

/* One that the build did not look for has no problem: its units are simply not built. */
static const gt_compiler *read_compiler(gt_arena *arena, const json_t *machine, const char *name)
{
    const json_t *object = json_object_get(machine, name);
    gt_compiler *compiler = gt_arena_alloc(arena, sizeof *compiler);
    *compiler = (gt_compiler){
        .name = name,
        .path = gt_build_record_get_text(arena, object, "path"),
        .problem = gt_build_record_as_cause(arena, json_object_get(object, "problem")),
        .version = gt_build_record_get_text(arena, object, "version"),
        .is_clang = json_is_true(json_object_get(object, "is_clang"))};
    say_where(arena, &compiler->problem);
    return compiler;
}

static gt_case *read_check(gt_arena *arena, const json_t *machine, const char *name)
{
    const json_t *checks = json_object_get(machine, "checks"), *object;
    size_t i;
    json_array_foreach(checks, i, object) {
        if (!gt_text_equal(json_string_value(json_object_get(object, "name")), name))
            continue;
        gt_case *check = gt_arena_alloc(arena, sizeof *check);
        *check = gt_build_record_as_case(arena, object);
        check->target = GT_CHECKS_TARGET;
        check->device = GT_HOST_DEVICE;
        say_where(arena, &check->cause);
        return check;
    }
    return NULL;
}

/* A command that needs a compiler needs it where it runs. */
static bool is_needed_here(gt_choices chosen, const gt_check *check)
{
    GT_EACH(const gt_choice, choice, chosen) {
        GT_EACH(const gt_word, name, choice->unit->settings->needs) {
            if (!gt_unit_is_built(choice->unit) && strcmp(name->text, check->name.text) == 0)
                return true;
        }
    }
    return check->is_framework;
}

gt_plan *gt_prebuilt_plan(const gt_prebuilt *prebuilt, gt_plan_request request,
                          const char *cache_dir)
{
    gt_arena *arena = prebuilt->site.arena;
    const json_t *builder = json_object_get(prebuilt->record, "machine");
    gt_config asked = {0};
    GT_EACH(gt_check *const, check, request.config->checks) {
        if (is_needed_here(request.chosen, *check) ||
            !read_check(arena, builder, (*check)->name.text))
            GT_PUSH(arena, &asked.checks, *check);
    }
    gt_machine_request needs = {.config = &asked,
                                .gpus = gt_plan_needs(&request).gpus,
                                .cache_dir = cache_dir,
                                .scratch_dir = prebuilt->site.scratch_dir};
    request.runner = gt_machine_probe(arena, prebuilt->site.supervisor, needs);

    gt_machine *machine = gt_arena_alloc(arena, sizeof *machine);
    *machine = *request.runner;
    machine->cc = read_compiler(arena, builder, "cc");
    machine->cxx = read_compiler(arena, builder, "cxx");
    machine->nvcc = read_compiler(arena, builder, "nvcc");
    machine->cl = json_object_get(builder, "cl") ? read_compiler(arena, builder, "cl") : NULL;
    machine->cpu_uses_cl = json_is_true(json_object_get(builder, "cpu_uses_cl"));
    machine->checks = (gt_cases){0};
    GT_EACH(gt_check *const, check, request.config->checks) {
        gt_case *result = read_check(arena, builder, (*check)->name.text);
        result = result ? result : (gt_case *)gt_machine_check(request.runner, (*check)->name.text);
        if (result)
            GT_PUSH(arena, &machine->checks, result);
    }
    return gt_plan_make(arena, &request, machine);
}
