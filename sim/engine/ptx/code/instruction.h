/* A decoded instruction: one operation, with the registers that it writes and reads. Guards have
 * become branches, and literals have become registers that never change. */
#pragma once

#include "checks/events.h"
#include "lanes.h"
#include "operations.h"
#include "syntax/tree.h"

typedef struct gt_ptx_warp gt_ptx_warp;
typedef struct gt_ptx_instruction gt_ptx_instruction;

typedef enum { GT_PTX_PREDICATE, GT_PTX_WORD, GT_PTX_DWORD, GT_PTX_WIDTH_COUNT } gt_ptx_width;

typedef struct gt_ptx_register {
    gt_ptx_width width;
    uint32_t slot; /* where it lies among a warp's registers, in bytes */
    bool is_constant;
    uint64_t value; /* of a constant; a true predicate is 1 */

    /* The rest is the compiler's. */
    bool is_single;    /* it has one definition, which comes before every use */
    bool is_invariant; /* a thread of any block has the same value, all through a launch */
    bool is_uniform;   /* all threads of a block have the same value */
    bool is_hoisted;   /* the prologue computes it */
    bool is_needed;
    uint32_t use_count;
    uint32_t first, last; /* the positions between which it is live */
    struct gt_ptx_mention *definitions, *exposed_uses;
    const void *seen_by, *defined_in;
    struct gt_ptx_register *low_word; /* a word that has its low 32 bits, or NULL */
    struct gt_ptx_register *taint;    /* NULL if it never has one */
    unsigned decides;                 /* for flags.h */
    struct gt_ptx_register *next;
} gt_ptx_register;

/* The modifiers that many instructions have. X(CONSTANT, name) */
#define GT_PTX_MODIFIERS(X)                                                                        \
    X(RN, "rn")                                                                                    \
    X(RZ, "rz")                                                                                    \
    X(RM, "rm")                                                                                    \
    X(RP, "rp")                                                                                    \
    X(RNA, "rna")                                                                                  \
    X(RNI, "rni")                                                                                  \
    X(RZI, "rzi")                                                                                  \
    X(RMI, "rmi")                                                                                  \
    X(RPI, "rpi")                                                                                  \
    X(FTZ, "ftz")                                                                                  \
    X(SAT, "sat")                                                                                  \
    X(SATFINITE, "satfinite")                                                                      \
    X(RELU, "relu")                                                                                \
    X(KEEPS_NAN, "NaN")                                                                            \
    X(XORSIGN, "xorsign")                                                                          \
    X(APPROX, "approx")                                                                            \
    X(HI, "hi")                                                                                    \
    X(CC, "cc")                                                                                    \
    X(CLAMP, "clamp")                                                                              \
    X(SHIFTAMT, "shiftamt")

enum {
#define X(constant, name) GT_PTX_##constant##_BIT,
    GT_PTX_MODIFIERS(X)
#undef X
};
enum {
#define X(constant, name) GT_PTX_##constant = 1 << GT_PTX_##constant##_BIT,
    GT_PTX_MODIFIERS(X)
#undef X
};

/* Traits. */
enum {
    GT_PTX_NO_EFFECT = 1 << 0, /* it may be dropped if nothing reads its results */
    /* Its results follow from its operands and the launch, and from what the next two say. */
    GT_PTX_PURE = 1 << 1 | GT_PTX_NO_EFFECT,
    GT_PTX_PER_BLOCK = 1 << 2,
    GT_PTX_PER_THREAD = 1 << 3,
    GT_PTX_CONTRACTS = 1 << 4,   /* a product or sum that may become part of an fma */
    GT_PTX_INVERTS = 1 << 5,     /* a comparison or a branch */
    GT_PTX_DISCARDS = 1 << 6,    /* nothing reads its results */
    GT_PTX_MEETS_BLOCK = 1 << 7, /* a barrier of the block */
    GT_PTX_COMMUTES = 1 << 8,    /* an atomic that leaves the same value in any order */
    /* A wgmma. Its first sources are the sums that its results replace. */
    GT_PTX_ACCUMULATES = 1 << 9,
    GT_PTX_IS_TESTED_FOR = 1 << 12,  /* the mark of an overflow or a shift */
    GT_PTX_TESTS_OVERFLOW = 1 << 13, /* a branch that gputest-nvcc has put before such a mark */
    GT_PTX_REDUCES = 1 << 14,        /* its first source, over the lanes that its second names */
    GT_PTX_MULTIPLIES = 1 << 15, /* an mma; its variant is the source with the first of its sums */
};

/* The first two sources of an access give its address. If the first is a dword, that is it plus
 * `offset`. If it is a word, the address is the second source, which is uniform, plus the first
 * times `scale`, plus `offset`. Only the low 32 bits count in shared and local memory. */
typedef struct {
    gt_ptx_space space;   /* generic stands for global and constant memory too */
    unsigned size, count; /* bytes in an element, and elements; 0 if it is no access */
    int64_t offset;
    uint32_t scale;
    bool is_signed;
} gt_ptx_access;

enum { GT_PTX_ATOMIC_ADD }; /* a variant */

/* Runs an instruction for some lanes, and writes no others. */
typedef void gt_ptx_warp_function(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask);

enum { GT_PTX_MAX_LANE_SOURCES = 4 };

/* Computes one lane's result from the bits of its sources. */
typedef uint64_t gt_ptx_lane_function(const gt_ptx_instruction *in, const uint64_t *sources);

struct gt_ptx_instruction {
    gt_ptx_operation operation;
    unsigned traits;
    uint32_t result_count, source_count;
    gt_ptx_register **results, **sources;
    gt_ptx_warp_function *run;
    gt_ptx_lane_function *lane;

    gt_ptx_type type, source_type; /* the first two that the opcode names */
    unsigned modifiers;
    unsigned variant;
    const void *data;
    gt_ptx_access access;
    gt_sim_site site;
    uint32_t taint; /* that its results start with, if they are suspect */

    struct gt_ptx_routine *routine;
    const gt_ptx_statement *statement; /* may be NULL */
    gt_ptx_instruction *target;        /* the label of a branch */
    struct gt_ptx_basic_block *block;  /* of a label */
    gt_ptx_instruction *previous, *next;
    uint32_t position;
};

static inline bool gt_ptx_is_pure(const gt_ptx_instruction *in)
{
    return (in->traits & GT_PTX_PURE) == GT_PTX_PURE;
}

/* A library's shuffles often read absent lanes, and it knows to ignore them. The intrinsics are in
 * the simulator's headers, so they count as the code that calls them. */
static inline bool gt_ptx_is_users_shuffle(const gt_ptx_instruction *in)
{
    const gt_sim_location *at = in->site.location;
    while (at && at->is_library && at->file == in->site.location->file)
        at = at->inlined_at;
    return in->operation == GT_PTX_OP_SHUFFLE && at && !at->is_library;
}

static inline unsigned gt_ptx_access_size(const gt_ptx_instruction *in)
{
    return in->access.size * in->access.count;
}
