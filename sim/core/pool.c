#include "pool.h"

#include "system.h"

#include <pthread.h>

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t offered, finished;
    void (*work)(void *);
    void *data;
    int threads, places, working;
} thread_pool;

#define EMPTY_POOL                                                                                 \
    {                                                                                              \
        .lock = PTHREAD_MUTEX_INITIALIZER, .offered = PTHREAD_COND_INITIALIZER,                    \
        .finished = PTHREAD_COND_INITIALIZER                                                       \
    }

static thread_pool pool = EMPTY_POOL;

static void *help(void *unused)
{
    pthread_mutex_lock(&pool.lock);
    for (;;) {
        while (!pool.places)
            pthread_cond_wait(&pool.offered, &pool.lock);
        void (*work)(void *) = pool.work;
        void *data = pool.data;
        pool.places--;
        pool.working++;
        pthread_mutex_unlock(&pool.lock);
        work(data);
        pthread_mutex_lock(&pool.lock);
        pool.places = 0;
        if (--pool.working == 0)
            pthread_cond_signal(&pool.finished);
    }
    return unused;
}

static void forget_threads(void)
{
    pool = (thread_pool)EMPTY_POOL;
}

static void watch_for_forks(void)
{
    gt_sim_on_fork(NULL, NULL, forget_threads);
}

/* If one cannot start, the others do its work. */
static void start_threads(int wanted)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_for_forks);
    while (pool.threads < wanted && gt_sim_helper_start(help))
        pool.threads++;
}

void gt_sim_pool_run(void (*work)(void *), void *data, int helpers)
{
    if (!helpers) {
        work(data);
        return;
    }
    pthread_mutex_lock(&pool.lock);
    if (pool.threads < helpers)
        start_threads(helpers);
    pool.work = work;
    pool.data = data;
    pool.places = helpers;
    pthread_mutex_unlock(&pool.lock);
    pthread_cond_broadcast(&pool.offered);

    work(data);

    /* Helpers that have not woken yet are not waited for. */
    pthread_mutex_lock(&pool.lock);
    pool.places = 0;
    while (pool.working)
        pthread_cond_wait(&pool.finished, &pool.lock);
    pthread_mutex_unlock(&pool.lock);
}
