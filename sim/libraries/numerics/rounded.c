/* IEEE arithmetic with a chosen rounding. The volatile values keep each operation between the two
 * changes of mode. */
#include "gputest/numerics.h"

#include <fenv.h>
#include <tgmath.h>

static void set_mode(gt_sim_rounding mode)
{
    static const int modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};
    if (mode != GT_SIM_rn)
        fesetround(modes[mode]);
}

static void restore_mode(gt_sim_rounding mode)
{
    if (mode != GT_SIM_rn)
        fesetround(FE_TONEAREST);
}

#define DEFINE_ROUNDED(T)                                                                          \
    T gt_sim_##T##_operation(gt_sim_operation op, gt_sim_rounding mode, T a, T b, T c)             \
    {                                                                                              \
        volatile T x = a;                                                                          \
        set_mode(mode);                                                                            \
        x = op == GT_SIM_SUM        ? x + b                                                        \
            : op == GT_SIM_PRODUCT  ? x * b                                                        \
            : op == GT_SIM_QUOTIENT ? x / b                                                        \
            : op == GT_SIM_ROOT     ? sqrt(x)                                                      \
                                    : fma(x, b, c);                                                    \
        restore_mode(mode);                                                                        \
        return x;                                                                                  \
    }

DEFINE_ROUNDED(float)
DEFINE_ROUNDED(double)

float gt_sim_to_float(double exact, gt_sim_rounding mode)
{
    volatile double x = exact;
    set_mode(mode);
    volatile float rounded = (float)x;
    restore_mode(mode);
    return rounded;
}
