/* Reads which GPU code a file holds, without the toolkit: ELF and PE programs and libraries, ELF
 * and COFF objects, archives, fatbins, cubins and PTX. */
#pragma once

#include "base/list.h"

typedef enum { GT_SASS, GT_PTX, GT_LTO, GT_CODE_KINDS } gt_code_kind;

/* Code for one architecture. */
typedef struct {
    gt_code_kind kind;
    int arch;
    char variant; /* the 'a' of sm_90a, the 'f' of sm_100f, or 0 */
    int isa;      /* of PTX: 87 for version 8.7; 0 if unknown */
} gt_image;

/* The same kernels for several architectures: usually those of one source file. */
typedef struct {
    GT_LIST(gt_image) images;
    const char *function; /* the name of one; may be NULL */
    const char *member;   /* of an archive; or NULL */
    bool is_relocatable;  /* from nvcc -dc: an input of the device linker */
    bool has_unknown;     /* an entry of a kind that we cannot read, which may suit any GPU */
} gt_container;

typedef enum {
    GT_BINARY_VALID,
    GT_BINARY_FOREIGN, /* not of a format that can hold GPU code, as far as we read them */
    GT_BINARY_BROKEN,  /* unreadable, truncated or damaged */
} gt_binary_state;

typedef struct {
    const char *path;
    gt_binary_state state;
    const char *problem; /* NULL if valid; worded to follow the path */
    /* Without those that hold no function, such as the one that nvcc's link step adds. */
    GT_LIST(gt_container) containers;
    gt_strings needed; /* the shared libraries that an ELF file names */
} gt_binary;
typedef GT_LIST(const gt_binary *) gt_binaries;

const gt_binary *gt_binary_read(gt_arena *arena, const char *path);
/* The same for bytes in memory. The result does not point into them. */
const gt_binary *gt_binary_parse(gt_arena *arena, const char *path, const void *bytes, size_t size);
/* Adds each file below `dir` that is not foreign. Links to folders are not followed, and a file
 * that has several names is added once. */
void gt_binary_read_folder(gt_arena *arena, const char *dir, gt_binaries *found);
