/* The operations that the interpreter runs. Each PTX instruction becomes one or a few of them. */
#pragma once

#include "taints.h"

/* X(NAME, the result's type, the types of a, b and c, the result). These are vectorised from this
 * text, with the functions of vector/scalars.h. None has an effect, whatever its operands. An f32
 * result that is a NaN becomes the one NaN that a GPU gives. */
#define GT_PTX_ARITHMETIC(X)                                                                       \
    X(MOV32, u32, u32, _, _, a)                                                                    \
    X(ADD32, u32, u32, u32, _, a + b)                                                              \
    X(SUB32, u32, u32, u32, _, a - b)                                                              \
    X(MUL32, u32, u32, u32, _, (a) * (b))                                                          \
    X(MAD32, u32, u32, u32, u32, (a) * (b) + c)                                                    \
    X(MULHI_U32, u32, u32, u32, _, (uint64_t)(a) * (b) >> 32)                                      \
    X(MULHI_S32, s32, s32, s32, _, (int64_t)(a) * (b) >> 32)                                       \
    X(DIV_U32, u32, u32, u32, _, divide_unsigned(a, b))                                            \
    X(DIV_S32, u32, s32, s32, _, divide_signed(a, b))                                              \
    X(REM_U32, u32, u32, u32, _, b ? a - b *divide_unsigned(a, b) : UINT32_MAX)                    \
    X(REM_S32, u32, u32, u32, _, b ? a - b *divide_signed((int32_t)a, (int32_t)b) : UINT32_MAX)    \
    X(MIN_U32, u32, u32, u32, _, a < b ? a : b)                                                    \
    X(MIN_S32, s32, s32, s32, _, a < b ? a : b)                                                    \
    X(MAX_U32, u32, u32, u32, _, a > b ? a : b)                                                    \
    X(MAX_S32, s32, s32, s32, _, a > b ? a : b)                                                    \
    X(AND32, u32, u32, u32, _, (a) & (b))                                                          \
    X(OR32, u32, u32, u32, _, a | b)                                                               \
    X(XOR32, u32, u32, u32, _, a ^ b)                                                              \
    X(SHL32, u32, u32, u32, _, b < 32 ? a << (b & 31) : 0)                                         \
    X(SHR_U32, u32, u32, u32, _, b < 32 ? a >> (b & 31) : 0)                                       \
    X(SHR_S32, s32, s32, u32, _, a >> (b < 32 ? b : 31))                                           \
    X(FUNNEL, u32, u32, u32, u32, funnel_right(a, b, c))                                           \
    X(PERMUTE, u32, u32, u32, u32, permute_bytes(a, b, c))                                         \
    X(POPC, u32, u32, _, _, count_ones(a))                                                         \
    X(CLZ, u32, u32, _, _, count_leading_zeros(a))                                                 \
    X(EXTEND_S8, s32, u32, _, _, (int32_t)(a << 24) >> 24)                                         \
    X(EXTEND_S16, s32, u32, _, _, (int32_t)(a << 16) >> 16)                                        \
    X(MIX_TAINTS, u32, u32, u32, _, a | b ? (a > b ? a : b) | GT_PTX_TAINT_COMPUTED : 0)           \
    X(UNDEFINED_TAINT, u32, u32, _, _,                                                             \
      a >= GT_PTX_TAINT_UNDEFINED || a < GT_PTX_TAINT_WRAPPED ? a : 0)                             \
    X(INFINITE_HALVES, u32, u32, u32, _, ((a & 0x7fff) == b) | ((a >> 16 & 0x7fff) == b))          \
    X(PACK16, u32, u32, u32, _, (a & 0xffff) | b << 16)                                            \
                                                                                                   \
    X(MOV64, u64, u64, _, _, a)                                                                    \
    X(ADD64, u64, u64, u64, _, a + b)                                                              \
    X(SUB64, u64, u64, u64, _, a - b)                                                              \
    X(MUL64, u64, u64, u64, _, (a) * (b))                                                          \
    X(MULWIDE_U32, u64, u32, u32, _, (uint64_t)(a) * (b))                                          \
    X(MULWIDE_S32, s64, s32, s32, _, (int64_t)(a) * (b))                                           \
    X(AND64, u64, u64, u64, _, (a) & (b))                                                          \
    X(OR64, u64, u64, u64, _, a | b)                                                               \
    X(XOR64, u64, u64, u64, _, a ^ b)                                                              \
    X(SHL64, u64, u64, u32, _, b < 64 ? a << (b & 63) : 0)                                         \
    X(SHR_U64, u64, u64, u32, _, b < 64 ? a >> (b & 63) : 0)                                       \
    X(SHR_S64, s64, s64, u32, _, a >> (b < 64 ? b : 63))                                           \
    X(EXTEND_U32, u64, u32, _, _, a)                                                               \
    X(EXTEND_S32, s64, s32, _, _, a)                                                               \
    X(LOW, u32, u64, _, _, a)                                                                      \
    X(HIGH, u32, u64, _, _, a >> 32)                                                               \
    X(PACK32, u64, u32, u32, _, a | (uint64_t)b << 32)                                             \
                                                                                                   \
    X(ADD_F32, f32, f32, f32, _, a + b)                                                            \
    X(SUB_F32, f32, f32, f32, _, a - b)                                                            \
    X(MUL_F32, f32, f32, f32, _, (a) * (b))                                                        \
    X(FMA_F32, f32, f32, f32, f32, fmaf(a, b, c))                                                  \
    X(ADD_FTZ, f32, f32, f32, _, flush(flush(a) + flush(b)))                                       \
    X(SUB_FTZ, f32, f32, f32, _, flush(flush(a) - flush(b)))                                       \
    X(MUL_FTZ, f32, f32, f32, _, flush(flush(a) * flush(b)))                                       \
    X(FMA_FTZ, f32, f32, f32, f32, flush(fmaf(flush(a), flush(b), flush(c))))                      \
    X(FMA_ODD, f32, f32, f32, f32, fma_to_odd(a, b, c))                                            \
    X(DIV_F32, f32, f32, f32, _, a / b)                                                            \
    X(SQRT_F32, f32, f32, _, _, sqrtf(a))                                                          \
    X(RSQRT_F32, f32, f32, _, _, (float)(1 / sqrt(a)))                                             \
    X(EXP2_F32, f32, f32, _, _, power_of_two(a))                                                   \
    X(MIN_F32, f32, f32, f32, _, minimum(a, b))                                                    \
    X(MAX_F32, f32, f32, f32, _, maximum(a, b))                                                    \
    X(FLUSH, f32, f32, _, _, flush(a))                                                             \
    X(SATURATE, f32, f32, _, _, a > 0 ? (a < 1 ? a : 1) : 0)                                       \
    X(RINT_F32, f32, f32, _, _, rintf(a))                                                          \
    X(TRUNC_F32, f32, f32, _, _, truncf(a))                                                        \
    X(FLOOR_F32, f32, f32, _, _, floorf(a))                                                        \
    X(CEIL_F32, f32, f32, _, _, ceilf(a))                                                          \
                                                                                                   \
    X(ADD_F64, f64, f64, f64, _, a + b)                                                            \
    X(SUB_F64, f64, f64, f64, _, a - b)                                                            \
    X(MUL_F64, f64, f64, f64, _, (a) * (b))                                                        \
    X(FMA_F64, f64, f64, f64, f64, fma(a, b, c))                                                   \
    X(DIV_F64, f64, f64, f64, _, a / b)                                                            \
    X(SQRT_F64, f64, f64, _, _, sqrt(a))                                                           \
                                                                                                   \
    X(F32_TO_S32, s32, f32, _, _, float_to_signed(a))                                              \
    X(F32_TO_U32, u32, f32, _, _, a >= 0x1p32F ? UINT32_MAX : (uint32_t)(a > 0 ? a : 0))           \
    X(S32_TO_F32, f32, s32, _, _, a)                                                               \
    X(U32_TO_F32, f32, u32, _, _, a)                                                               \
    X(S32_TO_F64, f64, s32, _, _, a)                                                               \
    X(U32_TO_F64, f64, u32, _, _, a)                                                               \
    X(F32_TO_F64, f64, f32, _, _, a)                                                               \
    X(F64_TO_F32, f32, f64, _, _, a)                                                               \
    X(F16_TO_F32, f32, u32, _, _, half_to_float(a))                                                \
    X(F32_TO_F16, u32, f32, _, _, float_to_half(a))                                                \
    X(F32_TO_BF16, u32, f32, _, _, float_to_bfloat(a))

/* X(NAME, the type of both sources, their relation). Swapping and inverting give the other
 * comparisons. */
#define GT_PTX_COMPARISONS(X)                                                                      \
    X(EQ32, u32, EQ)                                                                               \
    X(LT_U32, u32, LT)                                                                             \
    X(LT_S32, s32, LT)                                                                             \
    X(EQ64, u64, EQ)                                                                               \
    X(LT_U64, u64, LT)                                                                             \
    X(LT_S64, s64, LT)                                                                             \
    X(EQ_F32, f32, EQ)                                                                             \
    X(LT_F32, f32, LT)                                                                             \
    X(LE_F32, f32, LE)                                                                             \
    X(EQ_F64, f64, EQ)                                                                             \
    X(LT_F64, f64, LT)                                                                             \
    X(LE_F64, f64, LE)

typedef enum {
#define X(name, ...) GT_PTX_OP_##name,
    GT_PTX_COMPARISONS(X) GT_PTX_ARITHMETIC(X)
#undef X
        GT_PTX_OP_SELECT32, /* c ? a : b */
    GT_PTX_OP_SELECT64,
    GT_PTX_OP_FMA_TWICE, /* fma(a, b, fma(c, d, e)) of f32 */
    GT_PTX_OP_MOV_PRED,
    GT_PTX_OP_AND_PRED,
    GT_PTX_OP_OR_PRED,
    GT_PTX_OP_XOR_PRED,
    GT_PTX_OP_BLOCK_INDEX, /* of axis `variant` */

    /* From here on they have an instruction's traits, and not those of arithmetic. */
    GT_PTX_OP_GENERAL, /* calls the instruction's `run` */
    GT_PTX_OP_ALARM,   /* calls it only if the first source is not 0 in some lane */
    GT_PTX_OP_COUNT,   /* for coverage */
    GT_PTX_OP_POLL,    /* its operand has been read from what another thread may change */

    /* These have a `run` too, for what their vector code leaves. */
    GT_PTX_OP_LOAD,
    GT_PTX_OP_STORE,
    GT_PTX_OP_ATOMIC,
    /* The last operand of these is each lane's member mask, whose lanes it waits for. */
    GT_PTX_OP_COLLECTIVE,
    GT_PTX_OP_SHUFFLE, /* a value, and the lane to take it from */
    GT_PTX_OP_BALLOT,
    GT_PTX_OP_WARP_BARRIER,
    GT_PTX_OP_BLOCK_BARRIER, /* number 0, for all threads */

    GT_PTX_OP_ENTER, /* its results are a function's link, its caller's stack and its parameters */
    GT_PTX_OP_CALL,
    GT_PTX_OP_LABEL,
    GT_PTX_OP_BRANCH,
    GT_PTX_OP_JUMP,
    GT_PTX_OP_RETURN, /* takes the link, the stack and the results */
    GT_PTX_OP_EXIT,
    GT_PTX_OPERATION_COUNT,

    GT_PTX_COMPARISON_COUNT = GT_PTX_OP_MOV32,
} gt_ptx_operation;
