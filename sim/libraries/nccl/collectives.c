#include "collectives.h"

#include "common/call.h"
#include "communicators.h"
#include "reduction.h"
#include "runtime/streams.h"

#include <stdatomic.h>
#include <stdlib.h>

/* A piece is `count` elements. */
static const struct {
    bool reduces;
    bool only_root_sends, only_root_receives;
    bool sends_piece_to_each; /* its input has a piece for each rank */
    bool keeps_piece_of_each; /* and its output */
} patterns[] = {
    [GT_NCCL_ALL_REDUCE] = {.reduces = true},
    [GT_NCCL_REDUCE] = {.reduces = true, .only_root_receives = true},
    [GT_NCCL_REDUCE_SCATTER] = {.reduces = true, .sends_piece_to_each = true},
    [GT_NCCL_BROADCAST] = {.only_root_sends = true},
    [GT_NCCL_ALL_GATHER] = {.keeps_piece_of_each = true},
    [GT_NCCL_ALL_TO_ALL] = {.sends_piece_to_each = true, .keeps_piece_of_each = true},
    [GT_NCCL_GATHER] = {.only_root_receives = true, .keeps_piece_of_each = true},
    [GT_NCCL_SCATTER] = {.only_root_sends = true, .sends_piece_to_each = true},
    [GT_NCCL_SEND] = {0},
    [GT_NCCL_RECEIVE] = {0},
};

typedef struct {
    gt_sim_nccl_call call;
    cudaEvent_t packed;
    bool is_captured;               /* a graph may use it again, so it is never freed */
    atomic_int unawaited, unopened; /* by its receivers' threads, and by their work */
    size_t size;
    _Alignas(max_align_t) char bytes[];
} parcel;

typedef struct {
    gt_sim_nccl_call call;
    int rank, first, end; /* its own, and the range of those that it hears from */
    parcel *parcels[GT_SIM_MAX_DEVICES];
} receipt;

static _Thread_local struct {
    int depth;
    gt_sim_nccl_call *calls;
    size_t count;
} group;

static bool is_direct(const gt_sim_nccl_call *c)
{
    return c->pattern >= GT_NCCL_SEND;
}

static gt_sim_nccl_channel channel_of(const gt_sim_nccl_call *c)
{
    return is_direct(c) ? GT_SIM_DIRECT_CHANNEL : GT_SIM_COLLECTIVE_CHANNEL;
}

static size_t piece_of(const gt_sim_nccl_call *c)
{
    return c->count * gt_sim_nccl_size(c->type);
}

static void pack(const void *data)
{
    parcel *p = *(parcel *const *)data;
    if (patterns[p->call.pattern].reduces)
        gt_sim_library_reads("sendbuff", p->call.send, p->size);
    gt_sim_library_copy(NULL, p->bytes, "sendbuff", p->call.send, p->size);
}

static void drop(parcel *p)
{
    if (!--p->unopened && !p->is_captured)
        free(p);
}

static void unpack(const void *data)
{
    const receipt *r = data;
    const gt_sim_nccl_call *c = &r->call;
    size_t piece = piece_of(c),
           skip = patterns[c->pattern].sends_piece_to_each ? (size_t)r->rank * piece : 0;
    bool receives = !patterns[c->pattern].only_root_receives || r->rank == c->root;
    const char *inputs[GT_SIM_MAX_DEVICES] = {0};
    for (int from = r->first; from < r->end && receives; from++) {
        if (!r->parcels[from]->size)
            continue;
        inputs[from] = r->parcels[from]->bytes + skip;
        if (!patterns[c->pattern].reduces)
            gt_sim_library_copy("recvbuff",
                                (char *)c->receive + (patterns[c->pattern].keeps_piece_of_each
                                                          ? (size_t)from * piece
                                                          : 0),
                                NULL, inputs[from], piece);
    }
    if (receives && patterns[c->pattern].reduces) {
        gt_sim_library_writes("recvbuff", c->receive, piece);
        gt_sim_nccl_reduce(c->type, c->op, inputs, r->end, c->count, c->receive);
    }
    for (int from = r->first; from < r->end; from++)
        drop(r->parcels[from]);
}

static ncclResult_t dispatch(const gt_sim_nccl_call *c)
{
    ncclComm_t comm = c->comm;
    int first = is_direct(c) ? c->root : 0, end = is_direct(c) ? first + 1 : comm->ranks;
    size_t pieces = patterns[c->pattern].only_root_sends && comm->rank != c->root ? 0
                    : patterns[c->pattern].sends_piece_to_each ? (size_t)comm->ranks
                                                               : 1;
    if (c->pattern == GT_NCCL_RECEIVE)
        return ncclSuccess;
    parcel *p = gt_sim_realloc(NULL, sizeof *p + pieces * piece_of(c));
    *p = (parcel){*c, .is_captured = gt_sim_stream_is_capturing(c->stream),
                  .unawaited = end - first, .unopened = end - first, .size = pieces * piece_of(c)};
    if (cudaEventCreateWithFlags(&p->packed, cudaEventDisableTiming) ||
        gt_sim_library_submit(c->stream, (gt_sim_library_call){c->function, pack, &p,
                                                               sizeof(void *), (double)p->size}) ||
        cudaEventRecord(p->packed, c->stream))
        return ncclUnhandledCudaError;
    for (int to = first; to < end; to++)
        gt_sim_nccl_post(comm, to, channel_of(c), p);
    return ncclSuccess;
}

static bool matches(const gt_sim_nccl_call *c, const gt_sim_nccl_call *other, int from)
{
    bool is_alike = is_direct(c) ? piece_of(c) == piece_of(other)
                                 : c->pattern == other->pattern && c->count == other->count &&
                                       c->type == other->type && c->op == other->op &&
                                       c->root == other->root;
    return is_alike ||
           gt_sim_library_reject(c->function,
                                 "rank %d calls %s with a count of %zu, which does not match it",
                                 from, other->function, other->count);
}

static ncclResult_t await_parcel(const gt_sim_nccl_call *c, parcel *p, int from)
{
    if (!matches(c, &p->call, from))
        return ncclInvalidUsage;
    cudaError_t error = cudaStreamWaitEvent(c->stream, p->packed, 0);
    if (error == cudaErrorStreamCaptureMerge || error == cudaErrorStreamCaptureIsolation)
        gt_sim_library_lacks(c->function, "NCCL's ranks in separate graphs");
    if (!--p->unawaited)
        cudaEventDestroy(p->packed);
    return error ? ncclUnhandledCudaError : ncclSuccess;
}

static ncclResult_t complete(const gt_sim_nccl_call *c)
{
    receipt r = {*c, c->comm->rank, is_direct(c) ? c->root : 0,
                 .end = is_direct(c) ? c->root + 1 : c->comm->ranks};
    if (c->pattern == GT_NCCL_SEND)
        return ncclSuccess;
    for (int from = r.first; from < r.end; from++) {
        r.parcels[from] = gt_sim_nccl_collect(c->function, c->comm, from, channel_of(c));
        ncclResult_t result =
            r.parcels[from] ? await_parcel(c, r.parcels[from], from) : ncclInvalidUsage;
        if (result)
            return result;
    }
    gt_sim_library_call call = {c->function, unpack, &r, sizeof r,
                                (double)piece_of(c) * (r.end - r.first)};
    return gt_sim_library_submit(c->stream, call) ? ncclUnhandledCudaError : ncclSuccess;
}

/* Takes a step for each call of the group, on its communicator's device. */
static ncclResult_t for_each_call(ncclResult_t (*step)(const gt_sim_nccl_call *))
{
    ncclResult_t result = ncclSuccess;
    int current = gt_sim_current_device();
    for (const gt_sim_nccl_call *c = group.calls; c < group.calls + group.count && !result; c++) {
        gt_sim_set_current_device(c->comm->device);
        result = step(c);
    }
    gt_sim_set_current_device(current);
    return result;
}

static ncclResult_t check_stream(const gt_sim_nccl_call *c)
{
    if (!gt_sim_stream_check(c->stream) && gt_sim_stream_device(c->stream) == c->comm->device)
        return ncclSuccess;
    gt_sim_library_reject(c->function, "its stream is not one of its communicator's GPU");
    return ncclUnhandledCudaError;
}

ncclResult_t ncclGroupStart(void)
{
    group.depth++;
    return ncclSuccess;
}

ncclResult_t ncclGroupEnd(void)
{
    if (!group.depth) {
        gt_sim_library_reject(__func__, "no group has been started");
        return ncclInvalidUsage;
    }
    if (--group.depth || !group.count)
        return ncclSuccess;
    ncclResult_t result = for_each_call(check_stream);
    result = result ? result : for_each_call(dispatch);
    result = result ? result : for_each_call(complete);
    free(group.calls);
    group.calls = NULL;
    group.count = 0;
    return result;
}

ncclResult_t gt_sim_nccl_enqueue(const gt_sim_nccl_call *c)
{
    int64_t most = (int64_t)gt_sim_settings_get()->memory;
    if (!gt_sim_nccl_is_open(c->function, c->comm) ||
        !GT_SIM_WITHIN(c, type, 0, ncclNumTypes - 1) || !GT_SIM_WITHIN(c, op, 0, ncclNumOps - 1) ||
        !GT_SIM_WITHIN(c, count, 0, most / (int64_t)gt_sim_nccl_size(c->type)) ||
        !gt_sim_is_within(c->function, is_direct(c) ? "peer" : "root", c->root, 0,
                          c->comm->ranks - 1))
        return ncclInvalidArgument;
    ncclGroupStart();
    if (!(group.count & (group.count - 1)))
        group.calls = gt_sim_realloc(group.calls, (2 * group.count + 1) * sizeof *c);
    group.calls[group.count++] = *c;
    return ncclGroupEnd();
}
