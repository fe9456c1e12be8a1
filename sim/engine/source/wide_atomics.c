#include "gputest/abi.h"

#include <pthread.h>
#include <string.h>

void gt_sim_swap_wide(void *address, const void *expected, void *value)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    unsigned char old[16];
    /* A bad address must fault before the lock is held. */
    (void)*(volatile char *)address;
    pthread_mutex_lock(&lock);
    memcpy(old, address, sizeof old);
    if (!expected || memcmp(old, expected, sizeof old) == 0)
        memcpy(address, value, sizeof old);
    pthread_mutex_unlock(&lock);
    memcpy(value, old, sizeof old);
}
