#include "build/programs.h"

#include "base/path.h"
#include "base/text.h"
#include "build/ninja.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "protocol/record_file.h"

char *gt_build_program_dir(gt_arena *arena, const char *dir, gt_device_kind kind)
{
    return gt_format(arena, "%s/%s", dir, gt_device_kind_names[kind]);
}

const char *gt_program_name(gt_arena *arena, const gt_unit *unit)
{
    const char *name = unit->target->name.text;
    if (unit->variant)
        name = gt_format(arena, "%s-%s", name, unit->variant);
    /* A program must not take the name of a file that lies beside another. */
    bool is_taken =
        gt_text_ends_with(name, GT_STEP_LOG_SUFFIX) || gt_text_ends_with(name, GT_PLACES_SUFFIX);
    return gt_path_safe_name(arena, is_taken ? gt_format(arena, "%s ", name) : name);
}

const char *gt_program_path(gt_arena *arena, const char *dir, const gt_unit *unit)
{
    return gt_format(arena, "%s/%s%s", gt_build_program_dir(arena, dir, unit->kind),
                     gt_program_name(arena, unit), gt_system_program_suffix());
}

static void sort_out_unselected(gt_arena *arena, const gt_plan *plan,
                                const gt_build_options *options, gt_units *unselected)
{
    const gt_reach *reach = &plan->reach;
    gt_map selected = {0};
    if (!reach->kinds)
        return;
    GT_EACH(const gt_job, job, plan->jobs) {
        if (job->wants_build && job->unit->inputs)
            gt_map_put(arena, &selected, gt_program_path(arena, options->dir, job->unit), job);
    }
    GT_EACH(const gt_unit *const, each, options->units) {
        const gt_unit *unit = *each;
        if (!unit->inputs || !(reach->kinds & GT_DEVICE_BIT(unit->kind)))
            continue;
        const char *path = gt_program_path(arena, options->dir, unit);
        if (gt_map_get(&selected, path))
            continue;
        bool may_be_used =
            gt_fs_is_file(path) || gt_reach_names(reach, unit->kind, gt_program_name(arena, unit));
        if (may_be_used && gt_plan_can_compile(arena, plan, unit))
            GT_PUSH(arena, unselected, unit);
        else
            remove(path);
    }
}

/* Objects stay. */
static void remove_strangers(gt_arena *arena, const gt_build_options *options)
{
    gt_map wanted = {0};
    GT_EACH(const gt_unit *const, unit, options->units) {
        if (!(*unit)->inputs)
            continue;
        const char *program = gt_program_path(arena, options->dir, *unit);
        gt_map_put(arena, &wanted, program, *unit);
        /* The linker's log is an output of the same step, which would run again without it. */
        gt_map_put(arena, &wanted, gt_format(arena, "%s" GT_STEP_LOG_SUFFIX, program), *unit);
    }
    for (gt_device_kind kind = 0; kind < GT_DEVICE_KINDS; kind++) {
        const char *dir = gt_build_program_dir(arena, options->dir, kind);
        gt_strings names = gt_fs_list(arena, dir);
        GT_EACH(const char *, name, names) {
            const char *file = gt_format(arena, "%s/%s", dir, *name);
            if (!gt_map_get(&wanted, file))
                gt_fs_remove_tree(file);
        }
    }
}

bool gt_programs_prepare(gt_arena *arena, const gt_plan *plan, const gt_build_options *options,
                         const char *config_digest, gt_units *unselected, gt_error *err)
{
    sort_out_unselected(arena, plan, options, unselected);
    const char *path = gt_format(arena, "%s/config-digest", options->dir);
    if (gt_text_equal(gt_fs_read_text(arena, path), config_digest))
        return true;
    remove_strangers(arena, options);
    return gt_fs_make_dirs(options->dir, err) && gt_fs_update(path, config_digest, err);
}
