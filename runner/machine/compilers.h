/* Finds compilers. */
#pragma once

#include "results/results.h"

/* In the environment, this makes cl write English if that is installed. */
#define GT_CL_IN_ENGLISH "VSLANG=1033"

typedef enum { GT_C_COMPILER, GT_CXX_COMPILER, GT_MSVC, GT_NVCC } gt_compiler_kind;

typedef struct {
    gt_compiler_kind kind;
    const char *name;     /* as it was asked for */
    gt_strings command;   /* its absolute path and any words after it; empty if not found */
    const char *path;     /* of the compiler itself, past a launcher such as ccache */
    const char *identity; /* changes when the compiler is replaced */
    gt_cause problem;     /* no id if it works */

    /* Known once it has been tried: */
    const char *version; /* NULL if it does not tell */
    bool is_clang;
    bool names_headers;      /* cl: /showIncludes prints the English that Ninja reads */
    gt_strings include_dirs; /* nvcc: those that it adds for the toolkit's headers */
    gt_strings archs;        /* nvcc: "sm_75" and so on, rising; empty if it does not tell */
} gt_compiler;
typedef GT_LIST(gt_compiler *) gt_compilers;

/* Looks for `name` on PATH. `variable` is the environment variable that gave the name, or NULL. */
gt_compiler *gt_compiler_find(gt_arena *arena, gt_compiler_kind kind, const char *name,
                              const char *variable);
/* Whether `name`, as in CC, is that of cl. */
bool gt_compiler_is_cl(gt_arena *arena, const char *name);
/* Makes `nvcc` depend on its host compiler, and with `pass` names that in its command. */
void gt_compiler_set_host(gt_arena *arena, gt_compiler *nvcc, const gt_compiler *host, bool pass);

/* The version in a compiler's banner, or NULL. */
const char *gt_compiler_read_version(gt_arena *arena, const char *banner);
/* The toolkit's include directories in the output of `nvcc -v`. */
gt_strings gt_compiler_read_include_dirs(gt_arena *arena, const char *log);
/* The architectures in the output of `nvcc --list-gpu-code`, in rising order. */
gt_strings gt_compiler_read_archs(gt_arena *arena, const char *listing);

/* The newest architecture up to `gpu_arch` that `nvcc` builds for, or 0 if it has none that old.
 * An nvcc that does not list its architectures is taken to have them all. */
int gt_compiler_nearest_arch(const gt_compiler *nvcc, int gpu_arch);
