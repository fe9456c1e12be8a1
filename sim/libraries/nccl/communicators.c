#include "communicators.h"

#include "common/call.h"
#include "core/system.h"
#include "runtime/handles.h"
#include "runtime/streams.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { IDLE_SECONDS = 10 };

typedef struct envelope {
    void *letter;
    struct envelope *next;
} envelope;

typedef struct {
    envelope *first, *last;
} mailbox;

/* It is never freed, since a copy of its id may be used at any time. */
typedef struct gt_sim_clique {
    int ranks;
    unsigned joined, devices; /* a bit for each rank, and for each of their devices */
    mailbox (*mailboxes)[2];  /* for each pair of ranks, and each channel */
} gt_sim_clique;

/* What a ncclUniqueId holds. */
typedef struct {
    long process;
    gt_sim_clique *clique;
} address;

static gt_sim_handle_kind clique_kind = {.size = sizeof(gt_sim_clique)};
static gt_sim_handle_kind comm_kind = {.size = sizeof(struct ncclComm)};
static pthread_mutex_t mail_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t has_mail = PTHREAD_COND_INITIALIZER;

static _Noreturn void lack_other_processes(const char *function)
{
    gt_sim_library_lacks(function, "NCCL's ranks in other processes");
}

bool gt_sim_nccl_is_open(const char *function, ncclComm_t comm)
{
    return gt_sim_library_has_open(function, "communicator", &comm_kind, comm);
}

ncclResult_t ncclGetUniqueId(ncclUniqueId *id)
{
    if (!id)
        return ncclInvalidArgument;
    address made = {getpid(), gt_sim_handle_open(&clique_kind)};
    *id = (ncclUniqueId){{0}};
    memcpy(id->internal, &made, sizeof made);
    return ncclSuccess;
}

static bool join(gt_sim_clique *clique, int ranks, int rank, int device)
{
    if (!clique->ranks) {
        clique->ranks = ranks;
        clique->mailboxes = gt_sim_alloc((size_t)ranks * ranks * sizeof *clique->mailboxes);
    }
    if (clique->ranks != ranks || clique->joined >> rank & 1)
        return gt_sim_library_reject("ncclCommInitRank",
                                     "the ranks of this id disagree on their numbers");
    if (clique->devices >> device & 1)
        return gt_sim_library_reject("ncclCommInitRank", "two ranks have GPU %d", device);
    clique->joined |= 1U << rank;
    clique->devices |= 1U << device;
    return true;
}

/* It does not wait for the other ranks. The first exchange does. */
ncclResult_t ncclCommInitRank(ncclComm_t *comm, int ranks, ncclUniqueId id, int rank)
{
    address found;
    memcpy(&found, id.internal, sizeof found);
    if (!gt_sim_is_given(__func__, "comm", comm) ||
        !gt_sim_is_within(__func__, "the rank", rank, 0, ranks - 1LL))
        return ncclInvalidArgument;
    if (gt_sim_start())
        return ncclUnhandledCudaError;
    if ((found.process && found.process != getpid()) || ranks > GT_SIM_MAX_DEVICES)
        lack_other_processes(__func__);
    if (!gt_sim_library_has_open(__func__, "id", &clique_kind, found.clique))
        return ncclInvalidArgument;
    pthread_mutex_lock(&mail_lock);
    bool has_joined = join(found.clique, ranks, rank, gt_sim_current_device());
    pthread_mutex_unlock(&mail_lock);
    if (!has_joined)
        return ncclInvalidUsage;
    *comm = gt_sim_handle_open(&comm_kind);
    **comm = (struct ncclComm){found.clique, rank, ranks, gt_sim_current_device()};
    return ncclSuccess;
}

ncclResult_t ncclCommInitAll(ncclComm_t *comms, int ranks, const int *devices)
{
    ncclUniqueId id;
    ncclResult_t result = comms && ranks >= 0 ? ncclGetUniqueId(&id) : ncclInvalidArgument;
    int current = gt_sim_current_device();
    for (int rank = 0; rank < ranks && !result; rank++)
        result = cudaSetDevice(devices ? devices[rank] : rank)
                     ? ncclInvalidArgument
                     : ncclCommInitRank(&comms[rank], ranks, id, rank);
    gt_sim_set_current_device(current);
    return result;
}

ncclResult_t ncclCommFinalize(ncclComm_t comm)
{
    if (!gt_sim_nccl_is_open(__func__, comm))
        return ncclInvalidArgument;
    gt_sim_devices_await(1U << comm->device);
    return ncclSuccess;
}

ncclResult_t ncclCommDestroy(ncclComm_t comm)
{
    ncclResult_t result = comm ? ncclCommFinalize(comm) : ncclSuccess;
    if (comm && !result)
        gt_sim_handle_close(&comm_kind, comm);
    return result;
}

#define DEFINE_QUERY(Name, member)                                                                 \
    ncclResult_t ncclComm##Name(ncclComm_t comm, int *value)                                       \
    {                                                                                              \
        if (!gt_sim_nccl_is_open(__func__, comm) || !value)                                        \
            return ncclInvalidArgument;                                                            \
        *value = comm->member;                                                                     \
        return ncclSuccess;                                                                        \
    }

DEFINE_QUERY(Count, ranks)
DEFINE_QUERY(CuDevice, device)
DEFINE_QUERY(UserRank, rank)

const char *ncclGetErrorString(ncclResult_t result)
{
    static const char *const texts[] = {
        "no error",         "unhandled cuda error", "unhandled system error", "internal error",
        "invalid argument", "invalid usage",        "remote error",           "in progress"};
    return (size_t)result < sizeof texts / sizeof *texts ? texts[result] : "unknown result code";
}

static mailbox *mailbox_of(ncclComm_t comm, int from, int to, gt_sim_nccl_channel channel)
{
    return &comm->clique->mailboxes[from * comm->ranks + to][channel];
}

void gt_sim_nccl_post(ncclComm_t from, int to, gt_sim_nccl_channel channel, void *letter)
{
    envelope *added = gt_sim_duplicate(&(envelope){.letter = letter}, sizeof *added);
    pthread_mutex_lock(&mail_lock);
    mailbox *box = mailbox_of(from, from->rank, to, channel);
    *(box->first ? &box->last->next : &box->first) = added;
    box->last = added;
    pthread_cond_broadcast(&has_mail);
    pthread_mutex_unlock(&mail_lock);
}

void *gt_sim_nccl_collect(const char *function, ncclComm_t to, int from,
                          gt_sim_nccl_channel channel)
{
    pthread_mutex_lock(&mail_lock);
    mailbox *box = mailbox_of(to, from, to->rank, channel);
    for (double active = gt_sim_seconds();
         !box->first && gt_sim_seconds() < active + IDLE_SECONDS;) {
        pthread_cond_timedwait(&has_mail, &mail_lock, &(struct timespec){.tv_sec = time(NULL) + 1});
        if (!box->first && gt_sim_other_threads_are_running())
            active = gt_sim_seconds();
    }
    envelope *first = box->first;
    bool has_joined = to->clique->joined >> from & 1;
    if (first)
        box->first = first->next;
    pthread_mutex_unlock(&mail_lock);
    if (!first && !has_joined)
        lack_other_processes(function);
    if (!first)
        gt_sim_library_reject(
            function,
            "rank %d never makes the matching call; one thread must put the calls of several "
            "ranks between ncclGroupStart and ncclGroupEnd",
            from);
    void *letter = first ? first->letter : NULL;
    free(first);
    return letter;
}
