#include "lock.h"

#include <pthread.h>

static pthread_mutex_t table_lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local int table_lock_depth;

void gt_sim_lock(void)
{
    if (table_lock_depth++ == 0)
        pthread_mutex_lock(&table_lock);
}

void gt_sim_unlock(void)
{
    if (--table_lock_depth == 0)
        pthread_mutex_unlock(&table_lock);
}
