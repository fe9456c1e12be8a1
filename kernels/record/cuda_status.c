#include "record/cuda_status.h"

#include "record/driver.h"

#include <stddef.h>

/* Present only in programs built for the simulator. */
int gt_sim_sticky_error(void) __attribute__((weak));
void gt_sim_begin_case(void) __attribute__((weak));
void gt_sim_end_case(void) __attribute__((weak));
/* And only in those that have its checks. */
void gt_sim_check_buffer(void *start, size_t size, bool is_set) __attribute__((weak));

typedef struct {
    int status;
    bool sticky;
    const char *cause;
} meaning;

static meaning find(int status)
{
    static const meaning known[] = {
        {2, false, GT_CAUSE_OUT_OF_MEMORY},
        {9, false, GT_CAUSE_LAUNCH_CONFIG_INVALID},
        {34, false, GT_CAUSE_DRIVER_MISSING},
        {35, false, GT_CAUSE_DRIVER_TOO_OLD},
        {46, false, GT_CAUSE_DEVICE_BUSY},
        {100, false, GT_CAUSE_NO_DEVICE_VISIBLE},
        {101, false, GT_CAUSE_INVALID_DEVICE_ORDINAL},
        {209, false, GT_CAUSE_ARCH_NOT_IN_BINARY},
        {222, false, GT_CAUSE_PTX_TOO_NEW},
        {700, true, GT_CAUSE_ILLEGAL_ADDRESS},
        {701, false, GT_CAUSE_LAUNCH_CONFIG_INVALID},
        {702, true, GT_CAUSE_LAUNCH_TIMEOUT},
        {710, true, GT_CAUSE_DEVICE_ASSERT},
        {714, true, GT_CAUSE_CRASH}, /* stack overflow */
        {715, true, GT_CAUSE_CRASH}, /* illegal instruction */
        {716, true, GT_CAUSE_MISALIGNED},
        {717, true, GT_CAUSE_ILLEGAL_ADDRESS}, /* wrong address space */
        {718, true, GT_CAUSE_CRASH},           /* invalid program counter */
        {719, true, GT_CAUSE_CRASH},           /* launch failure, as after __trap() */
        {803, false, GT_CAUSE_DRIVER_LIBRARY_MISMATCH},
    };
    for (size_t i = 0; i < sizeof known / sizeof known[0]; i++) {
        if (known[i].status == status)
            return known[i];
    }
    return (meaning){status, false, GT_CAUSE_CRASH};
}

const char *gt_cuda_status_cause(int status)
{
    return find(status).cause;
}

bool gt_cuda_status_is_sticky(int status)
{
    return find(status).sticky;
}

bool gt_device_is_simulated(void)
{
    return gt_sim_begin_case != NULL;
}

void gt_device_begin_case(void)
{
    if (gt_sim_begin_case)
        gt_sim_begin_case();
}

void gt_device_end_case(void)
{
    if (gt_sim_end_case)
        gt_sim_end_case();
}

void gt_device_describe_buffer(void *start, size_t size, bool is_set)
{
    if (gt_sim_check_buffer)
        gt_sim_check_buffer(start, size, is_set);
}

int gt_device_sticky_error(void)
{
    if (gt_sim_sticky_error)
        return gt_sim_sticky_error();
    /* Without a context this fails, but not with a sticky error. */
    int status = gt_driver_synchronize();
    return gt_cuda_status_is_sticky(status) ? status : 0;
}
