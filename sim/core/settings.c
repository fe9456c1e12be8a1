#include "settings.h"

#include "protocol/debugger.h"
#include "record/record.h"
#include "report.h"
#include "system.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_MEMORY (UINT64_C(16) << 30)
#define DEFAULT_BUDGET UINT64_C(400000000)

static gt_sim_settings settings;

static uint64_t number(const char *name, uint64_t fallback, uint64_t least, uint64_t most)
{
    const char *text = getenv(name);
    if (!text || !*text)
        return fallback;
    char *end;
    errno = 0;
    uint64_t value = strtoull(text, &end, 10);
    if (*text < '0' || *text > '9' || *end || errno || value < least || value > most)
        gt_sim_fatal("%s is '%s'; expected a whole number from %llu to %llu", name, text,
                     (unsigned long long)least, (unsigned long long)most);
    return value;
}

static void read_settings(void)
{
    const char *fork_mode = getenv("GPUTEST_SIM_FORK");
    settings.inherit = fork_mode && *fork_mode;
    if (settings.inherit && strcmp(fork_mode, "inherit") != 0)
        gt_sim_fatal("GPUTEST_SIM_FORK is '%s'; expected 'inherit' or nothing", fork_mode);
    settings.gpus = (int)number("GPUTEST_SIM_GPUS", 1, 0, GT_SIM_MAX_DEVICES);
    settings.memory = number("GPUTEST_SIM_MEMORY", DEFAULT_MEMORY, 0, UINT64_C(1) << 46);
    settings.arch = (int)number("GPUTEST_SIM_ARCH", 0, 10, 999);
    settings.budget =
        number("GPUTEST_SIM_BUDGET", gt_record_enabled() ? DEFAULT_BUDGET : 0, 0, INT64_MAX);
    const char *seed = getenv("GPUTEST_SEED");
    settings.seed = seed && *seed ? strtoull(seed, NULL, 10) : 1;
    const char *stop_at = getenv(GT_STOP_VARIABLE);
    settings.stop_at = stop_at && *stop_at ? gt_sim_duplicate(stop_at, strlen(stop_at) + 1) : NULL;
    uint64_t schedule = number("GPUTEST_SIM_SCHEDULE", 0, 1, INT64_MAX);
    settings.schedule = schedule ? schedule : 1;
    /* On several threads, blocks would start in an order that cannot be had again. */
    settings.threads =
        schedule ? 1 : (int)number("GPUTEST_SIM_THREADS", (uint64_t)gt_sim_cpu_count(), 1, 1024);
}

const gt_sim_settings *gt_sim_settings_get(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_settings);
    return &settings;
}
