#include "coverage/partial.h"

#include "base/text.h"

enum { MOST_FILES = 8, MOST_RANGES = 24 };

/* Such as "12-18, 22". A range runs on over lines that have no code. */
static const char *describe_ranges(gt_arena *arena, const gt_file_counts *file)
{
    gt_strings ranges = {0};
    for (uint32_t line = 1; line < file->hits.count; line++) {
        uint32_t first = line, last = line;
        if (gt_file_hits(file, first) <= 0)
            continue;
        for (; line < file->hits.count && gt_file_hits(file, line); line++)
            last = gt_file_hits(file, line) > 0 ? line : last;
        if (ranges.count == MOST_RANGES)
            return gt_format(arena, "%s, ...", gt_strings_join(arena, ranges, ", "));
        gt_strings_add(arena, &ranges,
                       first == last ? gt_format(arena, "%u", first)
                                     : gt_format(arena, "%u-%u", first, last));
    }
    return gt_strings_join(arena, ranges, ", ");
}

static const char *describe_files(gt_arena *arena, gt_strings paths, const gt_line_counts *counts)
{
    gt_strings lines = {0};
    GT_EACH(const char *, path, paths) {
        const gt_file_counts *file = gt_map_get(&counts->by_path, *path);
        gt_line_totals totals = file ? gt_file_totals(file) : (gt_line_totals){0};
        if (totals.covered && lines.count < MOST_FILES)
            gt_strings_add(
                arena, &lines,
                gt_format(arena, "\nthe run covered %zu of the %zu lines of %s on sim: %s",
                          totals.covered, totals.lines, *path, describe_ranges(arena, file)));
    }
    return gt_strings_join(arena, lines, "");
}

static void describe_job(gt_arena *arena, const gt_job *job, const gt_line_counts *counts)
{
    GT_EACH(gt_case *const, each, job->cases) {
        GT_EACH(gt_fact, fact, (*each)->facts) {
            if (!gt_text_equal(fact->cause.id, GT_CAUSE_SIM_TOO_SLOW) || !fact->cause.message)
                continue;
            fact->cause.message = gt_format(arena, "%s%s", fact->cause.message,
                                            describe_files(arena, job->kernel_files, counts));
            gt_case_record_all(arena, *each, (gt_facts){0});
        }
    }
}

void gt_partial_coverage_describe(gt_arena *arena, const gt_plan *plan, const gt_coverage *coverage)
{
    GT_EACH(gt_line_counts *const, counts, coverage->devices) {
        GT_EACH(const gt_job, job, plan->jobs) {
            if (!gt_text_equal(job->device, (*counts)->device))
                continue;
            if (!job->is_split)
                describe_job(arena, job, *counts);
            GT_EACH(gt_job *const, part, job->parts)
                describe_job(arena, *part, *counts);
        }
    }
}
