#include "schedule/ordering.h"

#include "base/path.h"
#include "plan/ctest.h"
#include "platform/fs.h"

#include <string.h>

/* A lock holds across devices and targets, since it may stand for a port or a source file. */
static gt_strings locks_of(const gt_job *part)
{
    return part->unit->test ? part->unit->test->locks : (gt_strings){0};
}

static bool runs_alone(const gt_job *part)
{
    return (part->unit->test && part->unit->test->is_serial) ||
           part->unit->settings->cmake.serial.value;
}

static bool is_due(const gt_job *part)
{
    GT_EACH(gt_job *const, earlier, part->after) {
        if (!(*earlier)->has_ended)
            return false;
    }
    return !part->whole || !part->whole->follows || part->whole->follows->has_ended;
}

static void set_locks(gt_ordering *ordering, gt_arena *arena, const gt_job *part,
                      const gt_job *holder)
{
    gt_strings locks = locks_of(part);
    GT_EACH(const char *, lock, locks)
        gt_map_put(arena, &ordering->holders, *lock, holder);
}

bool gt_ordering_try_acquire(gt_ordering *ordering, gt_arena *arena, const gt_job *part)
{
    if (ordering->is_exclusive || (ordering->running && runs_alone(part)) || !is_due(part))
        return false;
    gt_strings locks = locks_of(part);
    GT_EACH(const char *, lock, locks) {
        if (gt_map_get(&ordering->holders, *lock))
            return false;
    }
    set_locks(ordering, arena, part, part);
    ordering->running++;
    ordering->is_exclusive = runs_alone(part);
    return true;
}

void gt_ordering_release(gt_ordering *ordering, gt_arena *arena, const gt_job *part)
{
    set_locks(ordering, arena, part, NULL);
    ordering->running--;
    ordering->is_exclusive = false;
}

static void check_setup(gt_arena *arena, gt_job *part, const gt_job *setup)
{
    GT_EACH(gt_case *const, each, setup->cases) {
        const gt_case *result = *each;
        const char *name = gt_unit_name(setup->unit);
        /* As in CTest, a set-up that skips itself does not stop those that need it. */
        bool was_kept_from_running = result->status == GT_SKIPPED && result->cause.id &&
                                     strcmp(result->cause.id, GT_CAUSE_SKIPPED_BY_TEST) != 0;
        if (gt_case_is_bad(result))
            gt_job_settle(
                arena, part, GT_ERROR,
                (gt_cause){GT_CAUSE_FIXTURE_FAILED,
                           .message = gt_format(arena, "its set-up test '%s' failed", name)});
        else if (was_kept_from_running && !part->cases.count)
            gt_job_settle(arena, part, GT_SKIPPED, result->cause);
    }
}

void gt_ordering_check_prerequisites(gt_arena *arena, gt_job *part)
{
    GT_EACH(gt_job *const, setup, part->setups)
        check_setup(arena, part, *setup);
    const gt_ctest *test = part->unit->test;
    for (uint32_t i = 0; test && !part->cases.count && i < test->required_files.count; i++) {
        const char *file = test->required_files.items[i];
        if (gt_fs_stat(gt_path_join(arena, part->program->dir, file)).kind == GT_FS_MISSING)
            gt_job_settle(arena, part, GT_ERROR,
                          (gt_cause){GT_CAUSE_FIXTURE_FAILED,
                                     .message = gt_format(
                                         arena, "its required file '%s' does not exist", file)});
    }
}
