/* NCCL's communicators, and the mailboxes through which their ranks reach one another. */
#pragma once

#include "core/settings.h"
#include "nccl.h"

struct ncclComm {
    struct gt_sim_clique *clique; /* which all of its ranks share */
    int rank, ranks, device;
};

/* Rejects a communicator that is not open. */
bool gt_sim_nccl_is_open(const char *function, ncclComm_t comm);

/* Between two ranks, the letters of one channel arrive in order. */
typedef enum { GT_SIM_COLLECTIVE_CHANNEL, GT_SIM_DIRECT_CHANNEL } gt_sim_nccl_channel;

void gt_sim_nccl_post(ncclComm_t from, int to, gt_sim_nccl_channel channel, void *letter);
/* Blocks until there is one. Returns NULL, after rejecting the call, once no other thread has run
 * for so long that none will come. */
void *gt_sim_nccl_collect(const char *function, ncclComm_t to, int from,
                          gt_sim_nccl_channel channel);
