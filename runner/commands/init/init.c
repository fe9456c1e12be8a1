#include "init/init.h"

#include "init/draft.h"

/* The project's own build knows its flags, so it comes first. Programs that do not look like tests
 * are a last resort, as in a folder of samples. */
static void find_targets(gt_draft *draft)
{
    bool found =
        gt_draft_cmake(draft, false) || gt_draft_make(draft, false) || gt_draft_loose(draft, false);
    found |= gt_draft_pytest(draft);
    if (!found && !gt_draft_cmake(draft, true) && !gt_draft_make(draft, true))
        gt_draft_loose(draft, true);
}

gt_init gt_init_draft(gt_arena *arena)
{
    gt_scan scan = gt_scan_project(arena);
    gt_draft draft = {.arena = arena, .scan = &scan};
    find_targets(&draft);
    gt_draft_kernels(&draft);
    const char *checks = gt_buffer_finish(&draft.checks, arena);
    const char *targets = gt_buffer_finish(&draft.targets, arena);
    const char *kernels = gt_buffer_finish(&draft.kernels, arena);
    if (!*targets)
        return (gt_init){0};
    const char *yaml =
        gt_format(arena,
                  "## 'gputest run' tests each target on the CPU, on a simulated GPU (sim) and on "
                  "any real one\n"
                  "## (cuda), unless it gives 'devices'. 'gputest list' shows what would run.\n"
                  "version: 1\n\n%s%s%stargets:\n%s%s",
                  *checks ? "checks:\n" : "", checks, *checks ? "\n" : "", targets, kernels);
    return (gt_init){yaml, draft.found};
}
