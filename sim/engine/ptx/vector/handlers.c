#include "handlers.h"

#include "core/report.h"

#include <pthread.h>
#include <stdlib.h>

static gt_ptx_handlers handlers;

#define ADD_FILE(file, set) gt_ptx_add_##file##_##set(&handlers);
#define TAKE_IF(set, is_supported)                                                                 \
    if ((is_supported) && (!wanted || !*wanted || strcmp(wanted, #set) == 0)) {                    \
        GT_PTX_HANDLER_FILES(ADD_FILE, set)                                                        \
        return;                                                                                    \
    }

static void choose(void)
{
    const char *wanted = getenv("GPUTEST_SIM_VECTORS");
#ifdef __x86_64__
    __builtin_cpu_init();
    bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                    __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    bool has_avx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512cd");
    TAKE_IF(avx512, has_avx2 && has_avx512)
    TAKE_IF(avx2, has_avx2)
#endif
    TAKE_IF(baseline, true)
    gt_sim_fatal("GPUTEST_SIM_VECTORS is '%s'; expected 'baseline', or 'avx2' or 'avx512' on a "
                 "processor that has them",
                 wanted);
}

const gt_ptx_handlers *gt_ptx_handlers_get(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, choose);
    return &handlers;
}
