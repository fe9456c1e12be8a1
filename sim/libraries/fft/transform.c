#include "transform.h"

#include "common/call.h"
#include "gputest/numerics.h"

/* A length that is not a power of two becomes a convolution of one that is, by Bluestein's method.
 */
struct gt_sim_dft {
    int64_t length, size;  /* `size` is that power of two */
    gt_sim_number *roots;  /* half of the roots of unity of order `size` */
    gt_sim_number *chirp;  /* NULL if `length` is `size` */
    gt_sim_number *filter; /* the transform of the chirp's conjugate */
    gt_sim_number *line;
};

static gt_sim_number half_turns(double count)
{
    return gt_sim_cospi(count) + I * gt_sim_sinpi(count);
}

static void reverse_bits(gt_sim_number *x, int64_t size)
{
    for (int64_t i = 1, j = 0; i < size; i++) {
        int64_t bit = size / 2;
        for (; j & bit; bit /= 2)
            j ^= bit;
        j |= bit;
        if (i < j) {
            gt_sim_number kept = x[i];
            x[i] = x[j];
            x[j] = kept;
        }
    }
}

static void radix_2(const gt_sim_dft *dft, gt_sim_number *x)
{
    reverse_bits(x, dft->size);
    for (int64_t half = 1; half < dft->size; half *= 2) {
        int64_t step = dft->size / half / 2;
        for (gt_sim_number *even = x; even < x + dft->size; even += 2 * half) {
            for (int64_t k = 0; k < half; k++) {
                gt_sim_number odd = dft->roots[k * step] * even[k + half];
                even[k + half] = even[k] - odd;
                even[k] += odd;
            }
        }
    }
}

static void prepare_chirp(gt_sim_dft *dft, int sign)
{
    int64_t n = dft->length, square = 0; /* modulo 2 n, so that no precision is lost */
    dft->chirp = gt_sim_scratch(n, sizeof *dft->chirp);
    dft->filter = gt_sim_scratch(dft->size, sizeof *dft->filter);
    for (int64_t k = 0; k < n; square = (square + 2 * k++ + 1) % (2 * n)) {
        dft->chirp[k] = half_turns(sign * (double)square / (double)n);
        dft->filter[k] = dft->filter[(dft->size - k) % dft->size] = conj(dft->chirp[k]);
    }
    radix_2(dft, dft->filter);
}

gt_sim_dft *gt_sim_dft_prepare(int64_t length, int sign)
{
    gt_sim_dft *dft = gt_sim_scratch(1, sizeof *dft);
    bool is_power_of_two = !(length & (length - 1));
    dft->length = length;
    dft->size = 1;
    while (dft->size < (is_power_of_two ? length : 2 * length - 1))
        dft->size *= 2;
    dft->line = gt_sim_scratch(dft->size, sizeof *dft->line);
    dft->roots = gt_sim_scratch(dft->size / 2, sizeof *dft->roots);
    for (int64_t k = 0; k < dft->size / 2; k++)
        dft->roots[k] = half_turns(sign * 2 * (double)k / (double)dft->size);
    if (!is_power_of_two)
        prepare_chirp(dft, sign);
    return dft;
}

/* The transform of a conjugate is the conjugate of the inverse transform. */
static void convolve(const gt_sim_dft *dft, gt_sim_number *x)
{
    for (int64_t k = 0; k < dft->size; k++)
        x[k] = k < dft->length ? x[k] * dft->chirp[k] : 0;
    radix_2(dft, x);
    for (int64_t k = 0; k < dft->size; k++)
        x[k] = conj(x[k] * dft->filter[k]);
    radix_2(dft, x);
    for (int64_t k = 0; k < dft->length; k++)
        x[k] = conj(x[k]) * dft->chirp[k] / (double)dft->size;
}

void gt_sim_dft_apply(const gt_sim_dft *dft, gt_sim_number *array, int64_t count, int64_t stride)
{
    for (int64_t line = 0; dft->length > 1 && line < count / dft->length; line++) {
        gt_sim_number *first = array + line / stride * stride * dft->length + line % stride;
        for (int64_t k = 0; k < dft->length; k++)
            dft->line[k] = first[k * stride];
        (dft->chirp ? convolve : radix_2)(dft, dft->line);
        for (int64_t k = 0; k < dft->length; k++)
            first[k * stride] = dft->line[k];
    }
}
