/* NCCL's collectives, sends and receives.
 *
 * Each has two pieces of work in its rank's stream. The first copies the rank's input to a parcel,
 * and the second, after waiting for the other ranks' first, makes its output from their parcels.
 * Between the two, the host thread waits until the other ranks have made their calls. */
#pragma once

#include "nccl.h"

typedef enum {
    GT_NCCL_ALL_REDUCE,
    GT_NCCL_REDUCE,
    GT_NCCL_REDUCE_SCATTER,
    GT_NCCL_BROADCAST,
    GT_NCCL_ALL_GATHER,
    GT_NCCL_ALL_TO_ALL,
    GT_NCCL_GATHER,
    GT_NCCL_SCATTER,
    GT_NCCL_SEND,
    GT_NCCL_RECEIVE,
} gt_sim_nccl_pattern;

typedef struct {
    const char *function;
    gt_sim_nccl_pattern pattern;
    void *send, *receive;
    size_t count;
    ncclDataType_t type;
    ncclRedOp_t op;
    int root; /* or the peer */
    ncclComm_t comm;
    cudaStream_t stream;
} gt_sim_nccl_call;

ncclResult_t gt_sim_nccl_enqueue(const gt_sim_nccl_call *c);
