/* What differs between the systems that programs are made for. The toolkit names its system, so a
 * toolkit that was built for another one makes gputest-nvcc a cross compiler. */
#pragma once

#include <stdbool.h>

/* The lists are words with spaces between them. */
typedef struct {
    const char *name;
    const char *compilers; /* the first that is found is the default */
    const char *cuda_flags;
    const char *debug_flag; /* for the checks: a DWARF version that the runtime can read */
    const char *libraries;
    const char *absent_libraries; /* that build files for Linux name, and that are not needed */
    const char *program, *object_suffix;
    bool has_shared_runtime, has_library_groups;
    bool has_ptx_front_end;
    bool needs_gcc;             /* the usual compilers, cl and clang, cannot link the runtime */
    bool needs_dsymutil;        /* debugging information stays in the object files */
    bool clang_hides_sanitizer; /* its driver refuses kernel-address, which its compiler has */
} gt_target_system;

/* NULL if there is none of that name. */
const gt_target_system *gt_target_system_find(const char *name);
