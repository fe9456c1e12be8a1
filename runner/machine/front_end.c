#include "machine/front_end.h"

#include "base/path.h"
#include "base/text.h"
#include "machine/limit.h"
#include "platform/system.h"

#include <string.h>

enum { TRIAL_SECONDS = 120 };

const char *gt_sim_compiler(gt_arena *arena)
{
    return gt_path_join(arena, gt_system_program(arena),
                        gt_format(arena, "../gputest-nvcc%s", gt_system_program_suffix()));
}

const gt_exec *gt_front_end_prepare(gt_arena *arena, const gt_compiler *cxx, const char *cache_dir,
                                    gt_execs *batch)
{
    gt_strings argv = {0};
    GT_STRINGS_ADD(arena, &argv, gt_sim_compiler(arena), "--sim-front-end", "--sim-engine=auto");
    if (cxx && cxx->path)
        GT_STRINGS_ADD(arena, &argv, "-ccbin", cxx->path);
    gt_exec *probe = gt_exec_add(arena, batch, argv, gt_probe_time_limit(TRIAL_SECONDS));
    if (cache_dir)
        gt_strings_add(arena, &probe->options.env,
                       gt_format(arena, "XDG_CACHE_HOME=%s", cache_dir));
    return probe;
}

gt_front_end gt_front_end_conclude(gt_arena *arena, const gt_exec *probe)
{
    const char *said = gt_text_trim(arena, probe->output ? probe->output : "");
    const char *colon = probe->ok ? strstr(said, ": ") : NULL;
    if (!colon)
        return (gt_front_end){.reason = *said ? said : probe->failure};
    return (gt_front_end){gt_engine_parse(gt_arena_strndup(arena, said, (size_t)(colon - said))),
                          colon + 2};
}
