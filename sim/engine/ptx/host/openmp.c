/* clang compiles the OpenMP directives of a .cu file's host code to calls of LLVM's runtime, but a
 * program that g++ links has GNU's. gputest-nvcc renames __kmpc_NAME to gt_sim_omp_NAME, and these
 * do the work with libgomp, which the program's other files and its omp_* calls use too. */
#include "openmp.h"

#include "core/report.h"
#include "gputest/unsupported.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef unsigned long long iteration;

/* X(result, name, parameters) */
#define GOMP_CALLS(X)                                                                              \
    X(void, GOMP_parallel, (void (*)(void *), void *, unsigned, unsigned))                         \
    X(void, GOMP_parallel_start, (void (*)(void *), void *, unsigned))                             \
    X(void, GOMP_parallel_end, (void))                                                             \
    X(void, GOMP_barrier, (void))                                                                  \
    X(bool, GOMP_single_start, (void))                                                             \
    X(void, GOMP_critical_start, (void))                                                           \
    X(void, GOMP_critical_end, (void))                                                             \
    X(void, GOMP_critical_name_start, (void **))                                                   \
    X(void, GOMP_critical_name_end, (void **))                                                     \
    X(bool, GOMP_loop_ull_dynamic_start,                                                           \
      (bool, iteration, iteration, iteration, iteration, iteration *, iteration *))                \
    X(bool, GOMP_loop_ull_dynamic_next, (iteration *, iteration *))                                \
    X(void, GOMP_loop_end_nowait, (void))                                                          \
    X(int, omp_get_thread_num, (void))                                                             \
    X(int, omp_get_num_threads, (void))                                                            \
    X(int, omp_get_level, (void))

static struct library {
#define X(result, name, parameters) result(*name) parameters; /* NOLINT(*-macro-parentheses) */
    GOMP_CALLS(X)
#undef X
} loaded;

/* It is not linked, since few programs have directives. */
static void load(void)
{
    void *library = dlopen("libgomp.so.1", RTLD_NOW);
    if (!library)
        gt_sim_fatal("OpenMP's runtime cannot be loaded: %s", dlerror());
#define X(result, name, parameters) *(void **)&loaded.name = dlsym(library, #name);
    GOMP_CALLS(X)
#undef X
}

static const struct library *gomp(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return &loaded;
}

/* Parallel regions */

enum { MOST_CAPTURED = 64, MOST_NESTED = 16 };

#define EIGHT(F, n)                                                                                \
    F(n), F((n) + 1), F((n) + 2), F((n) + 3), F((n) + 4), F((n) + 5), F((n) + 6), F((n) + 7)
#define EACH_CAPTURED(F)                                                                           \
    EIGHT(F, 0), EIGHT(F, 8), EIGHT(F, 16), EIGHT(F, 24), EIGHT(F, 32), EIGHT(F, 40),              \
        EIGHT(F, 48), EIGHT(F, 56)
#define PARAMETER(n) void *
#define ARGUMENT(n) r->captured[n]

/* A body has fewer parameters than this, and the calling conventions let it ignore the rest. */
typedef struct {
    void (*body)(int32_t *, int32_t *, EACH_CAPTURED(PARAMETER));
    void *captured[MOST_CAPTURED];
} region;

static _Thread_local unsigned next_thread_count;

static void run_region(void *context)
{
    const region *r = context;
    int32_t thread = gomp()->omp_get_thread_num();
    r->body(&thread, &thread, EACH_CAPTURED(ARGUMENT));
}

void gt_sim_omp_fork_call(void *place, int32_t count, void (*body)(void), ...)
{
    (void)place;
    if (count > MOST_CAPTURED)
        gt_sim_unsupported("an OpenMP region that uses more than 64 outer variables", NULL, 0);
    region r = {.body = (void (*)(int32_t *, int32_t *, EACH_CAPTURED(PARAMETER)))body};
    va_list args;
    va_start(args, body);
    for (int32_t i = 0; i < count; i++)
        r.captured[i] = va_arg(args, void *);
    va_end(args);
    unsigned threads = next_thread_count;
    next_thread_count = 0;
    gomp()->GOMP_parallel(run_region, &r, threads, 0);
}

void gt_sim_omp_push_num_threads(void *place, int32_t thread, int32_t count)
{
    (void)place, (void)thread;
    next_thread_count = (unsigned)count;
}

void gt_sim_omp_serialized_parallel(void)
{
    next_thread_count = 0;
    gomp()->GOMP_parallel_start(NULL, NULL, 1);
}

void gt_sim_omp_end_serialized_parallel(void)
{
    gomp()->GOMP_parallel_end();
}

int32_t gt_sim_omp_global_thread_num(void)
{
    return gomp()->omp_get_thread_num();
}

/* Loops. clang numbers the iterations from 0 up to and including `*last`, in steps of 1. */

typedef struct {
    iteration first, end, stride;
    bool has_last;
} share;

static share static_share(int32_t schedule, iteration count, iteration chunk)
{
    enum { KIND_BITS = 0xffff, UNCHUNKED = 34 };
    iteration thread = (iteration)gomp()->omp_get_thread_num();
    iteration threads = (iteration)gomp()->omp_get_num_threads();
    if ((schedule & KIND_BITS) != UNCHUNKED)
        return (share){thread * chunk, (thread + 1) * chunk, threads * chunk,
                       (count - 1) / chunk % threads == thread};
    iteration each = count / threads, extra = count % threads;
    iteration first = thread * each + (thread < extra ? thread : extra);
    iteration end = first + each + (thread < extra);
    return (share){first, end, count, first < end && end == count};
}

/* Any schedule that is not static is run as a dynamic one. */
typedef struct {
    iteration count, chunk;
    bool has_begun;
} dynamic_loop;

static dynamic_loop *current_loop(void)
{
    static _Thread_local dynamic_loop loops[MOST_NESTED];
    return &loops[gomp()->omp_get_level() % MOST_NESTED];
}

static bool next_share(share *next)
{
    dynamic_loop *loop = current_loop();
    bool has_more = loop->has_begun
                        ? gomp()->GOMP_loop_ull_dynamic_next(&next->first, &next->end)
                        : gomp()->GOMP_loop_ull_dynamic_start(true, 0, loop->count, 1, loop->chunk,
                                                              &next->first, &next->end);
    loop->has_begun = true;
    next->has_last = next->end == loop->count;
    if (!has_more)
        gomp()->GOMP_loop_end_nowait();
    return has_more;
}

/* NOLINTBEGIN(*-macro-parentheses): T is a type */
#define DEFINE_LOOPS(suffix, T)                                                                    \
    void gt_sim_omp_for_static_init_##suffix(void *place, int32_t thread, int32_t schedule,        \
                                             int32_t *has_last, T *first, T *last, T *stride,      \
                                             T step, T chunk)                                      \
    {                                                                                              \
        (void)place, (void)thread, (void)step;                                                     \
        share own =                                                                                \
            static_share(schedule, (iteration)*last + 1, chunk > 0 ? (iteration)chunk : 1);        \
        *first = (T)own.first, *last = (T)(own.end - 1), *stride = (T)own.stride;                  \
        *has_last = own.has_last;                                                                  \
    }                                                                                              \
    void gt_sim_omp_dispatch_init_##suffix(void *place, int32_t thread, int32_t schedule, T first, \
                                           T last, T step, T chunk)                                \
    {                                                                                              \
        (void)place, (void)thread, (void)schedule, (void)first, (void)step;                        \
        *current_loop() =                                                                          \
            (dynamic_loop){(iteration)last + 1, .chunk = chunk > 0 ? (iteration)chunk : 1};        \
    }                                                                                              \
    int32_t gt_sim_omp_dispatch_next_##suffix(void *place, int32_t thread, int32_t *has_last,      \
                                              T *first, T *last, T *stride)                        \
    {                                                                                              \
        (void)place, (void)thread;                                                                 \
        share next = {0};                                                                          \
        if (!next_share(&next))                                                                    \
            return 0;                                                                              \
        *first = (T)next.first, *last = (T)(next.end - 1), *stride = 1;                            \
        *has_last = next.has_last;                                                                 \
        return 1;                                                                                  \
    }
/* NOLINTEND(*-macro-parentheses) */
GT_SIM_OMP_COUNTERS(DEFINE_LOOPS)

/* Synchronisation */

void gt_sim_omp_barrier(void)
{
    gomp()->GOMP_barrier();
}

void gt_sim_omp_flush(void)
{
    atomic_thread_fence(memory_order_seq_cst);
}

int32_t gt_sim_omp_single(void)
{
    return gomp()->GOMP_single_start();
}

int32_t gt_sim_omp_master(void)
{
    return gomp()->omp_get_thread_num() == 0;
}

void gt_sim_omp_critical(void *place, int32_t thread, void **lock)
{
    (void)place, (void)thread;
    if (lock)
        gomp()->GOMP_critical_name_start(lock);
    else
        gomp()->GOMP_critical_start();
}

void gt_sim_omp_end_critical(void *place, int32_t thread, void **lock)
{
    (void)place, (void)thread;
    if (lock)
        gomp()->GOMP_critical_name_end(lock);
    else
        gomp()->GOMP_critical_end();
}

static void *reduction_lock;

/* 1 has the thread combine its own values with the shared ones. */
int32_t gt_sim_omp_reduce(void)
{
    gomp()->GOMP_critical_name_start(&reduction_lock);
    return 1;
}

void gt_sim_omp_end_reduce(void)
{
    gomp()->GOMP_critical_name_end(&reduction_lock);
}

void gt_sim_omp_nothing(void) {}
