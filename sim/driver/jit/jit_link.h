/* nvJitLink, which does what the driver's linker does. */
#pragma once

#include "driver/call.h"

#include <nvJitLink.h>

/* `to` or `size` may be NULL. */
gt_cu_status gt_jit_link_image(nvJitLinkHandle handle, void *to, size_t *size);
gt_cu_status gt_jit_link_log(nvJitLinkHandle handle, char *to, size_t *size);
gt_cu_status gt_cu_check_jit_link(const char *name, nvJitLinkHandle handle);
