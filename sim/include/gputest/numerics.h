/* Arithmetic that the runtime does for the device headers. */
#pragma once

#include "../host_defines.h"

#include <stdint.h>

GT_SIM_BEGIN_C

/* Named as the suffixes of CUDA's intrinsics are. */
typedef enum { GT_SIM_rn, GT_SIM_rz, GT_SIM_ru, GT_SIM_rd } gt_sim_rounding;
#define GT_SIM_ROUNDINGS(X) X(rn) X(rz) X(ru) X(rd)

typedef enum {
    GT_SIM_SUM,
    GT_SIM_PRODUCT,
    GT_SIM_QUOTIENT,
    GT_SIM_ROOT,
    GT_SIM_FUSED
} gt_sim_operation;

#define GT_SIM_PURE GT_SIM_BOTH_SIDES GT_SIM_NOTHROW __attribute__((const))

/* One operation on as many of a, b and c as it takes, rounded once. */
float gt_sim_float_operation(gt_sim_operation op, gt_sim_rounding mode, float a, float b,
                             float c) GT_SIM_PURE;
double gt_sim_double_operation(gt_sim_operation op, gt_sim_rounding mode, double a, double b,
                               double c) GT_SIM_PURE;
float gt_sim_to_float(double exact, gt_sim_rounding mode) GT_SIM_PURE;

/* The bits of the 16-bit floats. */
uint16_t gt_sim_to_half(double exact, gt_sim_rounding mode) GT_SIM_PURE;
uint16_t gt_sim_to_bfloat16(double exact, gt_sim_rounding mode) GT_SIM_PURE;
float gt_sim_from_half(uint16_t bits) GT_SIM_PURE;
float gt_sim_from_bfloat16(uint16_t bits) GT_SIM_PURE;
/* The nearest E4M3 or E5M2. What is too large becomes the largest number if it `saturates`. */
uint8_t gt_sim_to_fp8(double exact, int is_e5m2, int saturates) GT_SIM_PURE;

/* The functions of CUDA's math library that the C library lacks. */
double gt_sim_sinpi(double x) GT_SIM_PURE;
double gt_sim_cospi(double x) GT_SIM_PURE;
double gt_sim_erfinv(double y) GT_SIM_PURE;
double gt_sim_erfcinv(double y) GT_SIM_PURE;
double gt_sim_erfcx(double x) GT_SIM_PURE;
double gt_sim_bessel_i(int order, double x) GT_SIM_PURE;

GT_SIM_END_C
