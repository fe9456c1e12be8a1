/* What a project's Python files say about how it is tested, and on which devices. */
#pragma once

#include "init/scan.h"

/* What any of some files does. */
typedef struct {
    gt_strings needs; /* the frameworks that are imported outright */
    bool imports_pytest, imports_torch, imports_cupy, imports_numba_cuda;
    bool has_triton_kernels;
    bool compiles; /* through torch's cpp_extension.load or load_inline */
    bool mentions_gpu, asks_for_gpu, wants_second_gpu, skips;
} gt_python_signs;

typedef struct {
    gt_python_signs anywhere, in_tests; /* conftest.py counts among the tests */
    gt_strings tests;                   /* the files that pytest finds by itself */
    gt_strings named_tests;             /* those that it must be given, such as test.py */
    bool has_pytest_style;              /* not only unittest's */
    /* Files that nothing imports: those that are named like tests and use a GPU, or else those that
     * hold or compile kernels. */
    gt_strings scripts;
    gt_strings imported_by_tests; /* and by scripts */
} gt_python_project;

gt_python_project gt_python_project_read(gt_arena *arena, const gt_scan *scan);

/* Whether a script has an argument that argparse insists on. */
bool gt_python_needs_arguments(gt_arena *arena, const char *text);
