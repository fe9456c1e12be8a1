#include "handlers.h"

#include "core/report.h"

#include <pthread.h>
#include <stdlib.h>

static gt_ptx_handlers handlers;

#define ADD_FILE(file, set) gt_ptx_add_##file##_##set(&handlers);

enum { BASELINE, AVX2, AVX512 };

static int widest_allowed(void)
{
    static const char *const names[] = {"baseline", "avx2", "avx512"};
    const char *name = getenv("GPUTEST_SIM_VECTORS");
    for (int set = BASELINE; name && *name; set++) {
        if (set > AVX512)
            gt_sim_fatal("GPUTEST_SIM_VECTORS is '%s'; expected 'baseline', 'avx2' or 'avx512'",
                         name);
        if (strcmp(name, names[set]) == 0)
            return set;
    }
    return AVX512;
}

static void choose(void)
{
    int allowed = widest_allowed();
#ifdef __x86_64__
    __builtin_cpu_init();
    bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                    __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    bool has_avx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512cd");
    if (allowed >= AVX512 && has_avx2 && has_avx512) {
        GT_PTX_HANDLER_FILES(ADD_FILE, avx512)
        return;
    }
    if (allowed >= AVX2 && has_avx2) {
        GT_PTX_HANDLER_FILES(ADD_FILE, avx2)
        return;
    }
#endif
    (void)allowed;
    GT_PTX_HANDLER_FILES(ADD_FILE, baseline)
}

const gt_ptx_handlers *gt_ptx_handlers_get(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, choose);
    return &handlers;
}
