/* PTX's types and state spaces. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* X(constant, name, bits, kind): b for bits, u unsigned, s signed, f floating, p predicate. */
#define GT_PTX_TYPES(X)                                                                            \
    X(PRED, "pred", 1, 'p')                                                                        \
    X(B8, "b8", 8, 'b')                                                                            \
    X(B16, "b16", 16, 'b')                                                                         \
    X(B32, "b32", 32, 'b')                                                                         \
    X(B64, "b64", 64, 'b')                                                                         \
    X(B128, "b128", 128, 'b')                                                                      \
    X(U8, "u8", 8, 'u')                                                                            \
    X(U16, "u16", 16, 'u')                                                                         \
    X(U32, "u32", 32, 'u')                                                                         \
    X(U64, "u64", 64, 'u')                                                                         \
    X(S8, "s8", 8, 's')                                                                            \
    X(S16, "s16", 16, 's')                                                                         \
    X(S32, "s32", 32, 's')                                                                         \
    X(S64, "s64", 64, 's')                                                                         \
    X(U16X2, "u16x2", 32, 'u')                                                                     \
    X(S16X2, "s16x2", 32, 's')                                                                     \
    X(F16, "f16", 16, 'f')                                                                         \
    X(F16X2, "f16x2", 32, 'f')                                                                     \
    X(BF16, "bf16", 16, 'f')                                                                       \
    X(BF16X2, "bf16x2", 32, 'f')                                                                   \
    X(TF32, "tf32", 32, 'f')                                                                       \
    X(F32, "f32", 32, 'f')                                                                         \
    X(F64, "f64", 64, 'f')                                                                         \
    X(E4M3, "e4m3", 8, 'f')                                                                        \
    X(E4M3X2, "e4m3x2", 16, 'f')                                                                   \
    X(E5M2, "e5m2", 8, 'f')                                                                        \
    X(E5M2X2, "e5m2x2", 16, 'f')

typedef enum {
    GT_PTX_NO_TYPE,
#define X(constant, ...) GT_PTX_##constant,
    GT_PTX_TYPES(X)
#undef X
} gt_ptx_type;

typedef enum {
    GT_PTX_GENERIC,
    GT_PTX_GLOBAL,
    GT_PTX_CONST,
    GT_PTX_SHARED,
    GT_PTX_LOCAL,
    GT_PTX_PARAM,
    GT_PTX_REG,
} gt_ptx_space;

/* `name` has no dot. These give GT_PTX_NO_TYPE and GT_PTX_GENERIC for any other word. */
gt_ptx_type gt_ptx_type_named(const char *name, size_t length);
gt_ptx_space gt_ptx_space_named(const char *name, size_t length);

unsigned gt_ptx_bits(gt_ptx_type type);
bool gt_ptx_is_signed(gt_ptx_type type);
bool gt_ptx_is_float(gt_ptx_type type);
/* f16 for f16x2, and so on. Any other type is its own element. */
gt_ptx_type gt_ptx_element_of(gt_ptx_type type);
