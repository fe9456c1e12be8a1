/* NVRTC's programs. */
#pragma once

#include "driver/call.h"

#include <nvrtc.h>

typedef enum { GT_RTC_LOG, GT_RTC_PTX, GT_RTC_CUBIN, GT_RTC_LTO_IR } gt_rtc_product;

/* `text` or `size` may be NULL. */
gt_cu_status gt_rtc_output(nvrtcProgram program, gt_rtc_product product, char *text, size_t *size);
gt_cu_status gt_cu_check_program(const char *name, nvrtcProgram program);
