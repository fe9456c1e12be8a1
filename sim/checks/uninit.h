/* uninit-read: a kernel computes with global or shared memory that nothing has written. */
#pragma once

#include "checker.h"

/* For an access in a kernel, of which some bytes are not known to be written. */
void gt_sim_uninit_see_read(const gt_sim_access *access);
/* For each write while gt_sim_has_business, after its bytes are marked. */
void gt_sim_uninit_see_write(const gt_sim_access *access);
/* The site read too early, rather than what nobody writes: that is the race's finding. */
void gt_sim_uninit_excuse(gt_sim_site *site);

/* Bytes that a copy or a fill has written; `from` is NULL for a fill. Either may be any memory. */
void gt_sim_uninit_see_copy(void *to, const void *from, size_t size);
void gt_sim_uninit_mark(gt_sim_region *region, size_t offset, size_t size, bool is_written);
/* Whether no byte of the access has been written. */
bool gt_sim_is_unwritten(const gt_sim_access *access);
