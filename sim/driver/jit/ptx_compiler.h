/* The PTX compiler's library. Since sim runs PTX, it only checks that. */
#pragma once

#include "driver/call.h"

#include <nvPTXCompiler.h>

/* `to` or `size` may be NULL. */
gt_cu_status gt_ptx_compiler_image(nvPTXCompilerHandle handle, void *to, size_t *size);
gt_cu_status gt_ptx_compiler_log(nvPTXCompilerHandle handle, char *to, size_t *size);
gt_cu_status gt_cu_check_ptx_compiler(const char *name, nvPTXCompilerHandle handle);
