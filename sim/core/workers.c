#include "workers.h"

#include "report.h"
#include "system.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct state {
    const gt_sim_worker_kind *kind;
    void *bytes;
    struct state *next;
} state;

typedef struct {
    void *signal_stack;
    state *states;
} worker;

/* Not a thread-local variable, since on Windows those are gone before close_worker runs. */
static pthread_key_t worker_key;

static void close_worker(void *opened)
{
    worker *self = opened;
    for (state *each = self->states, *next; each; each = next) {
        next = each->next;
        each->kind->close(each->bytes);
        free(each->bytes);
        free(each);
    }
    gt_sim_signal_stack_close(self->signal_stack);
    free(self);
}

static void make_key(void)
{
    pthread_key_create(&worker_key, close_worker);
}

static worker *this_worker(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_key);
    worker *self = pthread_getspecific(worker_key);
    if (!self) {
        self = gt_sim_alloc(sizeof *self);
        self->signal_stack = gt_sim_signal_stack_open();
        pthread_setspecific(worker_key, self);
    }
    return self;
}

void *gt_sim_worker_state(const gt_sim_worker_kind *kind)
{
    worker *self = this_worker();
    for (const state *each = self->states; each; each = each->next) {
        if (each->kind == kind)
            return each->bytes;
    }
    state added = {kind, gt_sim_alloc(kind->size), self->states};
    self->states = gt_sim_duplicate(&added, sizeof added);
    if (kind->open)
        kind->open(added.bytes);
    return added.bytes;
}
