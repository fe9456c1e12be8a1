/* Special functions, computed in long double so that they are good to a double's last places. */
#include "gputest/numerics.h"

#include <math.h>

#define PI 3.141592653589793238462643383279502884L
#define ROOT_PI 1.772453850905516027298167483341145183L

double gt_sim_sinpi(double x)
{
    double turn = remainder(x, 2);
    if (fabs(turn) > 0.5)
        turn = copysign(1, turn) - turn;
    return turn == 0 ? copysign(0, x) : (double)sinl(PI * turn);
}

double gt_sim_cospi(double x)
{
    return (double)sinl(PI * (0.5L - fabs(remainder(x, 2))));
}

/* Newton's method on log erfc, which is concave: it converges from any start above the root. */
static long double invert_tail(double y)
{
    long double x = sqrtl(-logl(y));
    for (int i = 0; i < 50; i++) {
        long double tail = erfcl(x), step = logl(tail / y) * tail * expl(x * x) * ROOT_PI / 2;
        x += step;
        if (fabsl(step) < x * 1e-17L)
            break;
    }
    return x;
}

double gt_sim_erfinv(double y)
{
    if (!(fabs(y) <= 0.5))
        return copysign(gt_sim_erfcinv(1 - fabs(y)), y);
    long double x = y * ROOT_PI / 2;
    for (int i = 0; y != 0 && i < 5; i++)
        x -= (erfl(x) - y) * expl(x * x) * ROOT_PI / 2;
    return (double)x;
}

double gt_sim_erfcinv(double y)
{
    if (!(y >= 0 && y <= 2))
        return NAN;
    if (y > 1.5)
        return -gt_sim_erfcinv(2 - y);
    if (y >= 0.5)
        return gt_sim_erfinv(1 - y);
    return y == 0 ? INFINITY : (double)invert_tail(y);
}

double gt_sim_erfcx(double x)
{
    if (!(x > 25))
        return (double)(expl((long double)x * x) * erfcl(x));
    long double sum = 1, term = 1; /* the asymptotic series */
    for (int n = 1; n < 12; n++) {
        term *= -(2 * n - 1) / (2.0L * x * x);
        sum += term;
    }
    return (double)(sum / (x * ROOT_PI));
}

/* `order` is 0 or 1. The power series has only positive terms, so nothing cancels. */
double gt_sim_bessel_i(int order, double x)
{
    if (fabs(x) > 720)
        return order ? copysign(INFINITY, x) : INFINITY;
    long double term = order ? x / 2.0L : 1, sum = term;
    for (int k = 1; fabsl(term) > fabsl(sum) * 1e-20L; k++) {
        term *= (long double)x * x / (4.0L * k * (k + order));
        sum += term;
    }
    return isnan(x) ? x : (double)sum;
}
