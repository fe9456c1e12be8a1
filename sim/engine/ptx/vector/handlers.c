#include "handlers.h"

#include "core/report.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct {
    const char *name;
    bool is_supported;
    void (*parts[3])(gt_ptx_handlers *);
} vector_set;

#define SET(set, is_supported)                                                                     \
    {                                                                                              \
#set, is_supported,                                                                        \
        {                                                                                          \
            gt_ptx_add_arithmetic_##set, gt_ptx_add_control_##set, gt_ptx_add_accesses_##set       \
        }                                                                                          \
    }

static gt_ptx_handlers handlers;

static void choose(void)
{
#ifdef __x86_64__
    __builtin_cpu_init();
    bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                    __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    bool has_avx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512cd");
    const vector_set sets[] = {SET(avx512, has_avx2 && has_avx512), SET(avx2, has_avx2),
                               SET(baseline, true)};
#else
    const vector_set sets[] = {SET(baseline, true)};
#endif
    const char *wanted = getenv("GPUTEST_SIM_VECTORS");
    for (const vector_set *set = sets; set < sets + sizeof sets / sizeof *sets; set++) {
        if (!set->is_supported || (wanted && *wanted && strcmp(wanted, set->name) != 0))
            continue;
        for (size_t i = 0; i < sizeof set->parts / sizeof *set->parts; i++)
            set->parts[i](&handlers);
        return;
    }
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
