/* The GPUTEST_SIM_ variables of the environment, read once. An invalid value ends the process. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { GT_SIM_MAX_DEVICES = 16 };

typedef struct {
    int gpus;
    uint64_t memory;     /* bytes on each */
    int arch;            /* 0 to take the one that the program was compiled for */
    uint64_t budget;     /* steps; 0 for no limit */
    int threads;         /* the most system threads that run one grid */
    uint64_t seed;       /* fixes the order in which the warps of a block run */
    uint64_t schedule;   /* see schedule.h */
    const char *stop_at; /* for a debugger, as in protocol/debugger.h; or NULL */
    bool inherit;        /* a forked child keeps a working device */
} gt_sim_settings;

const gt_sim_settings *gt_sim_settings_get(void);
