/* For systems without POSIX timers. The thread lives only while the alarm is set, so that no fork
 * happens beside it. */
#include "check/shim.h"

#include <errno.h>
#include <pthread.h>
#include <sys/time.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t turned_off = PTHREAD_COND_INITIALIZER;
static void (*on_ring)(void); /* NULL once it is turned off */
static struct timespec due;

static void *watch(void *unused)
{
    pthread_mutex_lock(&lock);
    while (on_ring) {
        if (pthread_cond_timedwait(&turned_off, &lock, &due) == ETIMEDOUT && on_ring) {
            on_ring();
            due.tv_sec++;
        }
    }
    pthread_mutex_unlock(&lock);
    return unused;
}

void gt_check_set_alarm(double seconds, void (*ring)(void))
{
    enum { NS_PER_SECOND = 1000000000, LONGEST = 1000000 };
    static pthread_t watcher;
    static bool is_set;
    if (is_set) {
        pthread_mutex_lock(&lock);
        on_ring = NULL;
        pthread_cond_signal(&turned_off);
        pthread_mutex_unlock(&lock);
        pthread_join(watcher, NULL);
    }
    is_set = seconds > 0 && seconds < LONGEST;
    if (!is_set)
        return;
    struct timeval now; /* here Check may supply a clock_gettime that has no real time */
    gettimeofday(&now, NULL);
    long long nanoseconds = now.tv_usec * 1000LL + (long long)(seconds * NS_PER_SECOND);
    due.tv_sec = now.tv_sec + (time_t)(nanoseconds / NS_PER_SECOND);
    due.tv_nsec = (long)(nanoseconds % NS_PER_SECOND);
    on_ring = ring;
    is_set = pthread_create(&watcher, NULL, watch, NULL) == 0;
}
