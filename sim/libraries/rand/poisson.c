#include "gputest/random.h"

#include <limits.h>

/* Above this mean, a normal distribution is as good. */
enum { LARGEST_SUMMED = 4000, DEVIATIONS_OF_TAIL = 9 };

unsigned gt_sim_poisson_quantile(double u, double lambda)
{
    if (!(lambda > 0))
        return 0;
    u = fmin(u, 1 - GT_SIM_TWO_TO_MINUS_32 / 2);
    if (lambda > LARGEST_SUMMED)
        return (unsigned)fmin(fmax(lambda - sqrt(2 * lambda) * gt_sim_erfcinv(2 * u) + 0.5, 0),
                              UINT_MAX);
    double count = fmax(floor(lambda - DEVIATIONS_OF_TAIL * sqrt(lambda)), 0);
    double term = exp(count * log(lambda) - lambda - lgamma(count + 1)), total = term;
    while (total < u && term > 0) {
        term *= lambda / ++count;
        total += term;
    }
    return (unsigned)count;
}
