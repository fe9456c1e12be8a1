#include "harness.h"

#include "base/arena.h"
#include "host/modules.h"
#include "testing/unit.h"

const char *gt_ptx_test_module(const char *outside, const char *body)
{
    return gt_format(
        gt_test_arena,
        ".version 8.5\n.target sm_90a\n.address_size 64\n%s\n"
        ".visible .entry k(.param .u64 in, .param .u64 out) {\n"
        ".reg .pred %%p<10>; .reg .b16 %%h<10>; .reg .b32 %%r<10>, %%t, %%i, %%n;"
        ".reg .f32 %%f<10>; .reg .b64 %%d<10>, %%in, %%out, %%mine; .reg .b128 %%q<10>;"
        "ld.param.u64 %%in, [in]; ld.param.u64 %%out, [out];"
        "mov.u32 %%t, %%tid.x; mov.u32 %%n, %%ntid.x;"
        "mad.lo.u32 %%i, %%ctaid.x, %%n, %%t; mad.wide.u32 %%mine, %%i, 4, %%out;\n"
        "%s\n}\n",
        outside ? outside : "", body);
}

gt_sim_outcome gt_ptx_test_launch(const char *module, gt_ptx_trial trial)
{
    gt_ptx_error error = {0};
    gt_ptx_loaded *loaded = gt_ptx_load_module(module, &error);
    ck_assert_msg(loaded, "%u:%u: %s", error.at.line, error.at.column, error.message);
    const void *pointers[] = {trial.in, trial.out};
    gt_sim_grid grid = {.kernel = gt_ptx_find_kernel(loaded, "k", NULL),
                        .parameters = pointers,
                        .parameter_size = sizeof pointers,
                        .blocks = {trial.blocks ? trial.blocks : 1, 1, 1},
                        .threads = {trial.threads ? trial.threads : 1, 1, 1},
                        .shared = trial.shared,
                        .cluster = {trial.cluster, 1, 1}};
    gt_sim_outcome outcome = {0};
    grid.kernel->engine->run(&grid, &outcome);
    return outcome;
}

gt_sim_outcome gt_ptx_test_try(const char *body, gt_ptx_trial trial)
{
    return gt_ptx_test_launch(gt_ptx_test_module(trial.outside, body), trial);
}

void gt_ptx_test_run(const char *body, gt_ptx_trial trial)
{
    gt_sim_outcome outcome = gt_ptx_test_try(body, trial);
    ck_assert_msg(outcome.ending == GT_SIM_FINISHED, "%s, in: %.200s", outcome.what, body);
}
