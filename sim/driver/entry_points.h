/* Finding entry points by name. */
#pragma once

#include "call.h"
#include "loadable/entry_point.h"

/* Generated. It ends with a row of zeros. */
extern const gt_cu_entry_point gt_cu_entry_points[];

/* cuGetProcAddress. `found` may be NULL. */
gt_cu_status gt_cu_look_up(const gt_cu_entry_point *table, const char *name, void **procedure,
                           int version, uint64_t flags, CUdriverProcAddressQueryResult *found);
/* cuGetErrorString. `name` is NULL for a code that the driver does not have. */
gt_cu_status gt_cu_describe(CUresult error, const char *name, const char **text);
