/* The integer intrinsics that LLVM would not see to be one instruction. */
#pragma once

#include "definitions.h"

GT_SIM_FORWARD(unsigned, __brev, __builtin_bitreverse32, GT_SIM_OF_1(unsigned))
GT_SIM_FORWARD(unsigned long long, __brevll, __builtin_bitreverse64,
               GT_SIM_OF_1(unsigned long long))
/* The top bit of each selector would spread a sign. */
GT_SIM_FORWARD(unsigned, __byte_perm, __nvvm_prmt, (unsigned x, unsigned y, unsigned selector),
               (x, y, selector & 0x7777))
GT_SIM_INSTRUCTION_3(unsigned, __funnelshift_lc, "shf.l.clamp.b32", "r")
GT_SIM_INSTRUCTION_3(unsigned, __funnelshift_rc, "shf.r.clamp.b32", "r")
GT_SIM_INSTRUCTION_2(int, __mulhi, "mul.hi.s32", "r")
GT_SIM_INSTRUCTION_2(unsigned, __umulhi, "mul.hi.u32", "r")
GT_SIM_INSTRUCTION_2(long long, __mul64hi, "mul.hi.s64", "l")
GT_SIM_INSTRUCTION_2(unsigned long long, __umul64hi, "mul.hi.u64", "l")
