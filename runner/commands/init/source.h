/* What the text of a C, C++ or CUDA file shows without a compiler. Any text is accepted. */
#pragma once

#include "base/list.h"
#include "base/map.h"

typedef struct {
    const char *name;
    const char *type; /* without qualifiers and '*' */
    int pointers;
    bool is_const;
    /* How the kernel's body uses a pointer. */
    bool is_read, is_written, is_atomic;
} gt_parameter;
typedef GT_LIST(gt_parameter) gt_parameters;

typedef struct {
    const char *name, *scope; /* the scope is "" or such as "a::b::" */
    gt_parameters parameters, template_parameters;
    bool has_dynamic_shared;
} gt_kernel_signature;

typedef struct {
    const char *path;
    gt_strings includes;
    gt_strings paths;   /* the strings in it that could be relative paths */
    gt_strings defined; /* the functions and variables that other files can link to */
    gt_strings used;    /* each word inside a function or an initialiser, once */
    gt_map uses;        /* the same */
    gt_map expects;     /* the names that it calls or declares, which something must define */
    GT_LIST(gt_kernel_signature) kernels;
    const char *framework;  /* "check", "gtest", "catch2" or NULL */
    const char *cuda_macro; /* one such as USE_CUDA that an #if asks about, or NULL */
    bool has_main, has_cases;
    bool needs_cuda, has_device_lambda;
    bool needs_arguments; /* its main() gives up without any */
    const char *usage;    /* the strings that it then prints, joined; or NULL */
} gt_source;

gt_source *gt_source_read(gt_arena *arena, const char *path, const char *text);
