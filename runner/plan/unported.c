#include "plan/unported.h"

#include "platform/system.h"

static bool adds_to_compilers(const gt_unit *unit)
{
    const gt_settings *s = unit->settings;
    return s->defines.count || s->flags.count || unit->own_include_dirs.count ||
           (unit->kind != GT_CPU && (s->cuda_flags.count || s->arch.count));
}

gt_cause gt_unit_unported(const gt_machine *machine, const gt_unit *unit)
{
    if (unit->target->suite && unit->kind != GT_SIM && machine->cl)
        return (gt_cause){GT_CAUSE_NOT_RUN,
                          "a kernel suite cannot be built with cl, which nvcc needs here",
                          .hint = "run it on sim, or on a GPU under WSL or Linux"};
    if (!gt_system_is("windows") || !gt_unit_has_own_build(unit))
        return (gt_cause){0};
    if (unit->kind == GT_SIM)
        return (gt_cause){GT_CAUSE_SIM_UNSUPPORTED,
                          "on Windows, a project's own build cannot use sim",
                          .hint = "list the target's 'sources', or run it under WSL"};
    if (!gt_unit_is_cmake(unit) && adds_to_compilers(unit))
        return (gt_cause){GT_CAUSE_NOT_RUN,
                          "on Windows, gputest cannot add defines, flags, include folders or an "
                          "architecture to a 'build' command",
                          .hint = "move them to the target's 'linux' block, and pass them in the "
                                  "command of its 'windows' block"};
    return (gt_cause){0};
}
