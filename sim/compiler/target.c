#include "target.h"

#include "base/memory.h"
#include "base/text.h"

static const gt_target_system targets[] = {
    {
        .name = "linux",
        .compilers = "g++ c++ clang++",
        .cuda_flags = "",
        .debug_flag = "-gdwarf-4",
        .libraries = "-lstdc++ -lm -lpthread -ldl",
        .absent_libraries = "",
        .program = "a.out",
        .object_suffix = ".o",
        .has_shared_runtime = true,
        .has_library_groups = true,
        .has_ptx_front_end = true,
    },
    {
        .name = "macos",
        .compilers = "clang++ c++",
        .cuda_flags = "",
        .debug_flag = "-gdwarf-5",
        .libraries = "",
        .absent_libraries = "-lrt",
        .program = "a.out",
        .object_suffix = ".o",
        .has_shared_runtime = true,
        .needs_dsymutil = true,
        .clang_hides_sanitizer = true,
    },
    {
        .name = "windows",
        .compilers = "g++ x86_64-w64-mingw32-g++",
        /* Without optimisation, templates soon pass an object file's usual limit of sections. */
        .cuda_flags = "-Wa,-mbig-obj",
        .debug_flag = "-gdwarf-5",
        .libraries = "-static -lstdc++ -lpthread",
        .absent_libraries = "-ldl -lrt",
        .program = "a.exe",
        .object_suffix = ".obj",
        .has_library_groups = true,
        .needs_gcc = true,
    },
};

const gt_target_system *gt_target_system_find(const char *name)
{
    for (size_t i = 0; i < GT_COUNT(targets); i++) {
        if (gt_text_equal(targets[i].name, name))
            return &targets[i];
    }
    return NULL;
}
