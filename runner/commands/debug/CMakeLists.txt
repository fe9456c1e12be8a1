gt_library(gt_debug debugger.c suspect.c PUBLIC gt_plan gt_process gt_results PRIVATE gt_platform)
gt_unit_test(debug debug_test.c PRIVATE gt_debug)
