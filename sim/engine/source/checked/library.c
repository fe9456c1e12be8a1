/* The C library's functions that write through a pointer, whose accesses no compiler announces. */
#include "access.h"
#include "checks/written.h"
#include "hooks.h"

#include <math.h>
#include <string.h>

#define WILL_WRITE(pointer)                                                                        \
    gt_sim_access_check(pointer, sizeof *(pointer), GT_SIM_WRITE, GT_SIM_THIS_FRAME)

void gt_sim_checked_nothing(void) {}

void *gt_sim_checked_memmove(void *to, const void *from, size_t size)
{
    gt_sim_access_check_copy(to, from, size, GT_SIM_THIS_FRAME);
    memmove(to, from, size);
    uintptr_t target = (uintptr_t)to, source = (uintptr_t)from;
    if (gt_sim_arena_holds(target) && gt_sim_arena_holds(source))
        gt_sim_written_copy(gt_sim_tracked_region(gt_sim_region_near(target)), target,
                            gt_sim_tracked_region(gt_sim_region_near(source)), source, size);
    return to;
}

void *gt_sim_checked_memset(void *to, int value, size_t size)
{
    gt_sim_access_check(to, size, GT_SIM_WRITE, GT_SIM_THIS_FRAME);
    return memset(to, value, size);
}

#define DEFINE_MATH_HOOKS(T, suffix)                                                               \
    void gt_sim_checked_sincos##suffix(T x, T *sine, T *cosine)                                    \
    {                                                                                              \
        WILL_WRITE(sine);                                                                          \
        WILL_WRITE(cosine);                                                                        \
        *sine = sin##suffix(x);                                                                    \
        *cosine = cos##suffix(x);                                                                  \
    }                                                                                              \
    T gt_sim_checked_modf##suffix(T x, T *whole)                                                   \
    {                                                                                              \
        WILL_WRITE(whole);                                                                         \
        return modf##suffix(x, whole);                                                             \
    }                                                                                              \
    T gt_sim_checked_frexp##suffix(T x, int *exponent)                                             \
    {                                                                                              \
        WILL_WRITE(exponent);                                                                      \
        return frexp##suffix(x, exponent);                                                         \
    }                                                                                              \
    T gt_sim_checked_remquo##suffix(T x, T y, int *quotient)                                       \
    {                                                                                              \
        WILL_WRITE(quotient);                                                                      \
        return remquo##suffix(x, y, quotient);                                                     \
    }

DEFINE_MATH_HOOKS(double, )
DEFINE_MATH_HOOKS(float, f)
