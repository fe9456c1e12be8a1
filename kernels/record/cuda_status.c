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
        {2, false, "out-of-memory"},
        {9, false, "launch-config-invalid"},
        {34, false, "driver-missing"},
        {35, false, "driver-too-old"},
        {46, false, "device-busy"},
        {100, false, "no-device-visible"},
        {101, false, "invalid-device-ordinal"},
        {209, false, "arch-not-in-binary"},
        {222, false, "ptx-too-new"},
        {700, true, "illegal-address"},
        {701, false, "launch-config-invalid"},
        {702, true, "launch-timeout"},
        {710, true, "device-assert"},
        {714, true, "crash"}, /* stack overflow */
        {715, true, "crash"}, /* illegal instruction */
        {716, true, "misaligned"},
        {717, true, "illegal-address"}, /* wrong address space */
        {718, true, "crash"},           /* invalid program counter */
        {719, true, "crash"},           /* launch failure, as after __trap() */
        {803, false, "driver-library-mismatch"},
    };
    for (size_t i = 0; i < sizeof known / sizeof known[0]; i++) {
        if (known[i].status == status)
            return known[i];
    }
    return (meaning){status, false, "crash"};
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
