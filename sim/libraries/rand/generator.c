#include "generator.h"

#include "common/call.h"
#include "runtime/handles.h"
#include "runtime/streams.h"
#include "sequence.h"
#include "sobol.h"

enum { COST_OF_A_VALUE = 32, LARGEST_POISSON_DISTRIBUTION = 400000 };

struct curandGenerator_st {
    bool is_on_host;
    cudaStream_t stream;
    gt_sim_rand_settings settings;
    bool has_started; /* with those settings */
    /* Only calls that run use this, so it lags behind the rest while they are queued. */
    gt_sim_rand_sequence sequence;
};

static gt_sim_handle_kind generator_kind = {.size = sizeof(struct curandGenerator_st)};

#define ENTER(generator)                                                                           \
    do {                                                                                           \
        if (!gt_sim_handle_is_open(&generator_kind, generator))                                    \
            return CURAND_STATUS_NOT_INITIALIZED;                                                  \
    } while (0)

static bool is_type(curandRngType_t type)
{
    return type == CURAND_RNG_PSEUDO_XORWOW || type == CURAND_RNG_PSEUDO_MRG32K3A ||
           gt_sim_rand_is_twister(type) || type == CURAND_RNG_PSEUDO_PHILOX4_32_10 ||
           (type >= CURAND_RNG_QUASI_SOBOL32 && type <= CURAND_RNG_QUASI_SCRAMBLED_SOBOL64);
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t *generator, curandRngType_t type)
{
    if (type == CURAND_RNG_PSEUDO_DEFAULT || type == CURAND_RNG_QUASI_DEFAULT)
        type++;
    if (!generator)
        return CURAND_STATUS_NOT_INITIALIZED;
    if (!is_type(type))
        return CURAND_STATUS_TYPE_ERROR;
    *generator = gt_sim_handle_open(&generator_kind);
    (*generator)->is_on_host = true;
    (*generator)->settings = (gt_sim_rand_settings){type, .dimensions = 1};
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandCreateGenerator(curandGenerator_t *generator, curandRngType_t type)
{
    if (gt_sim_start())
        return CURAND_STATUS_INITIALIZATION_FAILED;
    curandStatus_t status = curandCreateGeneratorHost(generator, type);
    if (!status)
        (*generator)->is_on_host = false;
    return status;
}

curandStatus_t curandDestroyGenerator(curandGenerator_t generator)
{
    ENTER(generator);
    if (!generator->is_on_host) /* it frees device memory */
        gt_sim_devices_await(1U << gt_sim_handle_device(generator));
    gt_sim_rand_sequence_close(&generator->sequence);
    gt_sim_handle_close(&generator_kind, generator);
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream)
{
    ENTER(generator);
    generator->stream = stream;
    return CURAND_STATUS_SUCCESS;
}

static curandStatus_t restart(curandGenerator_t generator)
{
    generator->has_started = false;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator,
                                                  unsigned long long seed)
{
    ENTER(generator);
    if (gt_sim_rand_is_quasi(generator->settings.type))
        return CURAND_STATUS_TYPE_ERROR;
    generator->settings.seed = seed;
    return restart(generator);
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset)
{
    ENTER(generator);
    if (gt_sim_rand_is_twister(generator->settings.type))
        return CURAND_STATUS_TYPE_ERROR;
    generator->settings.offset = offset;
    return restart(generator);
}

static bool allows(const struct curandGenerator_st *generator, curandOrdering_t ordering)
{
    curandRngType_t type = generator->settings.type;
    if (gt_sim_rand_is_quasi(type))
        return ordering == CURAND_ORDERING_QUASI_DEFAULT;
    if (ordering == CURAND_ORDERING_PSEUDO_SEEDED)
        return type == CURAND_RNG_PSEUDO_XORWOW;
    if (ordering == CURAND_ORDERING_PSEUDO_DYNAMIC)
        return !generator->is_on_host && type != CURAND_RNG_PSEUDO_MT19937;
    return ordering >= CURAND_ORDERING_PSEUDO_BEST && ordering <= CURAND_ORDERING_PSEUDO_LEGACY;
}

curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t ordering)
{
    ENTER(generator);
    if (!allows(generator, ordering))
        return CURAND_STATUS_OUT_OF_RANGE;
    generator->settings.ordering = ordering;
    return restart(generator);
}

curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t generator,
                                                       unsigned dimensions)
{
    ENTER(generator);
    if (!gt_sim_rand_is_quasi(generator->settings.type))
        return CURAND_STATUS_TYPE_ERROR;
    if (!gt_sim_is_within(__func__, "the number of dimensions", dimensions, 1,
                          GT_SIM_SOBOL_DIMENSIONS))
        return CURAND_STATUS_OUT_OF_RANGE;
    generator->settings.dimensions = dimensions;
    return restart(generator);
}

curandStatus_t curandGenerateSeeds(curandGenerator_t generator)
{
    ENTER(generator);
    return restart(generator);
}

typedef struct {
    gt_sim_rand_arguments c;
    gt_sim_rand_settings settings;
    bool starts;
} generate_job;

static void fill(const generate_job *job)
{
    gt_sim_rand_sequence *sequence = &job->c.generator->sequence;
    if (job->starts || !sequence->settings.type)
        gt_sim_rand_sequence_start(sequence, job->settings);
    gt_sim_rand_sequence_fill(sequence, &job->c);
}

static void run(const void *data)
{
    const generate_job *job = data;
    size_t size;
    if (!gt_sim_handle_is_open(&generator_kind, job->c.generator))
        gt_sim_library_fault("runs after its generator was destroyed");
    if (__builtin_mul_overflow(job->c.count, job->c.is_wide ? 8 : 4, &size))
        size = PTRDIFF_MAX;
    gt_sim_library_writes("output", job->c.output, size);
    fill(job);
}

static curandStatus_t check(const gt_sim_rand_settings *s, const gt_sim_rand_arguments *c)
{
    size_t multiple = gt_sim_rand_gives_pairs(s->type, c) ? 2 : s->dimensions;
    if (c->distribution == GT_SIM_BITS && c->is_wide != (s->type >= CURAND_RNG_QUASI_SOBOL64))
        return CURAND_STATUS_TYPE_ERROR;
    if (c->distribution == GT_SIM_POISSON && !(c->mean > 0))
        return CURAND_STATUS_OUT_OF_RANGE;
    if (c->count % multiple == 0)
        return CURAND_STATUS_SUCCESS;
    gt_sim_library_reject(c->function, "the count, %zu, is not a multiple of %zu", c->count,
                          multiple);
    return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
}

static void admit_differences(const gt_sim_rand_settings *s, const gt_sim_rand_arguments *c)
{
    if (gt_sim_rand_is_twister(s->type))
        gt_sim_rand_admit("cuRAND's Mersenne twisters");
    else if (s->type == CURAND_RNG_QUASI_SCRAMBLED_SOBOL32 ||
             s->type == CURAND_RNG_QUASI_SCRAMBLED_SOBOL64 ||
             s->dimensions > GT_SIM_SOBOL_EXACT_DIMENSIONS)
        gt_sim_rand_admit("Sobol sequences that are scrambled or have over three dimensions");
    else if (s->ordering == CURAND_ORDERING_PSEUDO_SEEDED)
        gt_sim_rand_admit("cuRAND's sequences in the seeded ordering");
    else if (c->distribution == GT_SIM_POISSON)
        gt_sim_rand_admit("the results of curandGeneratePoisson");
}

curandStatus_t gt_sim_rand_generate(const gt_sim_rand_arguments *c)
{
    curandGenerator_t generator = c->generator;
    ENTER(generator);
    curandStatus_t status = check(&generator->settings, c);
    if (status || !c->count)
        return status;
    admit_differences(&generator->settings, c);
    generate_job job = {*c, generator->settings, !generator->has_started};
    generator->has_started = true;
    if (!generator->is_on_host) {
        gt_sim_library_call call = {c->function, run, &job, sizeof job,
                                    COST_OF_A_VALUE * (double)c->count};
        return gt_sim_library_submit(generator->stream, call) ? CURAND_STATUS_LAUNCH_FAILURE
                                                              : CURAND_STATUS_SUCCESS;
    }
    if (!GT_SIM_GIVEN(c, output))
        return CURAND_STATUS_OUT_OF_RANGE;
    gt_sim_expect_on_host(c->function, "output", c->output);
    fill(&job);
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandCreatePoissonDistribution(double lambda,
                                               curandDiscreteDistribution_t *distribution)
{
    if (!distribution)
        return CURAND_STATUS_NOT_INITIALIZED;
    if (!(lambda > 0 && lambda <= LARGEST_POISSON_DISTRIBUTION))
        return CURAND_STATUS_OUT_OF_RANGE;
    bool failed = cudaMalloc((void **)distribution, sizeof **distribution) ||
                  cudaMemcpy(*distribution, &(struct curandDiscreteDistribution_st){lambda},
                             sizeof **distribution, cudaMemcpyHostToDevice);
    return failed ? CURAND_STATUS_ALLOCATION_FAILED : CURAND_STATUS_SUCCESS;
}

curandStatus_t curandDestroyDistribution(curandDiscreteDistribution_t distribution)
{
    return !distribution || cudaFree(distribution) ? CURAND_STATUS_NOT_INITIALIZED
                                                   : CURAND_STATUS_SUCCESS;
}
