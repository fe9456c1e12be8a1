#include "sobol.h"

#include "core/lock.h"
#include "core/report.h"

#include <stdio.h>

enum { BITS = 64 };

void gt_sim_rand_admit(const char *what)
{
    static const char *_Atomic last;
    char message[256];
    if (last == what)
        return;
    last = what;
    snprintf(message, sizeof message, "%s have the right distribution, but not a GPU's values",
             what);
    gt_sim_admit(message);
}

static uint64_t hash(uint64_t x)
{
    for (int round = 0; round < 3; round++)
        x = (x ^ x >> 31 ^ 1) * 0x9e3779b97f4a7c15;
    return x;
}

uint64_t gt_sim_sobol_scramble(unsigned dimension)
{
    return hash(~(uint64_t)dimension);
}

/* Polynomials over GF(2) have a bit for each power of x. */
static int degree_of(uint32_t polynomial)
{
    return 31 - __builtin_clz(polynomial);
}

static uint32_t multiply(uint32_t a, uint32_t b, uint32_t modulus)
{
    uint32_t product = 0, top = 1U << degree_of(modulus);
    for (; b; b >>= 1) {
        product ^= b & 1 ? a : 0;
        a = a << 1 & top ? a << 1 ^ modulus : a << 1;
    }
    return product;
}

static bool x_has_period(uint32_t exponent, uint32_t modulus)
{
    uint32_t power = 1;
    for (int bit = degree_of(exponent); bit >= 0; bit--) {
        power = multiply(power, power, modulus);
        power = exponent >> bit & 1 ? multiply(power, 2, modulus) : power;
    }
    return power == 1;
}

static bool is_primitive(uint32_t polynomial)
{
    uint32_t order = (1U << degree_of(polynomial)) - 1, rest = order;
    if ((polynomial > 3 && !__builtin_parity(polynomial)) || !x_has_period(order, polynomial))
        return false;
    for (uint32_t factor = 3; rest > 1; factor += 2) {
        if (factor * factor > rest)
            factor = rest;
        if (rest % factor == 0 && x_has_period(order / factor, polynomial))
            return false;
        while (rest % factor == 0)
            rest /= factor;
    }
    return true;
}

static void make_directions(unsigned dimension, uint32_t polynomial, unsigned long long *v)
{
    int degree = dimension ? degree_of(polynomial) : BITS;
    for (int i = 0; i < degree; i++) {
        uint64_t initial = !dimension                                  ? 0
                           : dimension < GT_SIM_SOBOL_EXACT_DIMENSIONS ? UINT64_MAX
                                                                       : hash(dimension * BITS + i);
        v[i] = (initial >> (BITS - 1 - i) | 1) << (BITS - 1 - i);
    }
    for (int i = degree; i < BITS; i++) {
        v[i] = v[i - degree] >> degree;
        for (int back = 1; back <= degree; back++)
            v[i] ^= polynomial >> (degree - back) & 1 ? v[i - back] : 0;
    }
}

const unsigned long long *gt_sim_sobol_directions(unsigned dimension)
{
    static curandDirectionVectors64_t *vectors;
    static unsigned made;
    static uint32_t polynomial = 1;
    gt_sim_lock();
    if (!vectors)
        vectors = gt_sim_realloc(NULL, GT_SIM_SOBOL_DIMENSIONS * sizeof *vectors);
    for (; made <= dimension; made++) {
        while (made && !is_primitive(polynomial += 2))
            continue;
        make_directions(made, polynomial, vectors[made]);
    }
    gt_sim_unlock();
    return vectors[dimension];
}

static const char foreign_vectors[] = "cuRAND's direction vectors past the third dimension";

curandStatus_t curandGetDirectionVectors64(curandDirectionVectors64_t **vectors,
                                           curandDirectionVectorSet_t set)
{
    if (!vectors || (set != CURAND_DIRECTION_VECTORS_64_JOEKUO6 &&
                     set != CURAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6))
        return CURAND_STATUS_OUT_OF_RANGE;
    gt_sim_rand_admit(foreign_vectors);
    gt_sim_sobol_directions(GT_SIM_SOBOL_DIMENSIONS - 1);
    *vectors = (curandDirectionVectors64_t *)gt_sim_sobol_directions(0);
    return CURAND_STATUS_SUCCESS;
}

/* Makes a table at the first call, with this many words for each dimension. */
static void *table_of(void **table, size_t word_size, int words,
                      uint64_t (*word)(unsigned dimension, int index))
{
    gt_sim_lock();
    if (!*table) {
        *table = gt_sim_alloc((size_t)GT_SIM_SOBOL_DIMENSIONS * words * word_size);
        for (int i = 0; i < GT_SIM_SOBOL_DIMENSIONS * words; i++) {
            uint64_t value = word((unsigned)(i / words), i % words);
            if (word_size == sizeof value)
                ((uint64_t *)*table)[i] = value;
            else
                ((uint32_t *)*table)[i] = (uint32_t)(value >> 32);
        }
    }
    gt_sim_unlock();
    return *table;
}

static uint64_t direction_word(unsigned dimension, int index)
{
    return gt_sim_sobol_directions(dimension)[index];
}

static uint64_t scramble_word(unsigned dimension, int index)
{
    (void)index;
    return gt_sim_sobol_scramble(dimension);
}

curandStatus_t curandGetDirectionVectors32(curandDirectionVectors32_t **vectors,
                                           curandDirectionVectorSet_t set)
{
    static void *table;
    if (!vectors || (set != CURAND_DIRECTION_VECTORS_32_JOEKUO6 &&
                     set != CURAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6))
        return CURAND_STATUS_OUT_OF_RANGE;
    gt_sim_rand_admit(foreign_vectors);
    *vectors = table_of(&table, sizeof(uint32_t), 32, direction_word);
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandGetScrambleConstants32(unsigned **constants)
{
    static void *table;
    if (constants)
        *constants = table_of(&table, sizeof **constants, 1, scramble_word);
    return constants ? CURAND_STATUS_SUCCESS : CURAND_STATUS_OUT_OF_RANGE;
}

curandStatus_t curandGetScrambleConstants64(unsigned long long **constants)
{
    static void *table;
    if (constants)
        *constants = table_of(&table, sizeof **constants, 1, scramble_word);
    return constants ? CURAND_STATUS_SUCCESS : CURAND_STATUS_OUT_OF_RANGE;
}
