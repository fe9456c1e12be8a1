/* Guesses whether a thread uses an unwritten value that it loads, or only copies it. */
#pragma once

#include "announce.h"

/* For a load that the checkers have found to have unwritten bytes. */
void gt_sim_copies_see_unwritten(const gt_sim_hook_access *access);
/* Whether a store is that of such a value. */
bool gt_sim_copies_take(const gt_sim_hook_access *store);
/* The running thread is about to wait or end. */
void gt_sim_copies_settle(void);
