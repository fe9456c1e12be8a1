/* Whether GPU code runs on a given GPU. */
#pragma once

#include "binary/binary.h"
#include "results/results.h"

/* If it is "off" for a target, its program is started whatever code it holds. */
#define GT_ARCH_CHECK_VARIABLE "GPUTEST_ARCH_CHECK"

/* The worst comes last. */
typedef enum {
    GT_FIT_NATIVE,
    GT_FIT_COMPILED,    /* the driver JIT-compiles it at load time */
    GT_FIT_UNKNOWN,     /* only an entry that we cannot read could suit it */
    GT_FIT_PTX_TOO_NEW, /* this driver is too old to compile it */
    GT_FIT_NONE,
} gt_fit;

typedef struct {
    int arch;
    int driver_version; /* 12040 for CUDA 12.4; 0 for any */
} gt_gpu_target;

gt_fit gt_image_fit(gt_image image, gt_gpu_target gpu);
/* Reads "sm_90a" as SASS and "compute_90" as PTX. */
bool gt_image_parse(const char *name, gt_image *image);

typedef struct {
    gt_fit fit;                /* of the worst container; GT_FIT_NONE without any */
    uint32_t refused;          /* how many would not run */
    const gt_container *worst; /* NULL without any */
} gt_binary_fit;

gt_binary_fit gt_binary_fit_of(const gt_binary *binary, gt_gpu_target gpu);
/* Why a kernel of `binary` would not run on that GPU; no id if all would, or it has none. */
gt_cause gt_binary_refuse(gt_arena *arena, const gt_binary *binary, gt_gpu_target gpu);

/* The architectures of one kind of code, in rising order: "sm_90", "compute_90" or "lto_90". */
gt_strings gt_binary_archs(gt_arena *arena, const gt_binary *binary, gt_code_kind kind);
/* Those of every kind in any of the files. */
gt_strings gt_binaries_archs(gt_arena *arena, gt_binaries binaries);
/* Whether it may hold code for more architectures than those. */
bool gt_binary_has_unknown(const gt_binary *binary);
/* The architectures of one file, joined; "" if there are none. */
const char *gt_binary_describe(gt_arena *arena, const gt_binary *binary);
