/* What cuRAND's device API leaves to the runtime. */
#include "gputest/random.h"
#include "tables.h"

enum { WORDS = sizeof(gt_sim_random_words) / sizeof(unsigned) };

static void jump(const gt_ptx_call *call,
                 gt_sim_random_words (*of)(gt_sim_random_words, unsigned long long, int))
{
    GT_PTX_EACH_LANE(lane, call->mask) {
        gt_sim_random_words words;
        for (int i = 0; i < WORDS; i++)
            words.w[i] = GT_PTX_ARGUMENT(i, u32);
        words = of(words, GT_PTX_ARGUMENT(WORDS, u64), GT_PTX_ARGUMENT(WORDS + 1, s32));
        for (int i = 0; i < WORDS; i++)
            call->results[i].u32[lane] = words.w[i];
    }
}

static void run_xorwow_jump(const gt_ptx_call *call)
{
    jump(call, gt_sim_xorwow_jump);
}

static void run_mrg_jump(const gt_ptx_call *call)
{
    jump(call, gt_sim_mrg_jump);
}

static void run_poisson_quantile(const gt_ptx_call *call)
{
    GT_PTX_EACH_LANE(lane, call->mask)
        call->results->u32[lane] =
            gt_sim_poisson_quantile(GT_PTX_ARGUMENT(0, f64), GT_PTX_ARGUMENT(1, f64));
}

const gt_ptx_builtin gt_ptx_random_builtins[] = {
    {"gt_sim_xorwow_jump", "444444:44444484", run_xorwow_jump, .flags = GT_PTX_BUILTIN_PURE},
    {"gt_sim_mrg_jump", "444444:44444484", run_mrg_jump, .flags = GT_PTX_BUILTIN_PURE},
    {"gt_sim_poisson_quantile", "4:88", run_poisson_quantile, .flags = GT_PTX_BUILTIN_PURE},
    {0},
};
